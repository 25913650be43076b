package plan

// AnyBudget bounds the work on Any within Any, where each level goes over all that it holds
// again. It is how many bytes may still be gone over.
type AnyBudget int64

const (
	// AnyLevels is how many levels the budget pays for, whatever their size.
	AnyLevels = 32
	// FreeAnyBytes is the budget that a call starts with, which lets small values nest deeper.
	FreeAnyBytes AnyBudget = 32 << 20
	// AnyTooDeep is what is wrong when the budget is spent.
	AnyTooDeep = "exceeded max recursion depth: google.protobuf.Any is nested too deeply for its size"
)

// Grant adds the share of size bytes of input.
func (b *AnyBudget) Grant(size int) { *b += AnyLevels * AnyBudget(size) }

// Spend pays for an Any of size bytes, and reports whether it could.
func (b *AnyBudget) Spend(size int) bool {
	*b -= AnyBudget(size)
	return *b >= 0
}
