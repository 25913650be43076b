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
	m.encodeFields()
	m.line("return n\n}")
}

// encodeFields writes the statements that write the fields of m.
func (m *message) encodeFields() {
	m.line("if len(m.unknownFields) > 0 {\nn = e.Raw(n, m.unknownFields)\n}")
	// Any field may be absent, so only numbers are counted, and no other restarts the count.
	room := 0
	m.eachPresent(func(step []field) {
		if slices.ContainsFunc(step, func(f field) bool { return f.Kind.IsNumber() && !f.Desc.IsList() }) {
			if room == 0 {
				m.line("e.Reserve(n)")
				room = encode.MaxRun
			}
			room--
		}
	}, m.encodeValue)
}

// isTiny reports whether m is a few plain values, for which a call costs as much
// as the work. Its code needs no plan.
func (m *message) isTiny() bool {
	const maxFields = 4
	return len(m.fields) <= maxFields && m.hasOnlyValues()
}

// hasOnlyValues reports whether m can hold only single numbers and strings, none of them required.
func (m *message) hasOnlyValues() bool {
	return !m.hasRequired() && m.source.Desc.ExtensionRanges().Len() == 0 &&
		!slices.ContainsFunc(m.fields, func(f field) bool {
			return f.Kind.IsMessage() || f.Desc.IsList() || f.Storage == layout.Map || f.Storage == layout.Oneof
		})
}

// eachPresent writes a test for each field, last first, around the statements that
// body writes. It calls before ahead of each field, or of all members of a oneof.
func (m *message) eachPresent(before func(step []field), body func(f field, value string)) {
	for _, step := range slices.Backward(m.steps()) {
		before(step)
		m.ifPresent(step, body)
	}
}

// ifPresent writes the test for a field, or for each member of a oneof, around the statements that body writes.
func (m *message) ifPresent(step []field, body func(f field, value string)) {
	keyword := "if"
	for _, f := range step {
		condition, value := m.presentValue(f)
		m.line("%s %s { // %s", keyword, condition, f.Desc.Name())
		body(f, value)
		keyword = "} else if"
	}
	m.line("}")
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
		return fmt.Sprintf("v := pl.Field(%d).Member(p); v != nil", f.index), "*(*" + m.memberType(f) + ")(v)"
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

// address returns the address of the list or map f.
func (m *message) address(f field) string {
	if f.Storage == layout.ListPointer {
		return m.pointer(f.expr)
	}
	return m.pointer("&" + f.expr)
}

func (m *message) pointer(expr string) string { return m.support("Pointer") + "(" + expr + ")" }

// text returns a value of f, which is a string or bytes, as a string.
func (m *message) text(f field, value string) string {
	if f.Kind == layout.Bytes {
		return m.support("View") + "(" + value + ")"
	}
	return value
}

// varint returns the varint for value.
func (m *message) varint(f field, value string) string {
	if f.Kind == layout.Sint32 || f.Kind == layout.Sint64 {
		return m.support("Zigzag") + "(int64(" + value + "))"
	}
	return "uint64(" + value + ")"
}

// encodeValue writes the statements that write f.
func (m *message) encodeValue(f field, value string) {
	tag := fmt.Sprintf("%#016x", uint64(encode.TagOf(f.Tag())))
	byPlan := func(kernel, address string) { m.line("n = e.%s(n, pl.Field(%d), %s)", kernel, f.index, address) }
	switch {
	case f.Storage == layout.Map:
		byPlan("Map", m.address(f))
	case f.Desc.IsPacked():
		byPlan("Packed", m.address(f))
	case f.callee != nil && f.Desc.IsList() && f.callee.isTiny():
		m.line("list := %s\nfor k := len(list) - 1; k >= 0; k-- {\nstart := n\nif m := list[k]; m != nil {", value)
		f.callee.encodeFields()
		m.line("}")
		m.encodeHeader(tag)
		m.line("}")
	case f.callee != nil && f.Desc.IsList():
		m.line("child, list := pl.Child(%d), %s\nfor k := len(list) - 1; k >= 0; k-- {", f.index, value)
		m.encodeChild(f, "child", "list[k]", tag)
		m.line("}")
	case f.callee != nil:
		m.encodeChild(f, fmt.Sprintf("pl.Child(%d)", f.index), value, tag)
	case f.Desc.IsList() && f.Kind == layout.Message:
		byPlan("Messages", m.address(f))
	case f.Desc.IsList():
		byPlan("List", m.address(f))
	case f.Kind == layout.Message:
		byPlan("Message", m.pointer(value))
	case f.Kind == layout.Group:
		byPlan("Group", m.pointer(value))
	case f.Kind == layout.Bool:
		m.line("n = e.Tag(e.Bool(n, %s), %s)", value, tag)
	case f.Kind == layout.Fixed32 || f.Kind == layout.Fixed64:
		m.line("n = e.Tag(e.Fixed%d(n, %s), %s)", 8*f.Kind.Size(), m.fixedBits(f, value), tag)
	case f.Kind.IsNumber():
		m.line("if v := %s; v < 0x80 {\nn = e.Small(n, byte(v), %s)\n} else {\nn = e.Varint(n, v, %[2]s)\n}", m.varint(f, value), tag)
	default:
		check := m.support("Unchecked")
		if f.Kind == layout.Text {
			check = m.support("Checked")
		}
		m.line("if s := %s; e.IsShort(n, s) {\nn = e.ShortText(n, s, %s, %s)\n} else {\nn = e.Text(n, s, %[2]s, %[3]s)\n}", m.text(f, value), tag, check)
	}
}

// encodeChild writes the statements that call the code of f's type for value.
func (m *message) encodeChild(f field, plan, value, tag string) {
	m.line("start := n")
	call := fmt.Sprintf("n = %s(e, %s, %s, n)", f.callee.encoderName(), plan, m.pointer(value))
	switch {
	case f.Storage == layout.Nilable:
		m.line("%s", call)
	case f.callee.hasRequired():
		m.line("if %s != nil {\n%s\n} else {\ne.NilMessage(%s)\n}", value, call, plan)
	default:
		m.line("if %s != nil {\n%s\n}", value, call)
	}
	m.encodeHeader(tag)
}

// encodeHeader writes the statements that put a length and tag before the output from start on.
func (m *message) encodeHeader(tag string) {
	m.line("if e.IsSmall(n, start) {\nn = e.Small(n, byte(n-start), %s)\n} else {\nn = e.Header(n, start, %[1]s)\n}", tag)
}
