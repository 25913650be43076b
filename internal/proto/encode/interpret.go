package encode

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/wire"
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
		e.Reserve(n)
	again:
		switch f.op {
		case layout.Bool:
			n = e.Tag(e.Bool(n, *(*bool)(q)), f.tag)
		case layout.Int32, layout.Uint32, layout.Varint64, layout.Sint32, layout.Sint64:
			if v := varintAt(f.op, q); v < 0x80 {
				n = e.Tag(e.Byte(n, byte(v)), f.tag)
			} else {
				n = e.Varint(n, v, f.tag)
			}
		case layout.Fixed32:
			n = e.Tag(e.Fixed32(n, *(*uint32)(q)), f.tag)
		case layout.Fixed64:
			n = e.Tag(e.Fixed64(n, *(*uint64)(q)), f.tag)
		case layout.Text:
			n = e.Text(n, *(*string)(q), f.tag)
		case layout.RawText, layout.Bytes: // a slice starts as a string does
			n = e.RawText(n, *(*string)(q), f.tag)
		case layout.Message:
			n = e.Message(n, f, *(*mem.Pointer)(q))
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
	switch kind {
	case layout.Varint64:
		return *(*uint64)(p)
	case layout.Int32:
		return uint64(*(*int32)(p))
	case layout.Uint32:
		return uint64(*(*uint32)(p))
	case layout.Sint32:
		return wire.Zigzag(int64(*(*int32)(p)))
	case layout.Sint64:
		return wire.Zigzag(*(*int64)(p))
	}
	return uint64(*(*uint8)(p))
}

// CheckRequired notes whether the message at p, which may be nil, lacks a required field.
func (e *Encoder) CheckRequired(pl *Plan, p mem.Pointer) {
	e.incomplete = e.incomplete || pl.required.Missing(p)
}

// Message writes the message at p, which may be nil, as the field f.
func (e *Encoder) Message(n int, f *Field, p mem.Pointer) int {
	e.Reserve(n)
	start := n
	if p != nil {
		n = f.child.encode(e, f.child, p, n)
	} else {
		e.nilMessage(f.child)
	}
	if n-start < 0x80 && n <= e.limit {
		return e.Tag(e.Byte(n, byte(n-start)), f.tag)
	}
	e.Reserve(n)
	return e.Varint(n, uint64(n-start), f.tag)
}

// nilMessage stands for an empty one.
func (e *Encoder) nilMessage(pl *Plan) {
	e.incomplete = e.incomplete || pl.foreign || pl.required != nil
}

// Messages writes the list of messages at p as the field f.
func (e *Encoder) Messages(n int, f *Field, p mem.Pointer) int {
	list, pl := *(*[]mem.Pointer)(p), f.child
	e.Reserve(n)
	for k := len(list) - 1; k >= 0; k-- {
		start := n
		if list[k] != nil {
			n = pl.encode(e, pl, list[k], n)
		} else {
			e.nilMessage(pl)
		}
		if e.Reserve(n); n-start < 0x80 {
			n = e.Tag(e.Byte(n, byte(n-start)), f.tag)
		} else {
			n = e.Varint(n, uint64(n-start), f.tag)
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
		e.nilMessage(f.child)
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
