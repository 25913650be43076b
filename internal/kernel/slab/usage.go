package slab

// usage sizes blocks by how much recent calls have put in them for each byte of input.
// Room that is left over in blocks would be much of a small message's garbage.
type usage struct {
	rate int // the running mean, in bytes for rateScale bytes of input
	// Of this call:
	input  int // how much was left at the first block; 0 before that
	filled int // in the blocks before the current one
}

const (
	rateScale = 256
	// minRate gives a large input whole blocks from the start.
	minRate = rateScale / 64
	// minCounted is the input below which there is too little to save.
	minCounted = 48
	// These keep the products within 32 bits.
	maxRate, maxCounted = 4 * rateScale, 1 << 20
)

// expected returns how many bytes that much input is likely to take.
func (u *usage) expected(input int) int {
	return min(input, maxCounted) * max(u.rate, minRate) / rateScale
}

// nextBlock returns the size of the block after one that has filled bytes. It holds least.
func (u *usage) nextBlock(filled, least, inputLeft int) int {
	if u.filled = min(u.filled+filled, maxCounted); u.input == 0 {
		u.input, u.filled = max(inputLeft, 1), 0
	}
	size := u.expected(u.input) - u.filled
	size = max(size, -size, u.filled/2) // the further the guess was off, the faster blocks grow
	const step = 16                     // of the runtime's small sizes
	return min(max(size+size/16+step/2, least)+step-1, BlockSize) &^ (step - 1)
}

// finish ends a call whose last block has filled bytes.
func (u *usage) finish(filled int) {
	if u.input >= minCounted {
		rate := uint32(u.filled+filled) * rateScale / uint32(min(u.input, maxCounted))
		u.rate += (min(int(rate), maxRate) - u.rate) >> 2
	}
	u.input = 0
}
