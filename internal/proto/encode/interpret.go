package encode

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
)

func interpret(e *Encoder, pl *Plan, p mem.Pointer, n int) int {
	if pl.HasExtensions(p) {
		return e.Foreign(pl, p, n)
	}
	if pl.required != nil {
		e.CheckRequired(pl, p)
	}
	if pl.unknown != 0 && len(*mem.At[[]byte](p, pl.unknown)) > 0 {
		n = e.Raw(n, *mem.At[[]byte](p, pl.unknown))
	}
	for k := range pl.steps {
		f := &pl.steps[k]
		if !f.present.Holds(p) {
			continue
		}
		q := mem.Add(p, f.offset)
		if f.indirect {
			q = *(*mem.Pointer)(q)
		}
	again:
		switch f.op {
		case layout.Bool:
			e.Reserve(n)
			n = e.Small(n, *(*byte)(q), f.tag)
		case layout.Varint64:
			e.Reserve(n)
			n = e.Varint(n, *(*uint64)(q), f.tag)
		case layout.Int32, layout.Uint32, layout.Sint32, layout.Sint64:
			e.Reserve(n)
			if v := *(*uint32)(q); f.op <= layout.Uint32 && v < 0x80 {
				n = e.Small(n, byte(v), f.tag)
			} else {
				n = e.Varint(n, varintAt(f.op, q), f.tag)
			}
		case layout.Fixed32:
			e.Reserve(n)
			n = e.Tag(e.Fixed32(n, *(*uint32)(q)), f.tag)
		case layout.Fixed64:
			e.Reserve(n)
			n = e.Tag(e.Fixed64(n, *(*uint64)(q)), f.tag)
		case layout.Text, layout.RawText, layout.Bytes: // a slice starts as a string does
			if s := *(*string)(q); e.IsShort(n, s) {
				n = e.ShortText(n, s, f.tag, f.check)
			} else {
				n = e.Text(n, s, f.tag, f.check)
			}
		case layout.Message:
			start := n
			if child := *(*mem.Pointer)(q); child != nil {
				n = f.child.encode(e, f.child, child, n)
			} else {
				e.NilMessage(f.child)
			}
			if e.IsSmall(n, start) {
				n = e.Small(n, byte(n-start), f.tag)
			} else {
				n = e.Header(n, start, f.tag)
			}
		case layout.Group:
			n = e.Group(n, f, *(*mem.Pointer)(q))
		case opOneof:
			if f, q = f.member(q); f != nil {
				goto again
			}
		case opMessages:
			n = e.Messages(n, f, q)
		case opList:
			n = e.List(n, f, q)
		case opPacked:
			n = e.Packed(n, f, q)
		case opMap, opStringMap:
			n = e.Map(n, f, q)
		}
	}
	return n
}

// varintAt returns the varint for the number of the given kind at p.
func varintAt(kind layout.Kind, p mem.Pointer) uint64 {
	if kind == layout.Bool {
		return uint64(*(*uint8)(p))
	}
	return kind.Form().LoadVarint(p)
}

// CheckRequired notes whether the message at p, which may be nil, lacks a required field.
func (e *Encoder) CheckRequired(pl *Plan, p mem.Pointer) {
	e.incomplete = e.incomplete || pl.required.Missing(p)
}

// Message writes the message at p, which may be nil, as the field f.
func (e *Encoder) Message(n int, f *Field, p mem.Pointer) int {
	start := n
	if p != nil {
		n = f.child.encode(e, f.child, p, n)
	} else {
		e.NilMessage(f.child)
	}
	return e.Header(n, start, f.tag)
}

// NilMessage notes a nil message, which stands for an empty one.
func (e *Encoder) NilMessage(pl *Plan) {
	e.incomplete = e.incomplete || pl.foreign || pl.required != nil
}

// Messages writes the list of messages at p as the field f.
func (e *Encoder) Messages(n int, f *Field, p mem.Pointer) int {
	list, pl, tag := *(*[]mem.Pointer)(p), f.child, f.tag
	for k := len(list) - 1; k >= 0; k-- {
		start := n
		if list[k] != nil {
			n = pl.encode(e, pl, list[k], n)
		} else {
			e.NilMessage(pl)
		}
		if e.IsSmall(n, start) {
			n = e.Small(n, byte(n-start), tag)
		} else {
			n = e.Header(n, start, tag)
		}
	}
	return n
}

// Group writes the message at p, which may be nil, as the group f.
func (e *Encoder) Group(n int, f *Field, p mem.Pointer) int {
	e.Reserve(n)
	n = e.Tag(n, f.tag)
	*mem.At[byte](e.end, -n)++ // from the wire type of a start to that of an end
	if p != nil {
		n = f.child.encode(e, f.child, p, n)
	} else {
		e.NilMessage(f.child)
	}
	e.Reserve(n)
	return e.Tag(n, f.tag)
}

func encodeForeign(e *Encoder, pl *Plan, p mem.Pointer, n int) int { return e.Foreign(pl, p, n) }

// Foreign has protobuf-go encode the message at p.
func (e *Encoder) Foreign(pl *Plan, p mem.Pointer, n int) int {
	layout.HandOver()
	options := proto.MarshalOptions{AllowPartial: true, Deterministic: e.deterministic}
	out, err := options.Marshal(layout.AsMessage(pl.ref.Pointer(p)))
	e.incomplete, e.failed = true, e.failed || err != nil
	return e.Raw(n, out)
}
