package generate

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/proto/layout"
)

func (m *message) sizerName() string { return "tautSize_" + m.name }

func (m *message) writeSizer() {
	m.line("\nfunc %s(pl *%s, p %s, deterministic bool) int {", m.sizerName(), m.support("EncodePlan"), m.support("Pointer"))
	m.line("m := (*%s)(p)\nif m == nil {\nreturn 0\n}", m.name)
	if m.source.Desc.ExtensionRanges().Len() > 0 {
		m.line("if len(m.extensionFields) > 0 {\nreturn pl.ForeignSize(p, deterministic)\n}")
	}
	m.line("n := len(m.unknownFields)")
	m.eachPresent(func([]field) {}, m.addSize)
	m.line("return n\n}")
}

// addSize writes the statements that add the size of f.
func (m *message) addSize(f field, value string) {
	tagSize := protowire.SizeVarint(f.Tag())
	withLength := func(size string) { m.line("n += %d + %s(%s)", tagSize, m.support("WithLength"), size) }
	child := func(value string) string {
		if f.callee == nil {
			return fmt.Sprintf("pl.Child(%d).Size(%s, deterministic)", f.index, m.pointer(value))
		}
		return fmt.Sprintf("%s(pl.Child(%d), %s, deterministic)", f.callee.sizerName(), f.index, m.pointer(value))
	}
	switch isMessage := f.Kind == layout.Message && f.Storage != layout.Map; {
	case isMessage && f.Desc.IsList():
		m.line("for _, element := range %s {", value)
		withLength(child("element"))
		m.line("}")
	case isMessage:
		withLength(child(value))
	case f.Storage == layout.Map || f.Desc.IsList():
		m.line("n += pl.Field(%d).Size(%s, deterministic)", f.index, m.address(f))
	case f.Kind.IsMessage():
		m.line("n += pl.Field(%d).Size(%s, deterministic)", f.index, m.pointer("&"+value))
	case !f.Kind.IsNumber():
		withLength("len(" + value + ")")
	case f.Kind >= layout.Bool:
		m.line("n += %d", tagSize+f.Kind.Size())
	default:
		m.line("n += %d + %s(%s)", tagSize, m.support("VarintSize"), m.varint(f, value))
	}
}
