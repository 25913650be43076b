package wire

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// SwapOnBigEndian turns numbers of the given size from the wire's byte order to the machine's, or back.
func SwapOnBigEndian(numbers []byte, size int) {
	if cpu.IsBigEndian {
		for number := range slices.Chunk(numbers, size) {
			slices.Reverse(number)
		}
	}
}
