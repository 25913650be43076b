package generate

import (
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/proto/layout"
)

// isFlat reports whether m has only single numbers and strings, with tags of one byte.
func (m *message) isFlat() bool {
	return m.hasOnlyValues() && len(m.fields) > 0 && protowire.SizeVarint(m.fields[len(m.fields)-1].Tag()) == 1
}

func (m *message) flatEncoderName() string {
	if !m.isFlat() {
		return "nil"
	}
	return "tautFlat_" + m.name
}

// local is a field that has been read into a variable.
type local struct {
	field
	present, value string
}

// writeFlatEncoder writes the function that serves a whole call on a flat message.
func (m *message) writeFlatEncoder() {
	if !m.isFlat() {
		return
	}
	m.line("\nfunc %s(_ *%s, dst []byte, p %s, isNew bool) []byte {", m.flatEncoderName(), m.support("EncodePlan"), m.support("Pointer"))
	m.line("m, n := (*%s)(p), 0", m.name)
	locals := make([]local, 0, len(m.fields))
	var aliased, invalid []string
	isBad := func(s string) string { return "!" + m.support("IsUTF8") + "(" + s + ")" }
	for _, f := range m.fields {
		l := m.readOnce(f)
		locals = append(locals, l)
		m.line("if %s {", l.present)
		m.addSize(f, l.value)
		m.line("}")
		if !f.Kind.IsNumber() {
			aliased = append(aliased, m.support("StartsIn")+"("+m.text(f, l.value)+", room)")
		}
		if f.Kind == layout.Text {
			invalid = append(invalid, isBad(l.value))
		}
	}
	m.line("if n == 0 || n > %s || len(m.unknownFields) > 0 {\nreturn nil\n}", m.support("MaxFlatSize"))
	m.line("if isNew {\ndst = make([]byte, 0, n)\n} else if n > cap(dst)-len(dst) {\nreturn nil\n}")
	m.line("room := dst[len(dst) : len(dst)+n]")
	if len(aliased) > 0 { // a program may encode a message over the memory that it was cut from
		m.line("if %s {\nreturn nil\n}", strings.Join(aliased, " || "))
	}
	m.line("base, at := %s(&room[0]), 0", m.support("Pointer"))
	written := 0 // of the strings that must be UTF-8
	for _, l := range locals {
		if l.Kind == layout.Text && written == 0 {
			m.line("textStart, highs := at, uint64(0)")
		}
		m.line("if %s { // %s", l.present, l.Desc.Name())
		m.putValue(l.field, l.value)
		m.line("}")
		if l.Kind != layout.Text {
			continue
		}
		// Each string lies between bytes of ASCII, so one pass over all of them usually does.
		if written++; written == len(invalid) {
			m.line("if highs != 0 && %s && (%s) {\nreturn nil\n}", isBad(m.support("View")+"(room[textStart:at])"), strings.Join(invalid, " || "))
		}
	}
	m.line("return dst[:len(dst)+n]\n}")
}

// readOnce writes the statements that copy f to a variable. So even a program that changes
// the message meanwhile cannot make it longer than it was measured.
func (m *message) readOnce(f field) local {
	name := "v" + strconv.Itoa(f.index)
	if f.Storage == layout.Implicit || f.Storage == layout.Nilable {
		m.line("%s := %s", name, f.expr)
		f.expr = name
		present, _ := m.presentValue(f)
		return local{f, present, name}
	}
	present, value := m.presentValue(f)
	m.line("var %s %s\nhas%d := %s\nif has%[3]d {\n%[1]s = %[5]s\n}", name, m.valueType(f), f.index, present, value)
	return local{f, "has" + strconv.Itoa(f.index), name}
}

// putValue writes the statements that write f forwards.
func (m *message) putValue(f field, value string) {
	start := func(kernel, value string) {
		m.line("at = %s(base, %s(base, at, %#02x), %s)", m.support(kernel), m.support("PutByte"), f.Tag(), value)
	}
	switch f.Kind {
	case layout.Bool:
		start("PutBool", value)
	case layout.Fixed32:
		start("PutFixed32", m.fixedBits(f, value))
	case layout.Fixed64:
		start("PutFixed64", m.fixedBits(f, value))
	case layout.Text, layout.RawText, layout.Bytes:
		note := ""
		if f.Kind == layout.Text {
			note = "highs |= "
		}
		m.line("s := %s", m.text(f, value))
		start("PutVarint", "uint64(len(s))")
		m.line("if len(s) >= 32 {\n%s%s(base, at, s)\n} else {\n%[1]s%[3]s(base, at, s)\n}\nat += len(s)", note, m.support("CopyLong"), m.support("CopyShort"))
	default:
		start("PutVarint", m.varint(f, value))
	}
}
