package decode

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/taut/taut/internal/hessian/wire"
)

// Token is a scalar, a reference, or the start of a list, map or object.
type Token struct {
	Kind wire.Kind // never that of a chunk
	// Int is a boolean, an int, a long, a date's milliseconds, or the number of
	// the container that starts or is referred to.
	Int   int64
	Float float64
	// Bytes is a string or binary. It is valid until the next token is read.
	Bytes []byte
	// Class is the name of a class or type, if HasClass is set.
	Class    string
	HasClass bool
	Fields   []string
}

// Reader reads streams as they are on the wire, with no Go types. After a failure
// it has no more values.
type Reader struct {
	d    Decoder
	at   int
	open []level
}

// level is a container that has been entered.
type level struct {
	kind         wire.Kind
	length, read int // in values
	fields       []string
}

// Start begins the stream that is data[from:]. The streams of one Reader must
// follow one another in data, and share the limit on repeated names.
func (r *Reader) Start(data []byte, from int) {
	spent := r.d.spent
	r.d.reset()
	r.d.in, r.d.spent, r.at = data, spent, from
}

// Offset returns how far the input has been read, or a negative number after a failure.
func (r *Reader) Offset() int { return r.at }

// More reports whether the innermost container, or else the stream, has another
// value. If not, it leaves that container.
func (r *Reader) More() bool {
	if r.at < 0 || len(r.open) == 0 {
		return r.at >= 0 && r.at < len(r.d.in)
	}
	top := &r.open[len(r.open)-1]
	if top.length == openEnded {
		if r.at == len(r.d.in) || r.d.in[r.at] != 'Z' || top.kind == wire.Map && top.read%2 == 1 {
			return true
		}
		r.at++
	} else if top.read < top.length {
		return true
	}
	r.open = r.open[:len(r.open)-1]
	return false
}

// Next reads the value that More has promised, and enters it if it is a container.
func (r *Reader) Next() (t Token) {
	if len(r.open) > 0 {
		r.open[len(r.open)-1].read++
	}
	start := r.d.definitions(r.at)
	if r.at = start; start < 0 {
		return t
	}
	if r.at = r.token(&t, start); r.at >= 0 {
		return t
	}
	if f := &r.d.failure; errors.Is(f.Cause, io.ErrUnexpectedEOF) {
		f.Cause, f.Offset = fmt.Errorf("the input ends within %v that starts", t.Kind), int64(start)
	}
	return Token{}
}

func (r *Reader) token(t *Token, i int) (next int) {
	d := &r.d
	switch t.Kind = d.kindAt(i); t.Kind {
	case wire.Invalid, wire.End:
		return d.notAValue(i)
	case wire.List, wire.Map, wire.Object:
		return r.enter(t, i)
	case wire.Reference:
		var k int
		k, next = d.count(i+1, d.next, "the number of a reference")
		t.Int = int64(k)
	case wire.String, wire.StringChunk:
		next = d.convertText(i, true)
		t.Kind, t.Bytes = wire.String, d.scratch
	case wire.Binary, wire.BinaryChunk:
		var size int
		size, next = d.measureBinary(i)
		t.Kind, t.Bytes = wire.Binary, slices.Grow(d.scratch[:0], size)[:size]
		d.copyBinary(t.Bytes, i)
	default:
		if t.Int, next = d.head(i); t.Kind == wire.Double {
			t.Float = wire.DoubleOf(d.in[i], t.Int)
		} else if t.Kind == wire.Date {
			t.Int = wire.MillisOf(d.in[i], t.Int)
		}
	}
	return next
}

func (r *Reader) enter(t *Token, i int) (next int) {
	d, length := &r.d, openEnded
	var def *definition
	switch {
	case len(r.open) == wire.MaxDepth:
		return d.tooDeep(i)
	case t.Kind == wire.List:
		def, length, next = d.listHead(i)
	case t.Kind == wire.Map:
		def, next = d.mapHead(i)
	default:
		if def, next = d.classAt(i); next >= 0 {
			length = len(def.fields)
		}
	}
	if next < 0 || def != nil && !d.charge(i, def.nameCosts) {
		return wire.Failed
	}
	if def != nil {
		t.Class, t.HasClass, t.Fields = def.name, true, def.fields
	}
	t.Int = int64(d.next)
	d.next++
	r.open = append(r.open, level{kind: t.Kind, length: length, fields: t.Fields})
	return next
}

// Err returns the failure, if there was one.
func (r *Reader) Err() error {
	if r.at >= 0 {
		return nil
	}
	failure := r.d.failure
	for _, l := range slices.Backward(r.open) {
		switch l.kind {
		case wire.Object:
			failure.InField(l.fields[l.read-1])
		case wire.Map:
			failure.InItem((l.read - 1) / 2)
		default:
			failure.InItem(l.read - 1)
		}
	}
	return failure.Err()
}

// HiddenField names the value that follows class if that is declared with no fields, or is empty.
func HiddenField(class string) string { return hiddenFields[class] }
