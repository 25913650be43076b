package tautjson

// The compiler passes on the body of another package's method only if it has
// inlined it here. This is never called: it lets generated code inline the kernels.
var _ = func(e *Encoder, pl *EncodePlan, p Pointer, s string) {
	e.Room(e.Byte(e.Text4(e.Text8(e.Null(e.Bool(0, e.Enter())), s), s), 0))
	e.Pair(0, 0, 0)
	e.Leave()
	e.Omits(pl, 0, p)
	_, _, _, _ = e.Int(0, 0), e.Uint(0, 0), e.Float64(0, 0), e.Float32(0, 0)
	pl.Field(0).Elem().Encode(e, p, 0)
}
