package layout

import (
	"reflect"

	"github.com/taut/taut/internal/kernel/mem"
)

// Allocator returns the fastest function that makes an empty t.
func Allocator(t reflect.Type) func() mem.Pointer {
	if code, ok := Generated.Find(t); ok {
		return code.New
	}
	return func() mem.Pointer { return reflect.New(t).UnsafePointer() }
}

// WrapperAllocator returns the function that makes the wrapper for a member of a oneof.
// The collector cannot tell a wrapper from its only field.
func (k Kind) WrapperAllocator() func() mem.Pointer {
	switch {
	case k.IsString():
		return func() mem.Pointer { return mem.Pointer(new(string)) }
	case k.IsMessage():
		return func() mem.Pointer { return mem.Pointer(new(mem.Pointer)) }
	case k == Bytes:
		return func() mem.Pointer { return mem.Pointer(new([]byte)) }
	}
	return func() mem.Pointer { return mem.Pointer(new(uint64)) }
}
