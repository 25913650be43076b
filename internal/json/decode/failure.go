package decode

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
)

// failure is the error that a call will return. Nothing tracks the path while all
// goes well: report works it out from the error's place in the input.
type failure struct {
	err error
	at  int // index of the value, or the key, that the error belongs to; in a strict call, of what is still unread
	// needsPath marks an UnmarshalTypeError that taut has made.
	needsPath bool
	// blamesSlot marks one whose Type is that of the field or element, with any pointers.
	blamesSlot bool
	// ofObject marks one whose path ends before the key at which it lies.
	ofObject bool
	// method is the user's method that returned err, if any.
	method method
	// detours are the interfaces on the path that held a pointer, innermost first.
	detours []detour
}

type detour struct {
	at   int
	plan *plan
}

// isFirstFault counts a fault, and reports whether it is the one to record.
func (d *Decoder) isFirstFault() bool {
	d.faults++
	return d.failure.err == nil
}

// abort ends decoding with f, which replaces any earlier failure.
func (d *Decoder) abort(f failure) int {
	if !d.check() {
		return scan.Bad
	}
	d.failure = f
	return stop
}

// report completes and returns the failure of a call on root.
func (d *Decoder) report(root *plan) error {
	f := d.failure
	d.failure = failure{}
	if dialect.PathFromInput && !f.needsPath {
		return d.passOn(f.err, f.method, root.elem.typ.Name())
	}
	// Even a user's error gets a path in v1.
	err, ok := f.err.(*json.UnmarshalTypeError) //nolint:errorlint // encoding/json does not unwrap either
	if !ok || err == nil {
		return f.err
	}
	var room [8]scan.Step
	path := d.AppendPath(room[:0], d.start, f.at)
	if f.ofObject {
		path = path[:len(path)-1]
	}
	names := make([]byte, 0, 128) // with a dot before each
	var owner string
	if dialect.PathFromInput {
		owner, names = root.elem.typ.Name(), inputNames(names, '.', path)
	} else {
		var slot *plan
		if owner, names, slot = declaredNames(names, f.detours, root, path); f.blamesSlot {
			err.Type = slot.typ
		}
	}
	if len(names) > 0 {
		if err.Field != "" {
			names = append(append(names, '.'), err.Field...)
		}
		err.Struct, err.Field = owner, string(names[1:])
	}
	return err
}

// inputNames appends the keys and indexes of path, each after lead and escaped as in a JSON Pointer.
func inputNames(names []byte, lead byte, path []scan.Step) []byte {
	for _, step := range path {
		if names = append(names, lead); !step.InObject {
			names = strconv.AppendInt(names, int64(step.Index), 10)
			continue
		}
		for _, c := range []byte(step.Key) {
			switch c {
			case '~':
				names = append(names, "~0"...)
			case '/':
				names = append(names, "~1"...)
			default:
				names = append(names, c)
			}
		}
	}
	return names
}

// declaredNames follows path from the root, whose plan is pl, and appends the names of the
// fields. It also returns the name of the last struct on the way, and the plan at the end.
func declaredNames(names []byte, detours []detour, pl *plan, path []scan.Step) (owner string, _ []byte, slot *plan) {
	for _, step := range path {
		if i := slices.IndexFunc(detours, func(d detour) bool { return d.at == step.Container }); i >= 0 {
			pl = detours[i].plan
		}
		for pl.isPointer() {
			pl = pl.elem
		}
		switch {
		case pl.object.fields != nil:
			field := pl.object.find(mem.BytesOf(step.Key))
			for _, embedded := range field.source.Path[:len(field.source.Path)-1] {
				names = append(append(names, '.'), embedded.Name...)
			}
			owner, names = pl.typ.Name(), append(append(names, '.'), field.name...)
			pl = field.plan
		case pl.elem != nil:
			pl = pl.elem
		default: // the rest is inside an any
			return owner, names, pl
		}
	}
	return owner, names, pl
}
