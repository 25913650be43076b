package tautimpl

// The compiler passes on the body of another package's method only if it has
// inlined it here. This is never called: it lets generated code inline these kernels.
var _ = func(e *Encoder, ep *EncodePlan, d *Decoder, dp *DecodePlan, qp *EqualPlan, cp *ClonePlan, b *Blocks, p Pointer) {
	e.Reserve(e.Tag(e.Bool(e.Fixed32(e.Fixed64(e.Small(0, 0, 0), 0), 0), true), 0))
	_, _ = e.IsShort(0, ""), e.IsSmall(0, 0)
	_, _, _, _ = ep.Field(0).Member(p), ep.Child(0), dp.Field(0), d.Peek(0, 0)
	ep.Size(p, false)
	_ = d.Cut(d.QuickText(0), d.QuickRawText(0))
	_, _ = d.Fixed32(0)
	_, _ = d.Fixed64(0)
	_, _, _ = d.StringCells().New(), d.NumberCells(), d.Rest(dp, p, 0, 0)
	d.BoolCells()
	_, _, _ = qp.Field(0).Member(p), qp.Field(0).HasAnyMember(p), qp.Child(0)
	cp.Field(0).Choose(cp.Field(0).Member(p), b.Take(0))
	cp.Child(0)
}
