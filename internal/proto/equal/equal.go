// Package equal compares generated messages, by the rules of protobuf-go's proto.Equal.
package equal

import (
	"cmp"
	"reflect"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

// Equal is proto.Equal.
func Equal(x, y proto.Message) bool {
	if x == nil || y == nil {
		return x == nil && y == nil
	}
	xType, p := mem.Unpack(x)
	yType, q := mem.Unpack(y)
	found := plans.Quick(xType)
	if found == nil {
		found = plans.Get(x, compileRoot)
	}
	if xType != yType || *found == nil {
		layout.HandOver()
		return reference.Equal(x, y)
	}
	// Only here does a nil message differ from an empty one.
	if p == q || p == nil || q == nil {
		return p == q
	}
	if pl := *found; pl.generated != nil {
		return pl.generated(pl, p, q)
	}
	return (*found).interpret(mem.Pointer(&p), mem.Pointer(&q), 1)
}

// Same compares the messages at x and y. A nil one stands for an empty one.
func (pl *Plan) Same(x, y mem.Pointer) bool {
	if pl.generated != nil {
		return pl.generated(pl, x, y)
	}
	if pl.foreign {
		return pl.handOver(cmp.Or(x, pl.zero), cmp.Or(y, pl.zero))
	}
	return pl.Interpret(x, y)
}

// Interpret is [Plan.Same] without generated code, which leaves to it all that it has no fast path for.
func (pl *Plan) Interpret(x, y mem.Pointer) bool {
	return pl.interpret(mem.Pointer(&x), mem.Pointer(&y), 1)
}

// Member returns the address of the value of f, a member of a oneof in the message at p, or nil if it is not set.
func (f *Step) Member(p mem.Pointer) mem.Pointer { return layout.Member(p, f.offset, f.tab) }

// HasAnyMember reports whether the oneof of f is set in the message at p.
func (f *Step) HasAnyMember(p mem.Pointer) bool {
	return *mem.At[mem.Pointer](p, f.offset+mem.WordSize) != nil
}

// Same compares f, which is in no oneof and not of classPointer, in the messages at x and y.
func (f *Step) Same(x, y mem.Pointer) bool {
	a, b := mem.Add(x, f.offset), mem.Add(y, f.offset)
	switch f.class {
	case classList:
		return f.sameList((*mem.Slice)(a), (*mem.Slice)(b))
	case classListPointer:
		return f.sameList(listAt(a), listAt(b))
	case classStringMap, classMap:
		return f.sameMap(a, b)
	}
	set := f.present.Holds(x)
	return set == f.present.Holds(y) && (!set || f.sameValue(a, b))
}

// handOver has protobuf-go compare the messages at x and y, which are not nil.
func (pl *Plan) handOver(x, y mem.Pointer) bool {
	layout.HandOver()
	a, b := layout.AsMessage(pl.ref.Pointer(x)), layout.AsMessage(pl.ref.Pointer(y))
	if layout.IsGenerated(reflect.TypeOf(pl.ref.Pointer(x)).Elem()) {
		return reference.Equal(a, b)
	}
	// Below the top, protobuf-go does not ask a message to compare itself.
	return protoreflect.ValueOfMessage(a.ProtoReflect()).Equal(protoreflect.ValueOfMessage(b.ProtoReflect()))
}

// sameUnknown compares unknown fields, whose order counts only among those of one number.
func (pl *Plan) sameUnknown(a, b []byte) bool {
	if len(a) != len(b) || string(a) == string(b) {
		return len(a) == len(b)
	}
	alone := func(unknown []byte) mem.Pointer {
		p := reflect.New(pl.ref.Value(pl.zero).Type()).UnsafePointer()
		*mem.At[[]byte](p, pl.unknown) = unknown
		return p
	}
	return pl.handOver(alone(a), alone(b))
}

// sameNumbersAndUnknown compares the numbers of two messages one by one, and their unknown fields.
func (pl *Plan) sameNumbersAndUnknown(x, y mem.Pointer) bool {
	for k := range pl.numbers {
		f := &pl.numbers[k]
		if set := f.present.Holds(x); set != f.present.Holds(y) || set && !f.sameValue(mem.Add(x, f.offset), mem.Add(y, f.offset)) {
			return false
		}
	}
	return pl.sameUnknown(*mem.At[[]byte](x, pl.unknown), *mem.At[[]byte](y, pl.unknown))
}

// sameValue compares two single values of f.
func (f *Step) sameValue(a, b mem.Pointer) bool {
	switch f.value {
	case valueText:
		return *(*string)(a) == *(*string)(b)
	case valueStringPointer:
		return **(**string)(a) == **(**string)(b)
	case valueMessage:
		return f.child.Same(*(*mem.Pointer)(a), *(*mem.Pointer)(b))
	case valueBool:
		return *(*bool)(a) == *(*bool)(b)
	case valueBits32:
		return *(*uint32)(a) == *(*uint32)(b)
	case valueBits64:
		return *(*uint64)(a) == *(*uint64)(b)
	case valueFloat32:
		return SameFloat(float64(*(*float32)(a)), float64(*(*float32)(b)))
	}
	return SameFloat(*(*float64)(a), *(*float64)(b))
}

// SameFloat is ==, but takes any two NaNs as the same.
func SameFloat(a, b float64) bool { return a == b || a != a && b != b }
