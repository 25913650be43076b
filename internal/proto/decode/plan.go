package decode

import (
	"reflect"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
)

// Func merges the fields from i to end into the message at p. It returns end, or
// any other index if it fails.
type Func = func(d *Decoder, pl *Plan, p mem.Pointer, i, end int) int

// Plan says how to decode one type of message.
type Plan struct {
	decode Func
	kind   *slab.Kind
	// allocate is what the slab of that kind does outside an arena, with two calls fewer.
	allocate func() mem.Pointer

	fields   []Field  // in the order of layout.Schema
	byNumber []*Field // the low numbers
	byHigher map[uint64]*Field
	required layout.Required

	unknown    int // offset of the unknown fields; 0 drops them
	extensible bool
	foreign    bool // protobuf-go decodes it
	lazyCheck  bool // whether its required fields are checked depends on the whole call
	size       int
	ref        mem.Ref
	desc       protoreflect.MessageDescriptor
}

// Field returns the plan's kth field, in the order of layout.Schema.
func (pl *Plan) Field(k int) *Field { return mem.Index(pl.fields, k) }

// Field says how to decode one field.
type Field struct {
	tag     uint64
	op      op
	kind    layout.Kind
	storage layout.Storage
	// placed is set if [Decoder.place] must say where a value goes.
	placed bool
	isFlat bool // see flatStart
	offset int
	child  *Plan // of a message or group, or of a map's entries

	// repeat holds, under repeatMask, the tag that continues a run, of tagLen bytes.
	repeat, repeatMask uint16
	tagLen             int

	container   *slab.Kind         // of a list's elements, or of a oneof's wrappers
	allocate    func() mem.Pointer // a wrapper, as for a Plan
	header      *slab.Kind         // of the slices that a ListPointer points to
	elemSize    int
	tab         mem.Type
	present     layout.Test
	maps        *slab.MapKind
	mapsStrings bool // it is a map[string]string
	desc        protoreflect.FieldDescriptor
}

// op is what the interpreter does for a field: a layout.Kind for a single value, or one of these.
type op = layout.Kind

const (
	opOneofMessage = layout.Group + 1 + iota
	opMessages
	opStrings
	opPacked
	opNumbers
	opGroups
	opMap
)

// target is what a call needs to know of the type that it is given.
type target struct {
	plan            *Plan // nil if protobuf-go decodes it
	mayBeIncomplete bool
}

var (
	plans, interpretedPlans plancache.Cache[target]
	// Each compiler is guarded by its cache, which compiles one type at a time.
	fastest     = compiler{done: map[reflect.Type]*Plan{}, kinds: map[reflect.Type]*slab.Kind{}, generated: true}
	interpreted = compiler{done: map[reflect.Type]*Plan{}, kinds: map[reflect.Type]*slab.Kind{}}
)

func compileTarget(t reflect.Type) target      { return fastest.target(t) }
func compileInterpreted(t reflect.Type) target { return interpreted.target(t) }

type compiler struct {
	done      map[reflect.Type]*Plan
	kinds     map[reflect.Type]*slab.Kind
	generated bool
}

func (c *compiler) target(t reflect.Type) target {
	if t.Kind() == reflect.Pointer {
		pl := c.compile(t.Elem())
		if !pl.foreign && !pl.reachesLazyCheck(map[*Plan]bool{}) {
			return target{pl, layout.MayBeIncomplete(pl.desc)}
		}
	}
	return target{}
}

// reachesLazyCheck reports whether pl can hold lazy fields that can hold required ones.
func (pl *Plan) reachesLazyCheck(seen map[*Plan]bool) bool {
	if pl == nil || seen[pl] {
		return false
	}
	seen[pl] = true
	return pl.lazyCheck || slices.ContainsFunc(pl.fields, func(f Field) bool { return f.child.reachesLazyCheck(seen) })
}

// kindOf returns the slabs of t. Types that the collector sees alike could share
// them, but an arena must never reuse memory as another type.
func (c *compiler) kindOf(t reflect.Type) *slab.Kind {
	if c.kinds[t] == nil {
		c.kinds[t] = slab.NewKind(t)
	}
	return c.kinds[t]
}

