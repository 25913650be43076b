package encode

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

func interpret(e *Encoder, pl *Plan, p mem.Pointer, n int) int {
	return e.run(pl, []mem.Pointer{p}, noTag, n)
}

// noTag has [Encoder.run] write the fields of a message and no header.
const noTag Tag = 0

// run writes messages by their plan. It takes a whole list, since a call costs as much as a small message.
func (e *Encoder) run(pl *Plan, list []mem.Pointer, tag Tag, n int) int {
	for k := len(list) - 1; k >= 0; k-- {
		p, start, f := list[k], n, pl.first
		if p == nil || pl.isUnusual {
			f, n = e.begin(pl, p, n)
		}
		for ; f.op != opEnd; f = mem.Next(f) {
			if !f.present.Holds(p) {
				continue
			}
			field, q := f, mem.Add(p, f.offset)
		again:
			// The most common steps come before the switch, whose jump costs as much as they do.
			if field.op == opText {
				s := *(*string)(q) // a slice starts as a string does
				if !e.IsShort(n, s) {
					n = e.Text(n, s, field.tag, field.check)
					continue
				}
				if len(s) < 4 || mem.Checked {
					n = e.ShortText(n, s, field.tag, field.check)
					continue
				}
				// This is ShortText, which would not inline.
				size, src := len(s), mem.StringData(s)
				n += size
				dst := mem.Add(e.end, -n)
				var all uint64
				if size < 8 {
					all = copyUpTo8(dst, src, size)
				} else if all = copyWords(dst, src, 0, size-8); size > 16 {
					all |= copyWords(dst, src, 8, size-16)
				}
				if all&field.check != 0 {
					e.checkLater(n, size)
				}
				mem.Store64(dst, -8, uint64(field.tag)>>8|uint64(size)<<56)
				n += 1 + field.tagSize()
				continue
			}
			if field.op == layout.Message {
				n = e.run(field.child, (*[1]mem.Pointer)(q)[:], field.tag, n)
				continue
			}
			if field.op == opIndirect {
				field, q = &field.members[0], *(*mem.Pointer)(q)
				goto again
			}
			if field.op == opOneof {
				if field, q = field.member(q); field != nil {
					goto again
				}
				continue
			}
			switch field.op {
			case opMessages:
				n = e.run(field.child, *(*[]mem.Pointer)(q), field.tag, n)
			case layout.Bool:
				e.Reserve(n)
				n = e.Small(n, *(*byte)(q), field.tag)
			case layout.Varint64:
				e.Reserve(n)
				n = e.Varint(n, *(*uint64)(q), field.tag)
			case layout.Int32, layout.Uint32, layout.Sint32, layout.Sint64:
				e.Reserve(n)
				if v := *(*uint32)(q); field.op <= layout.Uint32 && v < 0x80 {
					n = e.Small(n, byte(v), field.tag)
				} else {
					n = e.Varint(n, varintAt(field.op, q), field.tag)
				}
			case layout.Fixed32:
				e.Reserve(n)
				n = e.Tag(e.Fixed32(n, *(*uint32)(q)), field.tag)
			case layout.Fixed64:
				e.Reserve(n)
				n = e.Tag(e.Fixed64(n, *(*uint64)(q)), field.tag)
			case layout.Group:
				n = e.Group(n, field, *(*mem.Pointer)(q))
			case opList:
				n = e.List(n, field, q)
			case opPacked:
				n = e.Packed(n, field, q)
			case opMap, opStringMap:
				n = e.Map(n, field, q)
			case opUnknown:
				n = e.Raw(n, *(*[]byte)(q))
			}
		}
		switch {
		case tag == noTag:
		case e.IsSmall(n, start):
			n = e.Small(n, byte(n-start), tag)
		default:
			n = e.Header(n, start, tag)
		}
	}
	return n
}

// noSteps is where [Encoder.run] goes on in a message that is already written.
var noSteps = Field{op: opEnd}

// begin starts a message that is nil, or whose plan is unusual. It returns the first step that is left.
func (e *Encoder) begin(pl *Plan, p mem.Pointer, n int) (*Field, int) {
	switch {
	case p == nil:
		e.NilMessage(pl)
		return &noSteps, n
	case !pl.interpreted:
		return &noSteps, pl.encode(e, pl, p, n)
	case pl.HasExtensions(p):
		return &noSteps, e.Foreign(pl, p, n)
	}
	e.CheckRequired(pl, p)
	return pl.first, n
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
	if f.child.interpreted || p == nil {
		return e.run(f.child, []mem.Pointer{p}, f.tag, n)
	}
	start := n
	if n = f.child.encode(e, f.child, p, n); e.IsSmall(n, start) {
		return e.Small(n, byte(n-start), f.tag)
	}
	return e.Header(n, start, f.tag)
}

// NilMessage notes a nil message, which stands for an empty one.
func (e *Encoder) NilMessage(pl *Plan) {
	e.incomplete = e.incomplete || pl.foreign || pl.required != nil
}

// Messages writes the list of messages at p as the field f.
func (e *Encoder) Messages(n int, f *Field, p mem.Pointer) int {
	list := *(*[]mem.Pointer)(p)
	if f.child.interpreted {
		return e.run(f.child, list, f.tag, n)
	}
	for k := len(list) - 1; k >= 0; k-- {
		start, child := n, list[k]
		if child != nil {
			n = f.child.encode(e, f.child, child, n)
		} else {
			e.NilMessage(f.child)
		}
		if e.IsSmall(n, start) {
			n = e.Small(n, byte(n-start), f.tag)
		} else {
			n = e.Header(n, start, f.tag)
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
	out, err := reference.Marshal(options, layout.AsMessage(pl.ref.Pointer(p)))
	e.incomplete, e.failed = true, e.failed || err != nil
	return e.Raw(n, out)
}
