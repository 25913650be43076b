package flatmap

import (
	"hash/maphash"
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// hash is that of a key. Each use takes bits of its own.
type hash uint64

func (h hash) top(n uint) int { return int(h >> 1 >> (^n & 63)) }

// home returns the first of n buckets to try.
func (h hash) home(n int) int { return int(uint64(uint32(h)) * uint64(n) >> 32) }

// tag is never 0, which marks a free slot, nor 1, which bucket.match may take for 0.
func (h hash) tag() byte { return max(byte(h>>32), 2) }

func (h hash) passBit() uint32 { return 1 << (h >> 40 & 31) }

// hasher is the seeded hash function of one map. Keys of the usual lengths are hashed
// by parts that inline, since a call to maphash would halve the speed of [Map.Get].
type hasher struct {
	seed        maphash.Seed
	left, right uint64 // secrets, from the seed
	// spread mixes the result. Tests set it to 0, so that all keys collide.
	spread uint64
}

func newHasher() hasher {
	seed := maphash.MakeSeed()
	return hasher{seed, maphash.Comparable(seed, 0), maphash.Comparable(seed, 1), 0x9E3779B97F4A7C15}
}

// isUsual reports whether a key of n bytes can be read as words, and has a header of one byte.
func isUsual(n int) bool { return uint(n-4) < longKey-4 }

func (k *hasher) hash(key string) hash {
	p, n := mem.StringData(key), len(key)
	if !isUsual(n) {
		return hash(fold(maphash.String(k.seed, key), k.spread))
	}
	a, b := tail(p, n)
	return k.finish(a, b^k.body(p, n), n)
}

// tail returns two words that cover the last 16 of the n bytes at p, or all of 4 or more.
func tail(p mem.Pointer, n int) (a, b uint64) {
	if n < 8 {
		return uint64(mem.Load32(p, 0)), uint64(mem.Load32(p, n-4))
	}
	return mem.Load64(p, max(n-16, 0)), mem.Load64(p, n-8)
}

// body digests the bytes before the tail.
func (k *hasher) body(p mem.Pointer, n int) uint64 {
	digest := k.right
	for i := 16; i < n; i += 16 {
		digest = fold(mem.Load64(p, i-16)^k.left, mem.Load64(p, i-8)^digest)
	}
	return digest
}

func (k *hasher) finish(a, b uint64, n int) hash {
	return hash(fold(fold(a^k.left, b)^uint64(n), k.spread))
}

func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// sameBody reports whether the n bytes at p and q agree before their tails.
func sameBody(p, q mem.Pointer, n int) bool {
	for i := 16; i < n; i += 16 {
		if mem.Load64(p, i-16) != mem.Load64(q, i-16) || mem.Load64(p, i-8) != mem.Load64(q, i-8) {
			return false
		}
	}
	return true
}