func (c *compiler) compile(t reflect.Type) *Plan {
	if pl := c.done[t]; pl != nil {
		return pl
	}
	pl := &Plan{decode: decodeForeign, foreign: true, kind: c.kindOf(t), size: int(t.Size()), ref: mem.RefTo(t)}
	c.done[t] = pl
	pl.allocate = layout.Allocator(t)
	pl.kind.AllocateWith(pl.allocate)
	if s := layout.Of(t); s != nil {
		c.fill(pl, s)
		code, _ := layout.Generated.Find(t)
		if decode, _ := code.Decode.(Func); decode != nil && c.generated {
			pl.decode = decode
		}
	} else if hasLazyFields(t) {
		m, ok := reflect.New(t).Interface().(protoreflect.ProtoMessage)
		pl.lazyCheck = ok && layout.MayBeIncomplete(m.ProtoReflect().Descriptor())
	}
	return pl
}

func hasLazyFields(t reflect.Type) (has bool) {
	if t.Kind() == reflect.Struct {
		_, has = t.FieldByName("XXX_lazyUnmarshalInfo")
	}
	return has
}

func (c *compiler) fill(pl *Plan, s *layout.Struct) {
	pl.decode, pl.foreign, pl.desc = interpret, false, s.Desc
	pl.unknown, pl.extensible, pl.required = s.Unknown, s.Extensions != 0, s.Required()
	pl.fields, pl.byHigher = make([]Field, len(s.Fields)), map[uint64]*Field{}
	for k := range s.Fields {
		f := &pl.fields[k]
		*f = c.field(&s.Fields[k])
		if number := int(f.tag >> 3); number < 32+4*len(s.Fields) {
			pl.byNumber = append(pl.byNumber, make([]*Field, max(0, number+1-len(pl.byNumber)))...)
			pl.byNumber[number] = f
		} else {
			pl.byHigher[f.tag>>3] = f
		}
	}
}

func (c *compiler) field(l *layout.Field) Field {
	f := Field{
		tag: l.Tag(), op: l.Kind, kind: l.Kind, storage: l.Storage,
		offset: l.Offset, tab: l.Tab, present: l.Present, desc: l.Desc,
	}
	// A run of unpacked numbers is made of their own tag, whatever the schema prefers.
	single := protowire.AppendTag(nil, l.Desc.Number(), l.Kind.WireType())
	if f.tagLen, f.repeat = len(single), 1; f.tagLen <= 2 {
		f.repeat, f.repeatMask = mem.Load16(mem.Data(append(single, 0)), 0), 1<<(8*f.tagLen)-1
	}
	if l.Storage == layout.Map {
		f.op, f.child = opMap, new(Plan)
		c.fill(f.child, layout.EntryOf(l))
		f.maps, f.mapsStrings = slab.NewMapKind(l.Type, mapaccess.To(l.Type)), l.Type == reflect.TypeFor[map[string]string]()
		return f
	}
	if l.Kind.IsMessage() {
		f.child = c.compile(l.Type.Elem())
	}
	switch l.Storage {
	case layout.Oneof:
		f.container, f.allocate = c.kindOf(l.Wrapper), l.Kind.WrapperAllocator()
		if f.placed = l.Kind != layout.Message; !f.placed {
			f.op = opOneofMessage
		}
	case layout.Pointer, layout.Flagged, layout.FlaggedPointer:
		f.placed = true
	case layout.List, layout.ListPointer:
		f.op, f.elemSize, f.container = listOp(l), int(l.Type.Size()), c.kindOf(l.Type)
		if l.Storage == layout.ListPointer {
			f.header = c.kindOf(reflect.SliceOf(l.Type))
		}
	}
	f.isFlat = f.op < layout.Message && l.Storage != layout.Oneof
	return f
}

func listOp(l *layout.Field) op {
	switch {
	case l.Desc.IsPacked():
		return opPacked
	case l.Kind.IsNumber():
		return opNumbers
	case l.Kind == layout.Message:
		return opMessages
	case l.Kind == layout.Group:
		return opGroups
	}
	return opStrings
}
