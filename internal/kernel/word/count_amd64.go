//go:build !amd64.v3

package word

import "math/bits"

// TrailingZeros is bits.TrailingZeros64. Below GOAMD64=v3 the compiler turns that
// into BSF, which is microcoded on AMD processors.
func TrailingZeros(w uint64) int { return bits.OnesCount64(^w & (w - 1)) }
