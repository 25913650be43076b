package compare

import (
	"reflect"

	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/switchover"
)

// maxIndirections ends the search of a target that points to itself.
const maxIndirections = 8

// twinOf returns a new target that is like the pointer target, if that holds no data:
// it leads, perhaps through more pointers, to a zero value, an empty map or a slice with no room.
func twinOf(target reflect.Value, indirections int) (twin reflect.Value, skip switchover.Skip) {
	t, held := target.Type(), target.Elem()
	if decoders.of(t).own {
		return twin, switchover.OwnMarshaler
	}
	twin = reflect.New(t.Elem()).Convert(t)
	if mem.IsZero(target.UnsafePointer(), int(t.Elem().Size())) {
		return twin, switchover.NoSkip
	}
	if held.Kind() == reflect.Interface && held.Elem().Kind() == reflect.Pointer {
		held = held.Elem()
	}
	switch kind := held.Kind(); {
	case kind == reflect.Pointer && !held.IsNil() && indirections < maxIndirections:
		if held, skip = twinOf(held, indirections+1); skip == switchover.NoSkip {
			twin.Elem().Set(held)
		}
	case kind == reflect.Map && held.Len() == 0:
		twin.Elem().Set(reflect.MakeMap(held.Type()))
	case kind == reflect.Slice && held.Cap() == 0:
		twin.Elem().Set(reflect.MakeSlice(held.Type(), 0, 0))
	default:
		skip = switchover.FilledTarget
	}
	return twin, skip
}
