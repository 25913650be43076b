//go:build !amd64 || amd64.v3

package word

import "math/bits"

// TrailingZeros is bits.TrailingZeros64.
func TrailingZeros(w uint64) int { return bits.TrailingZeros64(w) }
