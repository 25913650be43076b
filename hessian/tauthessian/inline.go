package tauthessian

// The compiler passes on the body of another package's method only if it has
// inlined it here. This is never called: it lets generated code inline these kernels.
var _ = func(e *Encoder, pl *Plan, d *Decoder, r *Run, p Pointer) {
	e.Reserve(e.Date(e.Double(e.Long(e.Int(e.Bool(0, true), 0), 0), 0), p), 0)
	_, _ = e.IsWords(""), e.Word(e.Copied(0, ""), "", 0)
	e.Field(e.Slice(e.Pointer(e.Map(0, pl, 0, p), pl, 0, p), pl, 0, p), pl, 0, p)
	_ = d.Has(0, Bool) || d.HasInteger(0) || d.HasObject(0) || d.HasShortText(0) || d.IsASCII(0)
	_, _ = d.Number(0)
	_, _ = d.Bool(0)
	_, _ = d.Cut(0)
	d.Double(d.Field(r, 0, p, d.Object(r, 0, p, d.List(r, 0, p, d.Map(r, 0, p, 0)))), 0)
}
