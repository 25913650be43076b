package scan

import (
	"bytes"
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// Key is fixed text, such as a name with its quotes and colon, that is compared in whole words.
type Key struct {
	// words holds the text under mask, and matches nothing if the text does not fit.
	words, mask [keyWords]uint64
	// Len is the length of the text.
	Len int
}

const keyWords = 5

// NoKey matches nothing, since no masked text equals its first word.
var NoKey = Key{words: [keyWords]uint64{1}}

// NewKey returns the Key for text, or [NoKey] if that is too long.
func NewKey(text string) Key {
	if len(text) > 8*keyWords {
		return NoKey
	}
	key := Key{Len: len(text)}
	var padded, mask [8 * keyWords]byte
	copy(mask[:], bytes.Repeat([]byte{0xFF}, copy(padded[:], text)))
	for k := range keyWords {
		key.words[k], key.mask[k] = mem.Load64(mem.Pointer(&padded), 8*k), mem.Load64(mem.Pointer(&mask), 8*k)
	}
	return key
}

// NewCaselessKey is [NewKey] for a Key that matches its ASCII letters in either case.
func NewCaselessKey(text string) Key {
	key := NewKey(text)
	for i := range key.Len {
		if text[i]|0x20-'a' <= 'z'-'a' {
			caseBit := uint64(0x20) << (i % 8 * 8)
			key.words[i/8] &^= caseBit
			key.mask[i/8] &^= caseBit
		}
	}
	return key
}

// HeadIs reports whether the text at p starts as the key does.
func (k *Key) HeadIs(p mem.Pointer) bool {
	return mem.Load64(p, 0)&k.mask[0] == k.words[0] && mem.Load64(p, 8)&k.mask[1] == k.words[1]
}

// TailIs reports whether the text at p, which starts as the key does, is that key.
func (k *Key) TailIs(p mem.Pointer) bool {
	return k.Len <= 16 ||
		mem.Load64(p, 16)&k.mask[2] == k.words[2] && mem.Load64(p, 24)&k.mask[3] == k.words[3] && mem.Load64(p, 32)&k.mask[4] == k.words[4]
}

// KeyHash hashes the n bytes at p, and ignores the case of ASCII. It reads at least 8 bytes.
func KeyHash(p mem.Pointer, n int) uint64 {
	const caseBits = 0x2020202020202020
	short := (max(8-n, 0) * 8) & 63 // for an empty key too, any hash will do
	first, last := mem.Load64(p, 0)|caseBits, mem.Load64(p, max(n-8, 0))|caseBits
	return (first<<short + bits.RotateLeft64(last<<short, 29) + uint64(n)) * 0x9E3779B97F4A7C15
}
