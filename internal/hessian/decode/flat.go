package decode

import (
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/slab"
)

// flat decodes a small message that is one object of scalars, of a known class, into the flat struct at p.
// That needs no tables, and so no pooled state. If it reports false, a Decoder must start again.
func (in input) flat(pl *plan.Plan, p mem.Pointer) bool {
	if len(in) <= minStart || len(in) > slab.BlockSize || in[0] != 'C' || !in.has(1, wire.String) {
		return false
	}
	length, nameAt := in.textHead(1)
	class, _ := in.findKnown(0, nameAt, length)
	if class == nil || len(class.raw) == len(in) || in[len(class.raw)] != wire.ShortObject {
		return false
	}
	b := class.bindingTo(pl)
	if !b.isFlat {
		return false
	}
	if !mem.IsZero(p, pl.Size) {
		pl.Zero(p)
	}
	var w slab.Window
	for n, i := 0, len(class.raw)+1; ; n++ {
		switch n, i = in.plainFields(&w, b.steps, n, p, i); {
		case n == len(b.steps):
			return i == len(in)
		case in.has(i, wire.Null):
			i++
		case b.steps[n].kind != plan.String || !in.has(i, wire.String):
			return false
		default:
			if i = in.flatText(&w, mem.At[string](p, b.steps[n].offset), i); i < 0 {
				return false
			}
		}
	}
}

// flatText decodes the string at i, unless it needs conversion. The first one opens w, on all the rest.
func (in input) flatText(w *slab.Window, p *string, i int) int {
	units, from := in.textHead(i)
	end, left := wire.Plain(mem.Data(in), from, len(in), units)
	switch {
	case left > 0:
		return wire.Failed
	case end-from > slab.MaxShared:
		*p = string(in[from:end])
	case units > 0:
		if w.End == 0 {
			w.Open(in, from)
		}
		*p = w.Cut(from, end)
	}
	return end
}
