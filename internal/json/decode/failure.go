package decode

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
)

// failure is the error that a call will return. Nothing tracks the path while all
// goes well: report works it out from the error's place in the input.
type failure struct {
	err error
	at  int // index of the value that the error belongs to
	// relative marks an UnmarshalTypeError whose Offset is an index in the text,
	// and whose Field starts from the value at at.
	relative bool
	// blamesSlot marks an UnmarshalTypeError whose Type is that of the field or
	// element, with any pointers.
	blamesSlot bool
	// detours are the interfaces on the path that held a pointer, innermost first.
	detours []detour
}

type detour struct {
	at   int
	plan *plan
}

// save records f unless there is an earlier failure.
func (d *Decoder) save(f failure) {
	if d.failure.err == nil {
		d.failure = f
	}
}

// report completes and returns the failure. Offsets count from origin.
func (d *Decoder) report(root *plan, origin int) error {
	f := d.failure
	d.failure = failure{}
	err, ok := f.err.(*json.UnmarshalTypeError) //nolint:errorlint // encoding/json does not unwrap either
	if !ok || err == nil {
		return f.err
	}
	if f.relative {
		err.Offset -= int64(origin)
	} else if dialect.PathFromInput {
		return err
	}
	path := d.PathTo(d.start, f.at)
	var owner string
	var names []string
	if dialect.PathFromInput {
		owner, names = root.elem.typ.Name(), inputNames(path)
	} else {
		var slot *plan
		if owner, names, slot = f.declaredNames(root, d.start, path); f.blamesSlot {
			err.Type = slot.typ
		}
	}
	// With PathFromInput, the Field of a relative error has a dot before each name.
	if dialect.PathFromInput && err.Field != "" {
		names = append(names, err.Field[1:])
	} else if err.Field != "" && len(names) > 0 {
		names = append(names, err.Field)
	}
	if len(names) > 0 {
		err.Struct, err.Field = owner, strings.Join(names, ".")
	}
	return err
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

func inputNames(path []scan.Step) (names []string) {
	for _, step := range path {
		if step.InObject {
			names = append(names, pointerEscaper.Replace(step.Key))
		} else {
			names = append(names, strconv.Itoa(step.Index))
		}
	}
	return names
}

// declaredNames follows path from the value of pl at index at. It returns the
// name of the last struct on the way, those of the fields, and the plan at the end.
func (f *failure) declaredNames(pl *plan, at int, path []scan.Step) (owner string, names []string, slot *plan) {
	for _, step := range path {
		if i := slices.IndexFunc(f.detours, func(d detour) bool { return d.at == at }); i >= 0 {
			pl = f.detours[i].plan
		}
		for pl.isPointer() {
			pl = pl.elem
		}
		at = step.Value
		switch {
		case pl.object.fields != nil:
			field := pl.object.find([]byte(step.Key))
			for _, embedded := range field.source.Path[:len(field.source.Path)-1] {
				names = append(names, embedded.Name)
			}
			owner, names = pl.typ.Name(), append(names, field.source.Name)
			pl = field.plan
		case pl.elem != nil:
			pl = pl.elem
		default: // the rest is inside an any
			return owner, names, pl
		}
	}
	return owner, names, pl
}
