package layout

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/kernel/mem"
)

// Allocator returns the fastest function that makes an empty t.
func Allocator(t reflect.Type) func() mem.Pointer {
	if code, ok := Generated.Find(t); ok {
		return code.New
	}
	// All that the collector knows of an object is its size, and which of its words are pointers.
	// So a small message can be made as any type that has the same, which takes a fifth less time than reflect.
	words := pointerWords(t)
	if fields := len(words) - len(pointerWords(reflect.TypeFor[standIn[struct{}]]())); fields >= 0 {
		if like, allocate := standInOf0(words[1 : 1+fields]); like.Size() == t.Size() && slices.Equal(pointerWords(like), words) {
			return allocate
		}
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

// pointerWords says for each word of t whether the collector follows it.
func pointerWords(t reflect.Type) []bool {
	words := make([]bool, (int(t.Size())+mem.WordSize-1)/mem.WordSize)
	var mark func(t reflect.Type, offset int)
	mark = func(t reflect.Type, offset int) {
		switch kind := t.Kind(); {
		case kind == reflect.Struct:
			for f := range t.Fields() {
				mark(f.Type, offset+int(f.Offset))
			}
		case kind == reflect.Array:
			for k := range t.Len() {
				mark(t.Elem(), offset+k*int(t.Elem().Size()))
			}
		case kind == reflect.Interface: // its first word never points to memory that is collected
			words[offset/mem.WordSize+1] = true
		case kind > reflect.Complex128:
			words[offset/mem.WordSize] = true
		}
	}
	mark(t, 0)
	return words
}

// standIn is laid out as protoc-gen-go's messages are.
type standIn[Fields any] struct {
	_ mem.Pointer
	_ Fields
	_ []byte
	_ int32
}

type oneMore[Fields, Word any] struct {
	_ Fields
	_ Word
}

// Each of these has that many words of fields, and adds the next of words. Go has no recursion over types.

func standInOf0(words []bool) (reflect.Type, func() mem.Pointer) {
	return choose[struct{}](words, standInOf1[uintptr], standInOf1[mem.Pointer])
}

func standInOf1[F any](words []bool) (reflect.Type, func() mem.Pointer) {
	return choose[F](words, standInOf2[oneMore[F, uintptr]], standInOf2[oneMore[F, mem.Pointer]])
}

func standInOf2[F any](words []bool) (reflect.Type, func() mem.Pointer) {
	return choose[F](words, standInOf3[oneMore[F, uintptr]], standInOf3[oneMore[F, mem.Pointer]])
}

func standInOf3[F any](words []bool) (reflect.Type, func() mem.Pointer) {
	return choose[F](words, standInWith[oneMore[F, uintptr]], standInWith[oneMore[F, mem.Pointer]])
}

func choose[F any](words []bool, number, pointer func([]bool) (reflect.Type, func() mem.Pointer)) (reflect.Type, func() mem.Pointer) {
	switch {
	case len(words) == 0:
		return standInWith[F](nil)
	case words[0]:
		return pointer(words[1:])
	}
	return number(words[1:])
}

func standInWith[F any]([]bool) (reflect.Type, func() mem.Pointer) {
	return reflect.TypeFor[standIn[F]](), func() mem.Pointer { return mem.Pointer(new(standIn[F])) }
}
