package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

var indents = []string{"", "", " ", "\t", "    ", ">", "<é\n"}

type rewriter = func(dst *bytes.Buffer, src []byte) error

func checkRewrite(name string, doc []byte, got, want rewriter) error {
	run := func(f rewriter) func() string {
		return func() string {
			dst := bytes.NewBufferString("earlier\n ")
			err := f(dst, doc)
			return jsontest.Encoded(dst.Bytes(), err)
		}
	}
	if err := jsontest.Compare(run(got), run(want)); err != nil {
		return fmt.Errorf("%s of %s: %w", name, jsontest.Brief(doc), err)
	}
	return nil
}

// checkCompact compares Valid, Compact and HTMLEscape.
func checkCompact(doc []byte) error {
	if got, want := json.Valid(doc), std.Valid(doc); got != want {
		return fmt.Errorf("Valid(%s) = %t, want %t", jsontest.Brief(doc), got, want)
	}
	return errors.Join(
		checkRewrite("Compact", doc, json.Compact, std.Compact),
		checkRewrite("HTMLEscape", doc,
			func(dst *bytes.Buffer, src []byte) error { json.HTMLEscape(dst, src); return nil },
			func(dst *bytes.Buffer, src []byte) error { std.HTMLEscape(dst, src); return nil }),
	)
}

// indentMayLoop reports whether the reference may never return: that of Go 1.27
// fills the spaces after a line break with copies of indent, even an empty one.
func indentMayLoop(doc []byte, prefix, indent string) bool {
	tail := doc // what is copied as it stands
	if std.Valid(doc) {
		tail = doc[len(bytes.TrimRight(doc, " \t\r\n")):]
	}
	return referenceIsV2 && indent == "" && strings.Trim(prefix, " \t") != "" && bytes.Contains(tail, []byte("\n "))
}

// checkFormat compares all the functions that take JSON text and no Go value.
func checkFormat(doc []byte, prefix, indent string) error {
	if err := checkCompact(doc); err != nil || indentMayLoop(doc, prefix, indent) {
		return err
	}
	return checkRewrite(fmt.Sprintf("Indent(%q, %q)", prefix, indent), doc,
		func(dst *bytes.Buffer, src []byte) error { return json.Indent(dst, src, prefix, indent) },
		func(dst *bytes.Buffer, src []byte) error { return std.Indent(dst, src, prefix, indent) })
}

func TestFormatCorners(t *testing.T) {
	for _, doc := range append([]string{"[ ]", "{\n}", "[[ ],{ }]\n  ", " 1 \n", "\"\xe2\x80", "\"\u2028\u2029&\""}, cornerDocuments...) {
		for _, prefix := range indents[1:] {
			for _, indent := range indents[1:] {
				must(t, checkFormat([]byte(doc), prefix, indent))
			}
		}
	}
	must(t, checkFormat([]byte(nest(`[{"a":`, "1", "}]", 150)), " ", "\t"))
	must(t, checkFormat(encoded(records(400)), "", "  "))
}

func TestIndentAtTheDepthLimit(t *testing.T) {
	if testing.Short() || memtest.Instrumented() {
		t.Skip("the reference takes time quadratic in the depth")
	}
	must(t, checkFormat([]byte(nest("[", "", "]", 10000)), "", ""))
	must(t, checkFormat([]byte(nest("[", "", "]", 10001)), "", ""))
}

func TestRandomFormat(t *testing.T) {
	forSeeds(t, 3000, func(g *jsontest.Gen) error {
		g.Noise = jsontest.Pick(g, 0, 0.3)
		doc := g.Document(reflect.TypeFor[[]any]())
		prefix, indent := jsontest.Pick(g, indents...), jsontest.Pick(g, indents...)
		return errors.Join(checkFormat(doc, prefix, indent), checkFormat(g.Corrupt(doc), prefix, indent))
	})
}

func TestRandomMarshalIndent(t *testing.T) {
	forSeeds(t, 600, func(g *jsontest.Gen) error {
		v := g.Value(g.Type())
		prefix, indent := jsontest.Pick(g, indents...), jsontest.Pick(g, indents...)
		err := jsontest.Compare(
			func() string { return jsontest.Encoded(json.MarshalIndent(v, prefix, indent)) },
			func() string { return jsontest.Encoded(std.MarshalIndent(v, prefix, indent)) },
		)
		if err != nil {
			return fmt.Errorf("MarshalIndent(%q, %q) of %s: %w", prefix, indent, describe(v), err)
		}
		return nil
	})
}

func describe(v any) string {
	return jsontest.Brief(jsontest.Dump(v)) + ", type " + jsontest.Brief(fmt.Sprintf("%T", v))
}

func TestCompactInPlace(t *testing.T) {
	doc, _ := std.MarshalIndent(records(20), "", " ")
	doc = append(make([]byte, 0, 2*len(doc)), doc...)
	dst := bytes.NewBuffer(doc[:0])
	if err := json.Compact(dst, doc); err != nil || !bytes.Equal(dst.Bytes(), encoded(records(20))) {
		t.Fatalf("got %s, %v", jsontest.Brief(dst.Bytes()), err)
	}
}
