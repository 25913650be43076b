package poolreset

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/template"
)

var lines, trimmedLines, rows, encoders, cleanEncoders, pages, zippers, writers, events, trees, batches, builders, chunks sync.Pool

// Dropping a large buffer is no reset of the small ones.
func putLine(p *[]byte) {
	if cap(*p) > 1<<16 {
		*p = nil
	}
	lines.Put(p)
}

func logLine(w io.Writer, text func([]byte) []byte) {
	p := lines.Get().(*[]byte) // want `the object from`
	defer putLine(p)
	*p = append(*p, "INFO "...)
	*p = text(*p)
	*p = append(*p, '\n')
	w.Write(*p)
}

func trimmedLine(w io.Writer, text func([]byte) []byte) {
	p := trimmedLines.Get().(*[]byte)
	*p = append(*p, "INFO "...)
	*p = text(*p)
	*p = append(*p, '\n')
	w.Write(*p)
	if cap(*p) <= 1<<16 {
		*p = (*p)[:0]
		trimmedLines.Put(p)
	}
}

type cell interface{ print(fmt.Stringer) }

type row struct {
	text  []byte
	cells int
}

func (r *row) String() string { return string(r.text) }
func (r *row) table(c cell)   { r.line(c) }
func (r *row) line(c cell)    { r.cell(c) }
func (r *row) cell(c cell)    { c.print(r); r.quoted() }
func (r *row) quoted()        { r.word() }
func (r *row) word()          { r.text = append(r.text, '"') }

func deepCalls(c cell) {
	r := rows.Get().(*row) // want `field text of the object`
	r.cells = 0
	r.table(c)
	rows.Put(r)
}

type encoder struct {
	bytes.Buffer
	depth int
}

var encodeByKind = map[string]func(*encoder, any){"nil": func(e *encoder, _ any) { e.WriteString("null") }}

func embedded(kind string) string {
	e := encoders.Get().(*encoder) // want `field Buffer of the object`
	defer encoders.Put(e)
	e.depth = 0
	encodeByKind[kind](e, nil)
	return e.String()
}

func (e *encoder) begin() { e.Buffer.Reset() }

func resetByHook(prepare func(*encoder)) {
	e := cleanEncoders.Get().(*encoder)
	prepare(e)
	fmt.Fprint(e, 1)
	e.WriteByte(1)
	cleanEncoders.Put(e)
}

func embeddedReset() {
	e := cleanEncoders.Get().(*encoder)
	e.begin()
	fmt.Fprint(e, 1)
	e.WriteByte(1)
	cleanEncoders.Put(e)
}

func render(w io.Writer, t *template.Template) error {
	buf := pages.Get().(*bytes.Buffer) // want `the object from`
	defer pages.Put(buf)
	if err := t.Execute(buf, nil); err != nil {
		return err
	}
	_, err := w.Write(buf.Bytes())
	return err
}

func zip(w io.Writer, data []byte) {
	z := zippers.Get().(*gzip.Writer)
	defer zippers.Put(z)
	z.Reset(w)
	z.Write(data)
	z.Close()
}

func buffered(w io.Writer) {
	b := writers.Get().(*bufio.Writer)
	b.Reset(w)
	b.WriteString("x")
	b.Flush()
	b.Reset(nil)
	writers.Put(b)
}

func streamed(r io.Reader) error {
	e := events.Get().(*request) // want `the object from`
	defer events.Put(e)
	return json.NewDecoder(r).Decode(e)
}

type tree struct {
	a, b, c *tree
	key     int
}

// The paths through a recursive type are endless.
func search(key int) {
	root := trees.Get().(*tree)
	for n := root; n != nil; {
		switch {
		case key < n.key:
			n = n.a
		case key > n.key:
			n = n.b
		default:
			n = n.c
		}
	}
	trees.Put(root)
}

type batch struct{ ids []int }

func (b *batch) release() {
	b.ids = b.ids[:0]
	batches.Put(b)
}

func collect(ids []int) {
	b := batches.Get().(*batch)
	defer b.release()
	for _, id := range ids {
		b.ids = append(b.ids, id)
	}
}

func orNew(name string) string {
	b, ok := builders.Get().(*strings.Builder) // want `the object from`
	if !ok {
		b = new(strings.Builder)
	}
	defer builders.Put(b)
	b.WriteString(name)
	return b.String()
}

// What is left on a path that drops the object does not come back.
func dropsOnFailure(w io.Writer) []byte {
	buf := chunks.Get().(*bytes.Buffer)
	buf.WriteString("x")
	if _, err := w.Write(buf.Bytes()); err == nil {
		buf.Reset()
		chunks.Put(buf)
		return nil
	}
	buf.WriteString(" failed")
	return buf.Bytes()
}

type text []byte

func (t *text) add(s string) { *t = append(*t, s...) }

type report struct{ head, body text }

var reports sync.Pool

func sharedMethod() {
	r := reports.Get().(*report) // want `field head of the object`
	r.head.add("title")
	r.body.add("text")
	r.body = r.body[:0]
	reports.Put(r)
}
