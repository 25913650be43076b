package decode

import (
	"bytes"
	"math/bits"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/mem"
)

// object is the part of a struct's plan that finds fields by their keys.
type object struct {
	// fields has one more element after its end, which matches no key.
	fields []field
	slot   int // the first of this struct's places in a Decoder's leaps

	// table is open-addressed by keyHash.
	table []*field
	shift uint
	// allASCII means that table finds every key of ASCII, whatever its case.
	allASCII bool
}

// field is one field of a struct's plan.
type field struct {
	// key holds, under mask, the words of "name": and matches nothing if they do not fit.
	key, mask [keyWords]uint64
	keyLen    int
	offset    int
	plan      *plan
	following *field
	op        op
	index     int

	name   []byte
	hops   []fields.Hop
	source fields.Field
}

const keyWords = 5

// noKey is a first word that no masked text equals.
const noKey = 1

func newField(source fields.Field) field {
	key := []byte(`"` + source.Name + `":`)
	f := field{keyLen: len(key), name: []byte(source.Name), source: source}
	if len(key) > 8*keyWords {
		f.key[0] = noKey
		return f
	}
	var text, mask [8 * keyWords]byte
	copy(mask[:], bytes.Repeat([]byte{0xFF}, copy(text[:], key)))
	for k := range keyWords {
		f.key[k], f.mask[k] = mem.Load64(mem.Pointer(&text), 8*k), mem.Load64(mem.Pointer(&mask), 8*k)
	}
	return f
}

// headIs reports whether the text at p starts as the field's key does.
func (f *field) headIs(p mem.Pointer) bool {
	return mem.Load64(p, 0)&f.mask[0] == f.key[0] && mem.Load64(p, 8)&f.mask[1] == f.key[1]
}

// tailIs reports whether the text at p, which starts as the field's key does, is that key.
func (f *field) tailIs(p mem.Pointer) bool {
	return f.keyLen <= 16 ||
		mem.Load64(p, 16)&f.mask[2] == f.key[2] && mem.Load64(p, 24)&f.mask[3] == f.key[3] && mem.Load64(p, 32)&f.mask[4] == f.key[4]
}

// keyHash hashes the n bytes at p, and ignores the case of ASCII. It reads at least 8 bytes.
func keyHash(p mem.Pointer, n int) uint64 {
	const caseBits = 0x2020202020202020
	short := (max(8-n, 0) * 8) & 63 // for an empty key too, any hash will do
	first, last := mem.Load64(p, 0)|caseBits, mem.Load64(p, max(n-8, 0))|caseBits
	return (first<<short + bits.RotateLeft64(last<<short, 29) + uint64(n)) * 0x9E3779B97F4A7C15
}

// isASCII reports whether the n bytes at p are. It reads in whole words.
func isASCII(p mem.Pointer, n int) bool {
	var all uint64
	for ; n >= 8; n -= 8 {
		all |= mem.Load64(p, n-8)
	}
	return (all|mem.Load64(p, 0)&(1<<(8*n&63)-1))&0x8080808080808080 == 0
}

// link builds the table, and the chain of fields in their declared order.
func (o *object) link() {
	size := bits.Len(uint(4*len(o.fields))) + 1
	o.table, o.shift, o.allASCII = make([]*field, 1<<size), uint(64-size), true
	all := append(o.fields, field{key: [keyWords]uint64{noKey}, index: len(o.fields)})
	o.fields = all[:len(o.fields)]
	for k := range o.fields {
		f := &all[k]
		f.index, f.following = k, &all[k+1]
		name := mem.Data(append(bytes.Clone(f.name), make([]byte, 8)...))
		o.allASCII = o.allASCII && isASCII(name, len(f.name))
		at := o.home(name, len(f.name))
		for o.table[at] != nil {
			at = (at + 1) & (len(o.table) - 1)
		}
		o.table[at] = f
	}
}

// at returns field k, which may be the one after the end.
func (o *object) at(k int) *field { return mem.Index(o.fields, k) }

// home returns the first place in the table to look for the n bytes at p.
func (o *object) home(p mem.Pointer, n int) int { return int(keyHash(p, n) >> (o.shift & 63)) }

// lookup returns the field for key, or nil. Eight bytes must be readable at key.
func (o *object) lookup(key []byte) (best *field) {
	for at := o.home(mem.Data(key), len(key)); o.table[at] != nil; at = (at + 1) & (len(o.table) - 1) {
		if f := o.table[at]; len(f.name) == len(key) {
			if bytes.Equal(f.name, key) {
				return f
			}
			best = betterFold(best, f, key)
		}
	}
	if o.allASCII && isASCII(mem.Data(key), len(key)) {
		return best
	}
	return o.find(key)
}

// find is lookup without the table. Case folding of Unicode can change a key's length.
func (o *object) find(key []byte) (best *field) {
	for k := range o.fields {
		f := &o.fields[k]
		if bytes.Equal(f.name, key) {
			return f
		}
		best = betterFold(best, f, key)
	}
	return best
}

// betterFold returns f if it matches key but for case, and beats best, an earlier field or nil.
func betterFold(best, f *field, key []byte) *field {
	if best != nil && (!dialect.FoldPrefersShallow || len(f.source.Path) >= len(best.source.Path)) {
		return best
	}
	if bytes.EqualFold(f.name, key) {
		return f
	}
	return best
}
