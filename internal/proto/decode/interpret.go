package decode

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/runtime/protoiface"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
	"github.com/taut/taut/internal/proto/wire"
)

func interpret(d *Decoder, pl *Plan, p mem.Pointer, i, end int) int { return d.run(pl, p, i, end, 0) }

// Rest interprets the plan from the tag at i on. Generated code leaves to it all
// that it has no fast path for.
func (d *Decoder) Rest(pl *Plan, p mem.Pointer, i, end int) int { return d.run(pl, p, i, end, 0) }

// run decodes fields up to end; or, if endTag is not 0, up to that tag, and returns the index after it.
func (d *Decoder) run(pl *Plan, p mem.Pointer, i, end int, endTag uint64) int {
	for i < end {
		start := i
		tag := uint64(mem.Load8(d.base, i))
		if i++; tag >= 0x80 {
			if i < end && mem.Load8(d.base, i) < 0x80 {
				tag, i = tag&0x7F|uint64(mem.Load8(d.base, i))<<7, i+1
			} else {
				tag, i = d.Varint(start)
			}
		}
		var f *Field
		if tag>>3 < uint64(len(pl.byNumber)) {
			f = pl.byNumber[tag>>3]
		} else {
			f = pl.byHigher[tag>>3]
		}
		if f == nil || tag != f.tag || i >= end {
			if tag == endTag && tag != 0 && i <= end {
				d.CheckRequired(pl, p)
				return i
			}
			if i = d.otherField(pl, f, p, tag, start, i, end); i > end {
				return d.failedIn(f, start, end)
			}
			continue
		}

		q := mem.Add(p, f.offset)
		if f.placed {
			q = d.place(f, p)
		}
		switch f.op {
		case layout.Bool, layout.Int32, layout.Uint32, layout.Varint64, layout.Sint32, layout.Sint64:
			v := uint64(mem.Load8(d.base, i))
			if i++; v >= 0x80 {
				v, i = d.Varint(i - 1)
			}
			if f.op == layout.Varint64 {
				*(*uint64)(q) = v
			} else if f.op <= layout.Uint32 {
				*(*uint32)(q) = uint32(v)
			} else {
				storeVarint(f.op, q, v)
			}
		case layout.Fixed32:
			*(*uint32)(q), i = d.Fixed32(i)
		case layout.Fixed64:
			*(*uint64)(q), i = d.Fixed64(i)
		case layout.Text:
			if next := d.QuickText(i); next != 0 {
				*(*string)(q), i = d.Cut(i, next), next
			} else {
				*(*string)(q), i = d.Text(i)
			}
		case layout.RawText:
			if next := d.QuickRawText(i); next != 0 {
				*(*string)(q), i = d.Cut(i, next), next
			} else {
				*(*string)(q), i = d.RawText(i)
			}
		case layout.Bytes:
			*(*[]byte)(q), i = d.Bytes(i, f.storage == layout.Implicit)
		case layout.Message:
			i = d.Message(f, p, i, end)
		case layout.Group:
			i = d.group(f, (*mem.Pointer)(q), i, end)
		case opOneofMessage:
			i = d.OneofMessage(f, p, i, end)
		case opMessages:
			i = d.Messages(f, p, i, end)
		case opStrings:
			i = d.Strings(f, p, i, end)
		case opPacked:
			i = d.Packed(f, p, i, end)
		case opNumbers:
			i = d.Numbers(f, p, i, end)
		case opGroups:
			i = d.groups(f, p, i, end)
		case opMap:
			i = d.Map(f, p, i, end)
		}
		if i > end {
			return d.failedIn(f, start, end)
		}
	}
	if endTag != 0 {
		return failed
	}
	if pl.required != nil {
		d.CheckRequired(pl, p)
	}
	return i
}

// CheckRequired notes whether the message at p lacks a required field.
func (d *Decoder) CheckRequired(pl *Plan, p mem.Pointer) {
	d.incomplete = d.incomplete || pl.required != nil && (d.merging || pl.required.Missing(p))
}

// place marks a single field as set, and returns where its value goes.
func (d *Decoder) place(f *Field, p mem.Pointer) mem.Pointer {
	q := mem.Add(p, f.offset)
	switch f.storage {
	case layout.Oneof:
		return d.Oneof(f, p)
	case layout.Flagged, layout.FlaggedPointer:
		f.present.Set(p)
		if f.storage == layout.Flagged {
			return q
		}
	}
	if cell := *(*mem.Pointer)(q); cell != nil {
		return cell
	}
	cells := d.words
	if f.kind.IsString() {
		cells = d.strings
	} else if f.kind == layout.Bool {
		cells = d.bools
	}
	cell := cells.New()
	*(*mem.Pointer)(q) = cell
	return cell
}

// otherField decodes a field that starts at start, and whose tag, which ends at i,
// is not the one that the schema writes. f is the field of that number, if any.
func (d *Decoder) otherField(pl *Plan, f *Field, p mem.Pointer, tag uint64, start, i, end int) int {
	number, wireType := protowire.DecodeTag(tag)
	if i >= end || !number.IsValid() || wireType == protowire.EndGroupType {
		return failed
	}
	switch {
	case f == nil:
	case f.op == opPacked && wireType == f.kind.WireType():
		return d.Numbers(f, p, i, end)
	case f.op == opNumbers && wireType == protowire.BytesType:
		return d.Packed(f, p, i, end)
	case f.op == opMap && d.depth <= 0:
		return d.fail(wire.TooDeep)
	}
	n := protowire.ConsumeFieldValue(number, wireType, mem.Bytes(d.base, i, end-i))
	switch {
	case n < 0:
		return failed
	case f == nil && pl.extensible:
		return d.byReference(pl, p, start, i+n)
	case pl.unknown != 0 && !d.options.DiscardUnknown:
		d.keepUnknown(mem.At[mem.Slice](p, pl.unknown), tag, mem.Bytes(d.base, i, n))
	}
	return i + n
}

// keepUnknown appends a field, with its tag in the shortest form.
func (d *Decoder) keepUnknown(unknown *mem.Slice, tag uint64, value []byte) {
	size := protowire.SizeVarint(tag) + len(value)
	_ = append(protowire.AppendVarint(mem.Bytes(d.extendFrom(d.slabs.Slab(slab.Bytes), unknown, size, 1), 0, size)[:0], tag), value...)
}

// decodeForeign is the plan of a message whose layout is not known.
func decodeForeign(d *Decoder, pl *Plan, p mem.Pointer, i, end int) int {
	return d.byReference(pl, p, i, end)
}

// byReference has protobuf-go merge the fields from i to end into the message at p,
// whose level has already been counted.
func (d *Decoder) byReference(pl *Plan, p mem.Pointer, i, end int) int {
	layout.HandOver()
	options := d.options
	options.Merge, options.AllowPartial, options.RecursionLimit = true, true, d.depth+1
	input := protoiface.UnmarshalInput{Message: layout.AsMessage(pl.ref.Pointer(p)).ProtoReflect()}
	if i < end {
		input.Buf = mem.Bytes(d.base, i, end-i)
	}
	out, err := reference.UnmarshalState(options, input)
	if err != nil {
		d.failure.foreign = err
		return failed
	}
	d.incomplete = d.incomplete || out.Flags&protoiface.UnmarshalInitialized == 0
	return end
}
