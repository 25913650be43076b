package decode

import (
	"bytes"
	"math/bits"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/mem"
)

// object is the part of a struct's plan that finds fields by their keys.
type object struct {
	fields []field
	slot   int // the first of this struct's places in a Decoder's leaps

	// table is open-addressed by keyHash, and holds indexes of fields plus one.
	table []uint32
	shift uint
	// allASCII means that table finds every key of ASCII, whatever its case.
	allASCII bool
}

// field is one field of a struct's plan.
type field struct {
	// head holds, under mask, the first two words of "name": and tail the rest.
	head, mask [2]uint64
	keyLen     int
	offset     int
	op         op
	plan       *plan
	tail       []uint64 // whole words from byte 16 on; the last one ends with the key

	name   []byte
	hops   []fields.Hop
	source fields.Field
}

const headSize = 16

func newField(source fields.Field) field {
	key := []byte(`"` + source.Name + `":`)
	f := field{keyLen: len(key), name: []byte(source.Name), source: source}
	var head, mask [headSize]byte
	copy(mask[:], bytes.Repeat([]byte{0xFF}, copy(head[:], key)))
	for k := range f.head {
		f.head[k], f.mask[k] = mem.Load64(mem.Pointer(&head), 8*k), mem.Load64(mem.Pointer(&mask), 8*k)
	}
	for at := headSize; at < len(key); at += 8 {
		f.tail = append(f.tail, mem.Load64(mem.Data(key), min(at, len(key)-8)))
	}
	return f
}

// headIs reports whether the text at p+i starts as the field's key does.
func (f *field) headIs(p mem.Pointer, i int) bool {
	return (mem.Load64(p, i)^f.head[0])&f.mask[0]|(mem.Load64(p, i+8)^f.head[1])&f.mask[1] == 0
}

// tailIs reports whether the text at p+i, which starts as the field's key does, is that key.
func (f *field) tailIs(p mem.Pointer, i int) bool {
	for k, w := range f.tail {
		if mem.Load64(p, i+min(headSize+8*k, f.keyLen-8)) != w {
			return false
		}
	}
	return true
}

// keyHash hashes the n bytes at p+i, and ignores the case of ASCII. It reads at least 8 bytes.
func keyHash(p mem.Pointer, i, n int) uint64 {
	const caseBits = 0x2020202020202020
	first, last := mem.Load64(p, i)|caseBits, uint64(0)
	if n < 8 {
		first &= 1<<(8*n&63) - 1
	} else {
		last = mem.Load64(p, i+n-8) | caseBits
	}
	return (first + bits.RotateLeft64(last, 29) + uint64(n)) * 0x9E3779B97F4A7C15
}

func isASCII(b []byte) bool {
	var all byte
	for _, c := range b {
		all |= c
	}
	return all < utf8.RuneSelf
}

// index builds the table.
func (o *object) index() {
	size := bits.Len(uint(4*len(o.fields))) + 1
	o.table, o.shift, o.allASCII = make([]uint32, 1<<size), uint(64-size), true
	for k := range o.fields {
		name := o.fields[k].name
		o.allASCII = o.allASCII && isASCII(name)
		at := keyHash(mem.Data(append(bytes.Clone(name), make([]byte, 8)...)), 0, len(name)) >> o.shift
		for o.table[at] != 0 {
			at = (at + 1) & uint64(len(o.table)-1)
		}
		o.table[at] = uint32(k) + 1
	}
}

// lookup returns the index of the field for key, or -1. Eight bytes must be readable at key.
func (o *object) lookup(key []byte) int {
	best := -1
	for at := keyHash(mem.Data(key), 0, len(key)) >> o.shift; o.table[at] != 0; at = (at + 1) & uint64(len(o.table)-1) {
		k := int(o.table[at] - 1)
		if name := o.fields[k].name; len(name) == len(key) {
			if bytes.Equal(name, key) {
				return k
			}
			best = o.betterFold(best, k, key)
		}
	}
	if o.allASCII && isASCII(key) {
		return best
	}
	return o.find(key)
}

// find is lookup without the table. Case folding of Unicode can change a key's length.
func (o *object) find(key []byte) int {
	best := -1
	for k := range o.fields {
		if bytes.Equal(o.fields[k].name, key) {
			return k
		}
		best = o.betterFold(best, k, key)
	}
	return best
}

// betterFold returns k if that field matches key but for case, and beats best, an earlier one.
func (o *object) betterFold(best, k int, key []byte) int {
	if best >= 0 && (!dialect.FoldPrefersShallow || len(o.fields[k].source.Path) >= len(o.fields[best].source.Path)) {
		return best
	}
	if bytes.EqualFold(o.fields[k].name, key) {
		return k
	}
	return best
}
