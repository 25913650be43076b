package generate

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/proto/encode"
	"github.com/taut/taut/internal/proto/layout"
)

func (m *message) encoderName() string { return "tautEncode_" + m.name }

func (m *message) writeEncoder() {
	m.line("\nfunc %s(e *%s, pl *%s, p %s, n int) int {", m.encoderName(), m.support("Encoder"), m.support("EncodePlan"), m.support("Pointer"))
	m.line("m := (*%s)(p)", m.name)
	if m.source.Desc.ExtensionRanges().Len() > 0 {
		m.line("if len(m.extensionFields) > 0 {\nreturn e.Foreign(pl, p, n)\n}")
	}
	if m.hasRequired() {
		m.line("e.CheckRequired(pl, p)")
	}
	m.line("if len(m.unknownFields) > 0 {\nn = e.Raw(n, m.unknownFields)\n}")
	// Any field may be absent, so only numbers are counted, and none restarts the count.
	numbers := 0
	for rest := m.fields; len(rest) > 0; {
		first := len(rest) - 1
		for rest[first].Storage == layout.Oneof && first > 0 && rest[first-1].Desc.ContainingOneof() == rest[first].Desc.ContainingOneof() {
			first--
		}
		step := rest[first:]
		rest = rest[:first]
		if slices.ContainsFunc(step, func(f field) bool { return f.Kind.IsNumber() && !f.Desc.IsList() }) {
			if numbers++; numbers > encode.MaxRun {
				m.line("e.Reserve(n)")
				numbers = 1
			}
		}
		keyword := "if"
		for _, f := range step {
			condition, value := m.presentValue(f)
			m.line("%s %s { // %s", keyword, condition, f.Desc.Name())
			m.line("n = %s", m.encodeValue(f, value))
			keyword = "} else if"
		}
		m.line("}")
	}
	m.line("return n\n}")
}

// presentValue returns the condition under which f is written, and its value then.
func (m *message) presentValue(f field) (condition, value string) {
	word, mask := f.presence()
	switch f.Storage {
	case layout.Nilable, layout.Map:
		return f.expr + " != nil", f.expr
	case layout.Pointer, layout.ListPointer:
		return f.expr + " != nil", "*" + f.expr
	case layout.Flagged:
		return word + "&(" + mask + ") != 0", f.expr
	case layout.FlaggedPointer:
		return word + "&(" + mask + ") != 0", "*" + f.expr
	case layout.Oneof:
		t := m.support("Pointer")
		if !f.Kind.IsMessage() {
			t = m.goType(f.source)
		}
		return fmt.Sprintf("v := pl.Field(%d).Member(p); v != nil", f.index), "*(*" + t + ")(v)"
	}
	switch {
	case f.Storage == layout.List || !f.Kind.IsNumber():
		return "len(" + f.expr + ") > 0", f.expr
	case f.Kind == layout.Bool:
		return f.expr, f.expr
	case f.Kind >= layout.Fixed32:
		return m.fixedBits(f, f.expr) + " != 0", f.expr // negative zero is written
	}
	return f.expr + " != 0", f.expr
}

func (m *message) fixedBits(f field, value string) string {
	switch f.Desc.Kind() {
	case protoreflect.FloatKind:
		return m.math("Float32bits") + "(" + value + ")"
	case protoreflect.DoubleKind:
		return m.math("Float64bits") + "(" + value + ")"
	}
	return fmt.Sprintf("uint%d(%s)", 8*f.Kind.Size(), value)
}

// encodeValue returns the call that writes f.
func (m *message) encodeValue(f field, value string) string {
	tag := fmt.Sprintf("%#016x", uint64(encode.TagOf(f.Tag())))
	byPlan := func(kernel, address string) string {
		return fmt.Sprintf("e.%s(n, pl.Field(%d), %s(%s))", kernel, f.index, m.support("Pointer"), address)
	}
	address := "&" + f.expr
	if f.Storage == layout.ListPointer {
		address = f.expr
	}
	switch {
	case f.Storage == layout.Map:
		return byPlan("Map", address)
	case f.Desc.IsPacked():
		return byPlan("Packed", address)
	case f.Desc.IsList() && f.Kind == layout.Message:
		return byPlan("Messages", address)
	case f.Desc.IsList():
		return byPlan("List", address)
	}
	switch f.Kind {
	case layout.Message:
		return byPlan("Message", value)
	case layout.Group:
		return byPlan("Group", value)
	case layout.Text, layout.RawText, layout.Bytes:
		return fmt.Sprintf("e.%s(n, %s, %s)", stringKernels[f.Kind], value, tag)
	case layout.Bool:
		return fmt.Sprintf("e.Tag(e.Bool(n, %s), %s)", value, tag)
	case layout.Fixed32, layout.Fixed64:
		return fmt.Sprintf("e.Tag(e.Fixed%d(n, %s), %s)", 8*f.Kind.Size(), m.fixedBits(f, value), tag)
	case layout.Sint32, layout.Sint64:
		return fmt.Sprintf("e.Varint(n, %s(int64(%s)), %s)", m.support("Zigzag"), value, tag)
	}
	return fmt.Sprintf("e.Varint(n, uint64(%s), %s)", value, tag)
}

var stringKernels = map[layout.Kind]string{layout.Text: "Text", layout.RawText: "RawText", layout.Bytes: "Bytes"}
