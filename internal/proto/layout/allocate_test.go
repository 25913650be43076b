package layout

import (
	"reflect"
	"runtime"
	"strconv"
	"testing"
	"weak"

	"github.com/taut/taut/internal/kernel/mem"
)

// messageWith returns a struct in the form of a message, with fields of the given types.
func messageWith(types []reflect.Type) reflect.Type {
	all := append(append([]reflect.Type{reflect.TypeFor[*[4]int]()}, types...), reflect.TypeFor[[]byte](), reflect.TypeFor[int32]())
	fields := make([]reflect.StructField, len(all))
	for k, t := range all {
		fields[k] = reflect.StructField{Name: "F" + strconv.Itoa(k), Type: t}
	}
	return reflect.StructOf(fields)
}

// The collector must follow each pointer of a new message, and no number.
func TestAllocatorKeepsThePointersOfItsType(t *testing.T) {
	choices := []reflect.Type{reflect.TypeFor[uintptr](), reflect.TypeFor[*[4]int](), reflect.TypeFor[any]()}
	var messages []reflect.Value
	follows := map[weak.Pointer[[4]int]]bool{}
	var visit func(types []reflect.Type)
	visit = func(types []reflect.Type) {
		typ := messageWith(types)
		m := mem.RefTo(typ).Value(Allocator(typ)())
		messages = append(messages, m)
		for k := range len(types) + 1 {
			target := new([4]int)
			isNumber := m.Field(k).Kind() == reflect.Uintptr
			if follows[weak.Make(target)] = !isNumber; isNumber {
				m.Field(k).SetUint(uint64(reflect.ValueOf(target).Pointer()))
			} else {
				m.Field(k).Set(reflect.ValueOf(target))
			}
		}
		for _, next := range choices {
			if len(types) < 5 {
				visit(append(types[:len(types):len(types)], next))
			}
		}
	}
	visit(nil)
	runtime.GC()
	for target, want := range follows {
		if got := target.Value() != nil; got != want {
			t.Fatalf("a target is alive: %t, want %t", got, want)
		}
	}
	runtime.KeepAlive(messages)
}
