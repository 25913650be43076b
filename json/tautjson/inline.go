package tautjson

// The compiler passes on the body of another package's method only if it has
// inlined it here. These are never called: they let generated code inline the kernels.
var (
	_ = func(e *Encoder, pl *EncodePlan, p Pointer, s string) {
		e.Room(e.Byte(e.Text4(e.Text8(e.Null(e.Bool(0, e.Enter())), s), s), 0))
		e.Pair(0, 0, 0)
		e.Leave()
		e.Omits(pl, 0, p)
		_, _, _, _ = e.Int(0, 0), e.Uint(0, 0), e.Float64(0, 0), e.Float32(0, 0)
		pl.Field(0).Elem().Encode(e, pl.At(p, 0), 0)
	}
	_ = func(d *Decoder, pl *DecodePlan, p Pointer, s string) {
		d.Leave(d.Blank(d.HopSpace(d.String(pl, p, d.Unexpected(pl, p, 0)))))
		_, _, _, _ = d.Byte(0), d.Enter(0, 0), d.Is4(0, s), d.Is8(0, s)
		_, _, _ = d.IsNil(p, 0), d.IsEmptyList(0), d.IsKeyNext(0) && d.IsGap(0, d.Gap())
		_, _ = d.Uint(0)
		_, _ = d.Float(0)
		if list := d.Slab(pl); pl.Builds(p) && !list.Full() {
			pl.Field(0).Elem().Decode(d, pl.At(list.Take(), 0), 0)
			list.New()
		}
	}
)
