package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// message writes the message at p, which may be nil.
func (e *encoder) message(pl *plan.Message, p mem.Pointer, start int) int {
	if p == nil {
		p = pl.Zero
	}
	if pl.Form > plan.Empty {
		return e.known(pl, p, start)
	}
	var extensions []extension
	if layout.HasExtensions(p, pl.Layout.Extensions) {
		var ok bool
		if extensions, ok = extensionsOf(pl, p); !ok {
			return e.handOver(pl.At(p), start)
		}
	}
	if e.levels--; e.levels < 0 {
		return e.fail(fault.TooDeep)
	}
	if len(pl.Required) > 0 && pl.Required.Missing(p) {
		e.incomplete = true
	}

	n, present := start, pl.Present
	fields := pl.Fields[:len(present)]
	for k := 0; ; k++ {
		for k < len(present) && !present[k].Holds(p) && !e.fills {
			k++
		}
		if k >= len(present) {
			break
		}
		f := &fields[k]
		if e.fills && !f.Present.Holds(p) {
			n = e.unset(f, p, n)
			continue
		}
		v := mem.Add(p, f.Offset)
		switch f.Storage {
		case layout.Pointer, layout.FlaggedPointer:
			v = *(*mem.Pointer)(v)
		case layout.Oneof:
			k += f.Others
			if f, v = member(fields[k-f.Others:k+1], v); v == nil {
				continue
			}
		case layout.ListPointer:
			if v = *(*mem.Pointer)(v); (*mem.Slice)(v).Len == 0 {
				n = e.unset(f, p, n)
				continue
			}
		case layout.Map:
			if f.Map.Len(v) == 0 {
				n = e.unset(f, p, n)
				continue
			}
		}

		// This is put, which would not inline.
		if text := &f.Texts[e.spelling&1]; len(text.Whole) <= len(text.Head) && n <= e.Limit {
			mem.Copy32(mem.Add(e.Base, n), mem.Pointer(&text.Head))
			n += len(text.Whole)
		} else {
			n = e.Write(n, text.Whole)
		}
		switch {
		case f.Storage == layout.Map:
			n = e.entriesOf(f.Map, v, n)
		case f.Storage >= layout.List:
			n = e.list(f, (*mem.Slice)(v), n)
		case f.Kind == plan.String:
			n = e.quote(f, *(*string)(v), n)
		case f.Kind == plan.Nested:
			n = e.message(f.Child, *(*mem.Pointer)(v), n)
		default:
			n = e.value(f, v, n)
		}
		if n < 0 {
			e.err.InField(f.Desc)
			return failed
		}
	}
	if extensions != nil {
		if n = e.extensions(extensions, n); n < 0 {
			return failed
		}
	}
	e.levels++
	return e.Enclose(start, n, '{')
}

// member returns the one of a oneof's members that the interface at v holds, and its value, or nil.
func member(members []plan.Field, v mem.Pointer) (*plan.Field, mem.Pointer) {
	tab, wrapper := mem.Unpack(*(*any)(v))
	for k := range members {
		if members[k].Tab == tab {
			return &members[k], wrapper
		}
	}
	return nil, nil
}

// unset writes what the options ask for in place of a field that is not set.
func (e *encoder) unset(f *plan.Field, p mem.Pointer, n int) int {
	if !e.fills || f.Unset == "null" && !e.options.EmitUnpopulated || f.InOneof {
		return n
	}
	if n = e.put(n, &f.Texts[e.spelling]); f.Unset != "" {
		return e.Write(n, f.Unset)
	}
	return e.value(f, mem.Add(p, f.Offset), n)
}

func (e *encoder) list(f *plan.Field, slice *mem.Slice, start int) int {
	n := start
	for k := range slice.Len {
		e.Reserve(n, 0)
		mem.Store8(e.Base, n, ',')
		if v := mem.Add(slice.Data, k*f.Size); f.Kind == plan.Nested {
			n = e.message(f.Child, *(*mem.Pointer)(v), n+1)
		} else {
			n = e.value(f, v, n+1)
		}
		if n < 0 {
			e.err.InList(k)
			return failed
		}
	}
	return e.Enclose(start, n, '[')
}
