package decode

import "github.com/taut/taut/internal/hessian/plan"

// References, and methods that try several types, make the decoder read input again. These
// limits keep the time and memory for that in proportion to the input.

// The work that may be done again, in bytes of input.
const (
	maxExpansion  = 64
	freeExpansion = 1 << 20
)

// A call of a method costs as much as hundreds of bytes, so those that are made again have a count of their own.
const (
	maxRecallsPerByte = 16
	freeRecalls       = 1 << 10
)

// bytesPerCost is how much memory counts as one byte of input, and entryCost is the cost of an entry in a map.
const (
	bytesPerCost = 4
	entryCost    = 16
)

// memoryCost returns the cost of allocating n values of pl.
func memoryCost(pl *plan.Plan, n int) int64 { return int64(n) * int64(max(pl.Size/bytesPerCost, 1)) }

// nameCost returns the cost of one more use of a name. An object of one byte can repeat its
// class's, so a name is free only up to a length that Java's do not reach.
func nameCost(name string) int64 {
	const freeLength = 256
	return int64(max(len(name)-freeLength, 0))
}

// charge counts bytes of input that are used once more, and reports whether they
// are within the limit. That bounds decoding, and encoding the result.
func (d *Decoder) charge(i int, bytes int64) bool {
	if d.spent += max(bytes, 0); d.spent <= maxExpansion*int64(len(d.in))+freeExpansion {
		return true
	}
	d.malformed(i, "references, retries and repeated names make the input more than %d times larger", maxExpansion)
	return false
}

// lend charges for a shared list or map of n items that goes to a user's method, which may copy it.
func (d *Decoder) lend(i, n int) bool { return d.methods == 0 || d.charge(i, int64(n)) }

// recall counts a call of a method in a replay, and reports whether that is within the limit.
func (d *Decoder) recall(i int) bool {
	if d.recalls++; d.recalls <= maxRecallsPerByte*int64(len(d.in))+freeRecalls {
		return true
	}
	d.malformed(i, "references and retries call UnmarshalHessian more than %d times for each byte", maxRecallsPerByte)
	return false
}
