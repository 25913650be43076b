package tauthessian

// The compiler passes on the body of another package's method only if it has
// inlined it here. This is never called: it lets generated code inline these kernels.
var _ = func(e *Encoder, pl *Plan, p Pointer) {
	e.Reserve(e.Date(e.Double(e.Long(e.Int(e.Bool(0, true), 0), 0), 0), p), 0)
	_, _ = e.IsWords(""), e.Word(e.Copied(0, ""), "", 0)
	e.Field(e.Slice(e.Pointer(e.Map(0, pl, 0, p), pl, 0, p), pl, 0, p), pl, 0, p)
}
