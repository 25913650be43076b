package clone

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
	"github.com/taut/taut/internal/kernel/slab"
	"github.com/taut/taut/internal/proto/layout"
)

// Func returns a copy of the message at p. A nil one stands for an empty one.
type Func = func(pl *Plan, blocks *slab.Blocks, p mem.Pointer) mem.Pointer

// Plan says how to copy one type of message.
type Plan struct {
	generated Func   // nil if the type has no generated code
	fields    []Step // for that code, in the order of layout.Schema

	// A new message gets its plain values without a test of whether they are set: words has
	// the numbers and presence bits, and strings the offsets of strings. rest has all else.
	words   []word
	strings []int
	rest    []Step
	// all has every field, in protobuf-go's order, for a message that may hold data.
	all []Step

	takesBlocks bool // some field may need slab.Blocks
	foreign     bool // protobuf-go copies it
	unknown     int  // an offset
	allocate    func() mem.Pointer
	ref         mem.Ref
}

// Field returns the plan's kth field, in the order of layout.Schema.
func (pl *Plan) Field(k int) *Step { return mem.Index(pl.fields, k) }

// Child returns the plan of the messages in the kth field.
func (pl *Plan) Child(k int) *Plan { return pl.Field(k).child }

// word names some bits of a machine word that holds no pointer.
type word struct {
	offset int
	mask   uintptr
}

// Step says how to copy one field.
type Step struct {
	present layout.Test
	offset  int
	op      op
	size    int   // of a number
	child   *Plan // of a message, or of a map's values

	tab      mem.Type           // of a member of a oneof
	allocate func() mem.Pointer // its wrapper
	members  []Step             // of a oneof; for a map, its key and its value
	maps     mapaccess.Access
}

type op uint8

const (
	opNumber  op = iota
	opFloat32    // this and the next are set unless zero
	opFloat64
	opString // the last that takes no memory from slab.Blocks
	opBytes
	opMessage
	opFlag // sets a presence bit
	opNumberPointer
	opStringPointer
	opOneof
	opNumbers
	opStrings
	opByteLists
	opMessages
	opMessagesPointer
	opStringMap
	opMap
	opExtensions
)

var (
	plans plancache.Cache[*Plan]
	// compiled is guarded by plans, which runs one compileRoot at a time.
	compiled = map[reflect.Type]*Plan{}
)

func compileRoot(t reflect.Type) *Plan { return layout.CompileRoot(t, compile) }

func compile(t reflect.Type) *Plan {
	if pl := compiled[t]; pl != nil {
		return pl
	}
	s := layout.Of(t)
	pl := &Plan{foreign: s == nil, allocate: layout.Allocator(t), ref: mem.RefTo(t)}
	compiled[t] = pl
	if s == nil {
		return pl
	}
	code, _ := layout.Generated.Find(t)
	pl.generated, _ = code.Clone.(Func)
	pl.unknown = s.Unknown
	if s.Extensions != 0 {
		pl.add(Step{present: s.WordAt(s.Extensions), offset: s.Extensions, op: opExtensions})
	}
	for k := range s.Fields {
		pl.addField(&s.Fields[k])
	}
	return pl
}

func (pl *Plan) add(f Step) { pl.all, pl.rest = append(pl.all, f), append(pl.rest, f) }

func (pl *Plan) addField(l *layout.Field) {
	f := stepOf(l)
	pl.fields = append(pl.fields, f)
	pl.takesBlocks = pl.takesBlocks || f.op > opString
	switch {
	case l.Storage == layout.Oneof:
		pl.all, pl.rest = withMember(pl.all, f), withMember(pl.rest, f)
	case f.op == opNumber:
		pl.all = append(pl.all, f)
		for k := range f.size {
			pl.addBits(f.offset+k, 0xFF)
		}
	case f.op == opString:
		pl.all, pl.strings = append(pl.all, f), append(pl.strings, f.offset)
	default:
		pl.add(f)
	}
	if l.Storage == layout.Flagged || l.Storage == layout.FlaggedPointer {
		pl.all = append(pl.all, Step{present: l.Present, op: opFlag})
		pl.addBits(l.Present.Bit())
	}
}

// addBits adds some bits of the byte at offset to the plan's words.
func (pl *Plan) addBits(offset int, bits byte) {
	start := offset &^ (mem.WordSize - 1)
	k := slices.IndexFunc(pl.words, func(w word) bool { return w.offset == start })
	if k < 0 {
		k, pl.words = len(pl.words), append(pl.words, word{offset: start})
	}
	*mem.At[byte](mem.Pointer(&pl.words[k].mask), offset-start) |= bits
}

// withMember adds f to the step of its oneof, which is the last if there is one yet.
func withMember(steps []Step, f Step) []Step {
	if len(steps) == 0 || steps[len(steps)-1].offset != f.offset {
		steps = append(steps, Step{present: f.present, offset: f.offset, op: opOneof})
	}
	oneof := &steps[len(steps)-1]
	oneof.members = append(oneof.members, f)
	return steps
}

func stepOf(l *layout.Field) Step {
	f := Step{present: l.Present, offset: l.Offset, tab: l.Tab, allocate: l.Kind.WrapperAllocator()}
	if l.Storage == layout.Map {
		entry := layout.EntryOf(l).Fields
		f.op, f.maps, f.members = opMap, mapaccess.To(l.Type), []Step{stepOf(&entry[0]), stepOf(&entry[1])}
		f.child = f.members[1].child
		if l.Type == reflect.TypeFor[map[string]string]() {
			f.op = opStringMap
		}
		return f
	}
	var ops map[layout.Storage]op // where that is not the op of a single value
	switch {
	case l.Kind.IsNumber():
		f.op, f.size, ops = opNumber, l.Kind.Size(), map[layout.Storage]op{layout.Pointer: opNumberPointer, layout.List: opNumbers}
		if l.IsFloat() {
			ops[layout.Implicit] = [...]op{4: opFloat32, 8: opFloat64}[f.size]
		}
	case l.Kind.IsString():
		f.op, ops = opString, map[layout.Storage]op{layout.Pointer: opStringPointer, layout.FlaggedPointer: opStringPointer, layout.List: opStrings}
	case l.Kind == layout.Bytes:
		f.op, ops = opBytes, map[layout.Storage]op{layout.List: opByteLists}
	default:
		f.op, f.child, ops = opMessage, compile(l.Type.Elem()), map[layout.Storage]op{layout.List: opMessages, layout.ListPointer: opMessagesPointer}
	}
	if op, ok := ops[l.Storage]; ok {
		f.op = op
	}
	return f
}
