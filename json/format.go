package json

import (
	"bytes"
	"strings"

	"github.com/taut/taut/internal/json/compare"
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/switchover"
)

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool {
	if switchover.Diverts() {
		return compare.Valid(data, isValid, reference.Valid)
	}
	return isValid(data)
}

func isValid(data []byte) bool {
	if scan.Vouches(data) {
		return true
	}
	d := decode.Get()
	d.Load(data)
	valid := d.IsEnd(d.Skip(0))
	d.Release()
	return valid
}

// Compact appends src to dst without its white space. On an error dst is unchanged.
func Compact(dst *bytes.Buffer, src []byte) error {
	if switchover.Diverts() {
		return compare.Format("json.Compact", dst, src, writeCompact, reference.Compact)
	}
	return writeCompact(dst, src)
}

func writeCompact(dst *bytes.Buffer, src []byte) error {
	d := decode.Get()
	defer d.Release()
	compact, ok := d.Compact(src, 0)
	if !ok {
		return byReference(dst, src, reference.Compact)
	}
	dst.Write(compact)
	return nil
}

// Indent appends src to dst with each element on a new line, which starts with
// prefix and one indent for each level of nesting. White space after the value
// is kept. On an error dst is unchanged.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if switchover.Diverts() {
		return compare.Format("json.Indent", dst, src,
			func(out *bytes.Buffer, src []byte) error { return writeIndented(out, src, prefix, indent) },
			func(out *bytes.Buffer, src []byte) error { return reference.Indent(out, src, prefix, indent) })
	}
	return writeIndented(dst, src, prefix, indent)
}

func writeIndented(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	e := encode.Get()
	defer e.Release()
	indented, ok := e.IndentText(src, prefix, indent)
	if !ok {
		return indentByReference(dst, src, "", "")
	}
	// With no indent, that version of encoding/json never returns from this case.
	if dialect.IndentRewritesTail && indent != "" && src[len(src)-1] <= ' ' && strings.Trim(prefix+indent, " \t") != "" &&
		bytes.Contains(src[len(bytes.TrimRight(src, " \t\r\n")):], []byte("\n ")) {
		return indentByReference(dst, src, prefix, indent)
	}
	dst.Write(indented)
	return nil
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 escaped, so that
// it is safe inside a script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	if switchover.Diverts() {
		_ = compare.Format("json.HTMLEscape", dst, src, // neither side fails
			func(out *bytes.Buffer, src []byte) error { writeEscaped(out, src); return nil },
			func(out *bytes.Buffer, src []byte) error { reference.HTMLEscape(out, src); return nil })
		return
	}
	writeEscaped(dst, src)
}

func writeEscaped(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(encode.AppendHTMLEscaped(dst.AvailableBuffer(), src))
}

// byReference gives format copies, so that the callers' own memory can stay on their stacks.
func byReference(dst *bytes.Buffer, src []byte, format compare.Formatter) error {
	dialect.HandOver()
	var out bytes.Buffer
	err := format(&out, clone(src))
	dst.Write(out.Bytes())
	return err
}

func indentByReference(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return byReference(dst, src, func(out *bytes.Buffer, src []byte) error { return reference.Indent(out, src, prefix, indent) })
}
