// Package keysort puts map keys in order. Keys come out of a map at random, so a
// comparison sort would mispredict every other branch. This one sorts words that
// hold a few bytes of each key above its index, and does not branch on them.
package keysort

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/taut/taut/internal/kernel/mem"
)

// Order fills order with the indexes of keys, in the order of the keys. order and
// spare must be as long as keys.
func Order(keys []string, order, spare []uint64) {
	for i := range order {
		order[i] = uint64(i)
	}
	if len(keys) > 1 {
		sortFrom(keys, 0, order, spare)
	}
}

// sortFrom sorts indexes of keys that agree in their first skip bytes.
func sortFrom(keys []string, skip int, order, spare []uint64) {
	const maxSkip = 256 // bounds the recursion
	indexBytes := (bits.Len(uint(len(keys)-1)) + 7) / 8
	indexMask := uint64(1)<<(8*indexBytes) - 1
	longest := 0
	for i, index := range order {
		key := keys[index]
		longest = max(longest, len(key))
		order[i] = leadingBytes(key[min(skip, len(key)):])&^indexMask | index
	}
	sortWords(order, spare)
	skip += 8 - indexBytes
	for start := 0; start < len(order); {
		lead, end := order[start]&^indexMask, start+1
		order[start] &= indexMask
		for ; end < len(order) && order[end]&^indexMask == lead; end++ {
			order[end] &= indexMask
		}
		switch tied := order[start:end]; {
		case len(tied) == 1:
		case skip < min(longest, maxSkip):
			sortFrom(keys, skip, tied, spare[start:end])
		default:
			slices.SortFunc(tied, func(a, b uint64) int { return strings.Compare(keys[a], keys[b]) })
		}
		start = end
	}
}

// leadingBytes returns the first eight bytes of s as a big-endian word, filled with zeros.
func leadingBytes(s string) uint64 {
	p, n := mem.StringData(s), len(s)
	var w uint64
	switch {
	case n >= 8:
		w = mem.Load64(p, 0)
	case n >= 4:
		w = uint64(mem.Load32(p, 0)) | uint64(mem.Load32(p, n-4))<<(8*(n-4)&63)
	case n > 0:
		w = uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)&63) | uint64(s[n-1])<<(8*(n-1)&63)
	}
	return bits.ReverseBytes64(w)
}

func less(a, b uint64) int {
	if a < b {
		return 1
	}
	return 0
}

// sortWords sorts distinct words, and overwrites spare.
func sortWords(words, spare []uint64) {
	copy(spare, words)
	sortInto(words, spare)
}

// sortInto sorts dst, given a copy of it in src that it may overwrite.
func sortInto(dst, src []uint64) {
	const maxRanked = 8
	n := len(dst)
	src = src[:n]
	if n <= maxRanked {
		for _, w := range src {
			rank := 0
			for _, other := range src {
				rank += less(other, w)
			}
			dst[rank] = w
		}
		return
	}
	half := n / 2
	sortInto(src[:half], dst[:half])
	sortInto(src[half:], dst[half:])

	// Merging from both ends gives two chains of work, and in half steps neither
	// can run out of a half.
	left, right, leftEnd, rightEnd := 0, half, half-1, n-1
	for i := range half {
		a, b := src[left], src[right]
		dst[i] = min(a, b)
		left += less(a, b)
		right += 1 - less(a, b)
		a, b = src[leftEnd], src[rightEnd]
		dst[n-1-i] = max(a, b)
		leftEnd -= 1 - less(a, b)
		rightEnd -= less(a, b)
	}
	if n%2 == 1 {
		if left > leftEnd {
			left = right
		}
		dst[half] = src[left]
	}
}
