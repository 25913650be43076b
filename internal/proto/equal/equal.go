// Package equal compares generated messages, by the rules of protobuf-go's proto.Equal.
package equal

import (
	"reflect"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
)

// Equal is proto.Equal.
func Equal(x, y proto.Message) bool {
	xType, p := mem.Unpack(x)
	yType, q := mem.Unpack(y)
	if xType == yType && xType != nil {
		if pl := *plans.Get(x, compileRoot); pl != nil {
			// Only here does a nil message differ from an empty one.
			return p == q || p != nil && q != nil && pl.equal(p, q)
		}
	}
	layout.HandOver()
	return reference.Equal(x, y)
}

// equal compares the messages at x and y. A nil one stands for an empty one.
func (pl *plan) equal(x, y mem.Pointer) bool {
	if x == nil {
		x = pl.zero
	}
	if y == nil {
		y = pl.zero
	}
	if pl.foreign {
		return pl.handOver(x, y)
	}
	var differing uint64
	for _, w := range pl.words {
		differing |= (mem.Load64(x, w.Offset) ^ mem.Load64(y, w.Offset)) & w.Mask
	}
	if differing != 0 && !pl.sameNumbers(x, y) {
		return false
	}
	for _, offset := range pl.texts {
		if *mem.At[string](x, offset) != *mem.At[string](y, offset) { // a slice starts as a string does
			return false
		}
	}
	for k := range pl.steps {
		f := &pl.steps[k]
		inX, inY := f.present.Holds(x), f.present.Holds(y)
		if !inX && !inY {
			continue
		}
		a, b := mem.Add(x, f.offset), mem.Add(y, f.offset)
		var same bool
		switch f.op {
		case opMessage:
			same = inX == inY && f.child.equal(*(*mem.Pointer)(a), *(*mem.Pointer)(b))
		case opText:
			same = inX == inY && *(*string)(a) == *(*string)(b)
		case opPointer:
			same = inX == inY && f.sameValue(*(*mem.Pointer)(a), *(*mem.Pointer)(b))
		case opOneof:
			same = f.sameMember(*(*any)(a), *(*any)(b))
		case opList:
			same = f.sameList((*mem.Slice)(a), (*mem.Slice)(b))
		case opListPointer:
			same = f.sameList(listAt(a), listAt(b))
		case opStringMap, opMap:
			same = f.sameMap(a, b)
		case opExtensions:
			if layout.HasExtensions(x, f.offset) || layout.HasExtensions(y, f.offset) {
				return pl.handOver(x, y)
			}
			same = true
		}
		if !same {
			return false
		}
	}
	a, b := *mem.At[[]byte](x, pl.unknown), *mem.At[[]byte](y, pl.unknown)
	return len(a)|len(b) == 0 || pl.sameUnknown(a, b)
}

// handOver has protobuf-go compare the messages at x and y, which are not nil.
func (pl *plan) handOver(x, y mem.Pointer) bool {
	layout.HandOver()
	a, b := layout.AsMessage(pl.ref.Pointer(x)), layout.AsMessage(pl.ref.Pointer(y))
	if layout.IsGenerated(reflect.TypeOf(pl.ref.Pointer(x)).Elem()) {
		return reference.Equal(a, b)
	}
	// Below the top, protobuf-go does not ask a message to compare itself.
	return protoreflect.ValueOfMessage(a.ProtoReflect()).Equal(protoreflect.ValueOfMessage(b.ProtoReflect()))
}

// sameUnknown compares unknown fields, whose order counts only among those of one number.
func (pl *plan) sameUnknown(a, b []byte) bool {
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

// sameNumbers compares the numbers of two messages one by one.
func (pl *plan) sameNumbers(x, y mem.Pointer) bool {
	for k := range pl.numbers {
		f := &pl.numbers[k]
		if set := f.present.Holds(x); set != f.present.Holds(y) || set && !f.sameValue(mem.Add(x, f.offset), mem.Add(y, f.offset)) {
			return false
		}
	}
	return true
}

// sameValue compares two single values of f.
func (f *step) sameValue(a, b mem.Pointer) bool {
	switch f.value {
	case opText:
		return *(*string)(a) == *(*string)(b)
	case opMessage:
		return f.child.equal(*(*mem.Pointer)(a), *(*mem.Pointer)(b))
	case opBool:
		return *(*bool)(a) == *(*bool)(b)
	case opBits32:
		return *(*uint32)(a) == *(*uint32)(b)
	case opBits64:
		return *(*uint64)(a) == *(*uint64)(b)
	case opFloat32:
		return sameFloat(*(*float32)(a), *(*float32)(b))
	}
	return sameFloat(*(*float64)(a), *(*float64)(b))
}

// sameFloat is ==, but takes any two NaNs as the same.
func sameFloat[T float32 | float64](a, b T) bool { return a == b || a != a && b != b }

// sameMember compares two values of the oneof f. One with a nil wrapper is not set.
func (f *step) sameMember(x, y any) bool {
	xTab, a := mem.Unpack(x)
	yTab, b := mem.Unpack(y)
	if xTab == yTab && a != nil && b != nil {
		for k := range f.members {
			if f.members[k].tab == xTab {
				return f.members[k].sameValue(a, b)
			}
		}
	}
	return a == nil && b == nil
}
