package generate

import (
	"fmt"
	"strings"

	"github.com/taut/taut/internal/proto/layout"
)

func (m *message) copierName() string { return "tautClone_" + m.name }

// inCopy returns a field in the message that is being made.
func (f field) inCopy() string { return "c" + strings.TrimPrefix(f.expr, "m") }

func (m *message) writeCopier() {
	m.line("\nfunc %s(pl *%s, b *%s, p %s) %[4]s {", m.copierName(), m.support("ClonePlan"), m.support("Blocks"), m.support("Pointer"))
	m.line("m := (*%s)(p)", m.name)
	unusual := "m == nil || len(m.unknownFields) > 0"
	if m.source.Desc.ExtensionRanges().Len() > 0 {
		unusual += " || len(m.extensionFields) > 0"
	}
	m.line("if %s {\nreturn pl.Interpret(b, p)\n}\nc := new(%s)", unusual, m.name)
	if m.hasPresenceBits() {
		m.line("c.XXX_presence = m.XXX_presence")
	}
	// Plain values come first, so that the compiler tests once whether the collector is running.
	for _, f := range m.fields {
		if f.IsPlain() {
			m.line("%s = %s", f.inCopy(), f.expr)
		}
	}
	for _, step := range m.steps() {
		if !step[0].IsPlain() {
			m.ifPresent(step, m.copyValue)
		}
	}
	m.line("return %s\n}", m.pointer("c"))
}

// copyValue writes the statements that copy f, which is set and not plain.
func (m *message) copyValue(f field, value string) {
	switch target := f.inCopy(); {
	case f.Storage == layout.Oneof:
		m.line("w := %s\npl.Field(%d).Choose(%s, %s)", m.copyOf(f, value), f.index, m.pointer("c"), m.pointer("&w"))
	case f.Storage == layout.Map && f.Desc.MapValue().Message() != nil:
		m.line("%s = %s(pl.Child(%d), b, %s)", target, m.support("CloneMap"), f.index, value)
	case f.Storage == layout.List && f.callee != nil:
		m.line("list := make([]%s, len(%s))\nfor k, element := range %[2]s {", m.support("Pointer"), value)
		m.line("list[k] = %s\n}\n*(*[]%s)(%s) = list", m.copyOf(f, "element"), m.support("Pointer"), m.pointer("&"+target))
	case f.Storage == layout.Map || f.Desc.IsList():
		m.line("pl.CopyField(b, %d, %s, p)", f.index, m.pointer("c"))
	case f.Kind.IsMessage():
		m.line("*(*%s)(%s) = %s", m.support("Pointer"), m.pointer("&"+target), m.copyOf(f, value))
	case f.Kind.IsString():
		m.line("v := %s\n%s = &v", value, target)
	case f.Storage == layout.Pointer:
		m.line("%s = (*%s)(b.Take(%d))\n*%[1]s = %[4]s", target, m.valueType(f), f.Kind.Size(), value)
	case f.IsFloat():
		m.line("if %s != 0 { // as in protobuf-go, negative zero is not copied\n%s = %[1]s\n}", value, target)
	default:
		m.line("%s = %s", target, m.copyOf(f, value))
	}
}

// copyOf returns a deep copy of one value of f.
func (m *message) copyOf(f field, value string) string {
	switch {
	case f.callee != nil:
		return fmt.Sprintf("%s(pl.Child(%d), b, %s)", f.callee.copierName(), f.index, m.pointer(value))
	case f.Kind.IsMessage():
		return fmt.Sprintf("pl.Child(%d).Clone(b, %s)", f.index, m.pointer(value))
	case f.Kind == layout.Bytes:
		return "b.Clone(" + value + ")"
	}
	return value
}
