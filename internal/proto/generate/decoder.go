package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/proto/layout"
)

// A decoder tests for each field in turn, in the order in which they are usually
// written, and goes round again while that makes progress. Anything else is left
// to the plan.

// maxDecodedFields is the size of message beyond which the plan's table beats testing each field.
const maxDecodedFields = 40

// decoded returns the fields that get a fast path, by number.
func (m *message) decoded() []field {
	if len(m.fields) > maxDecodedFields {
		return nil
	}
	fields := slices.DeleteFunc(slices.Clone(m.fields), func(f field) bool {
		return f.Kind == layout.Group || protowire.SizeVarint(f.Tag()) > 2
	})
	slices.SortFunc(fields, func(a, b field) int { return cmp.Compare(a.Tag(), b.Tag()) })
	return fields
}

func (m *message) decoderName() string {
	if len(m.decoded()) == 0 {
		return "nil"
	}
	return "tautDecode_" + m.name
}

func (m *message) writeDecoder() {
	fields := m.decoded()
	if len(fields) == 0 {
		return
	}
	m.line("\nfunc %s(d *%s, pl *%s, p %s, i, end int) int {", m.decoderName(), m.support("Decoder"), m.support("DecodePlan"), m.support("Pointer"))
	if slices.ContainsFunc(fields, func(f field) bool { return f.Storage != layout.Oneof && listKernel(f) == "" }) {
		m.line("m := (*%s)(p)", m.name)
	}
	m.line("for t := d.Peek(i, end); i < end; {")
	m.line("start := i")
	for _, f := range fields {
		tag := protowire.AppendVarint(nil, f.Tag())
		if len(tag) == 1 {
			m.line("if byte(t) == %#02x { // %s", tag[0], f.Desc.Name())
		} else {
			m.line("if t == %#04x && i+2 < end { // %s", uint16(tag[0])|uint16(tag[1])<<8, f.Desc.Name())
		}
		m.decodeValue(f, len(tag))
		m.line("t = d.Peek(i, end)\n}")
	}
	m.line("if i == start {\nreturn d.Rest(pl, p, i, end)\n}\n}")
	if m.hasRequired() {
		m.line("d.CheckRequired(pl, p)")
	}
	m.line("return i\n}")
}

// listKernel names the kernel that decodes all of f by its plan, if there is one.
func listKernel(f field) string {
	switch {
	case f.Storage == layout.Map:
		return "Map"
	case f.Desc.IsPacked():
		return "Packed"
	case f.Desc.IsList() && f.Kind.IsNumber():
		return "Numbers"
	case f.Desc.IsList() && f.Kind == layout.Message:
		return "Messages"
	case f.Desc.IsList():
		return "Strings"
	case f.Kind == layout.Message && f.Storage == layout.Oneof:
		return "OneofMessage"
	case f.Kind == layout.Message:
		return "Message"
	}
	return ""
}

// decodeValue writes the statements that read f, whose tag of tagLen bytes is at i.
func (m *message) decodeValue(f field, tagLen int) {
	at := fmt.Sprintf("i+%d", tagLen)
	if kernel := listKernel(f); kernel != "" {
		m.line("i = d.%s(pl.Field(%d), p, %s, end)", kernel, f.index, at)
		return
	}
	t, value := m.valueType(f), "v"
	switch f.Kind {
	case layout.Text, layout.RawText:
		m.line("var v string")
		m.line("if next := d.Quick%s(%s); next != 0 {\nv, i = d.Cut(%s, next), next", stringKernels[f.Kind], at, at)
		m.line("} else {\nv, i = d.%s(%s)\n}", stringKernels[f.Kind], at)
	case layout.Bytes:
		m.line("var v []byte\nv, i = d.Bytes(%s, %t)", at, f.Storage == layout.Implicit)
	case layout.Fixed32, layout.Fixed64:
		m.line("var v uint%d\nv, i = d.Fixed%[1]d(%s)", 8*f.Kind.Size(), at)
		value = t + "(v)"
		if kind := f.Desc.Kind(); kind == protoreflect.FloatKind || kind == protoreflect.DoubleKind {
			value = m.math("Float"+strconv.Itoa(8*f.Kind.Size())+"frombits") + "(v)"
		}
	default:
		if tagLen == 1 {
			m.line("v := uint64(t >> 8)\nif i += 2; v >= 0x80 {\nv, i = d.Varint(i - 1)\n}")
		} else {
			m.line("var v uint64\nv, i = d.Varint(%s)", at)
		}
		value = map[layout.Kind]string{
			layout.Bool:   "v != 0",
			layout.Sint32: "int32(" + m.support("Unzigzag") + "(v & 0xffffffff))",
			layout.Sint64: m.support("Unzigzag") + "(v)",
		}[f.Kind]
		value = cmp.Or(value, t+"(v)")
	}
	m.store(f, t, value)
}

// store writes the statements that set f, of type t, to value.
func (m *message) store(f field, t, value string) {
	switch pointer := f.Storage == layout.Pointer || f.Storage == layout.FlaggedPointer; {
	case f.Storage == layout.Oneof:
		m.line("*(*%s)(d.Oneof(pl.Field(%d), p)) = %s", t, f.index, value)
	case pointer:
		cells := "d.NumberCells()"
		if f.Kind.IsString() {
			cells = "d.StringCells()"
		} else if f.Kind == layout.Bool {
			cells = "d.BoolCells()"
		}
		m.line("if %s == nil {\n%[1]s = (*%[3]s)(%[2]s.New())\n}\n*%[1]s = %[4]s", f.expr, cells, t, value)
	default:
		m.line("%s = %s", f.expr, value)
	}
	if f.Storage == layout.Flagged || f.Storage == layout.FlaggedPointer {
		word, mask := f.presence()
		m.line("%s |= %s", word, mask)
	}
}

var stringKernels = map[layout.Kind]string{layout.Text: "Text", layout.RawText: "RawText"}
