package decode

import (
	"bytes"
	"iter"
	"math/bits"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
)

// object is the part of a struct's plan that finds fields by their keys.
type object struct {
	// fields has one more element after its end, which matches no key.
	fields   []field
	fallback *field // takes the other members, if there is one
	slot     int    // the first of this struct's places in a Decoder's leaps

	// table is open-addressed by scan.KeyHash.
	table []*field
	shift uint
	// allASCII means that table finds every key of ASCII, whatever its case.
	allASCII bool

	// Of a strict plan:
	typ reflect.Type
	// folded has the fields that match a key in any case, by [fields.AppendFolded].
	folded map[string][]*field
}

// field is one field of a struct's plan.
type field struct {
	scan.Key  // "name":
	offset    int
	plan      *plan
	following *field
	op        op
	index     int
	bit       uint64 // of a strict plan, in its word of a [fieldSet]

	name   []byte
	hops   []fields.Hop
	source fields.Field
}

// fieldSet has a bit for each field that an object has set. Any further fields are
// never predicted, and their keys join the unknown ones.
type fieldSet [4]uint64

const fieldSetSize = 64 * len(fieldSet{})

// add reports whether f is new.
func (s *fieldSet) add(f *field) bool {
	word := &s[f.index>>6&(len(s)-1)]
	isNew := *word&f.bit == 0
	*word |= f.bit
	return isNew
}

// allowsRepeats reports whether a strict call may decode a field again, over what it has.
func (d *Decoder) allowsRepeats() bool { return d.flags.Has(settings.AllowsRepeatedNames) }

func newField(source fields.Field) field {
	f := field{Key: scan.NewKey(`"` + source.Name + `":`), name: []byte(source.Name), source: source}
	if f.hops, f.offset = source.Location(); source.HasControl() {
		f.Key = scan.NoKey
	}
	return f
}

// all yields the fields and the fallback.
func (o *object) all() iter.Seq[*field] {
	return func(yield func(*field) bool) {
		for k := range o.fields {
			if !yield(&o.fields[k]) {
				return
			}
		}
		if o.fallback != nil {
			yield(o.fallback)
		}
	}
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
	all := append(o.fields, field{Key: scan.NoKey, index: len(o.fields)})
	o.fields = all[:len(o.fields)]
	for k := range o.fields {
		f := &all[k]
		f.index, f.following = k, &all[k+1]
		name := padded(f.name)
		o.allASCII = o.allASCII && isASCII(name, len(f.name))
		at := o.home(name, len(f.name))
		for o.table[at] != nil {
			at = (at + 1) & (len(o.table) - 1)
		}
		o.table[at] = f
		if o.typ != nil {
			o.addStrictly(f)
		}
	}
	if o.allASCII {
		o.ignoreCase()
	}
}

func (o *object) addStrictly(f *field) {
	if f.index < fieldSetSize {
		f.bit = 1 << (f.index & 63)
	} else {
		f.Key = scan.NoKey
	}
	if f.source.StrictCase {
		return
	}
	if o.folded == nil {
		o.folded = map[string][]*field{}
	}
	name := string(fields.AppendFolded(nil, f.source.Name))
	o.folded[name] = append(o.folded[name], f)
}

// ignoreCase lets each field whose name no other has in another case match it in any,
// so that keys such as "userId" for UserID are predicted too.
func (o *object) ignoreCase() {
	for k := range o.fields {
		f, rivals := &o.fields[k], 0
		for at := o.home(padded(f.name), len(f.name)); o.table[at] != nil; at = (at + 1) & (len(o.table) - 1) {
			if o.table[at] != f && bytes.EqualFold(o.table[at].name, f.name) {
				rivals++
			}
		}
		if o.folded != nil && len(o.folded[string(fields.AppendFolded(nil, f.source.Name))]) > 1 {
			rivals++
		}
		if rivals == 0 && !f.source.StrictCase && !f.source.HasControl() {
			f.Key = scan.NewCaselessKey(`"` + f.source.Name + `":`)
		}
	}
}

// padded returns the address of name, with a word that may be read after it.
func padded(name []byte) mem.Pointer {
	return mem.Data(append(name[:len(name):len(name)], make([]byte, 8)...))
}

// at returns field k, which may be the one after the end.
func (o *object) at(k int) *field { return mem.Index(o.fields, k) }

// home returns the first place in the table to look for the n bytes at p.
func (o *object) home(p mem.Pointer, n int) int { return int(scan.KeyHash(p, n) >> (o.shift & 63)) }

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

// lookupStrictly is lookup by the rules of json/v2.
func (o *object) lookupStrictly(key []byte) (f *field, isAmbiguous bool) {
	for at := o.home(mem.Data(key), len(key)); o.table[at] != nil; at = (at + 1) & (len(o.table) - 1) {
		if bytes.Equal(o.table[at].name, key) {
			return o.table[at], false
		}
	}
	if o.folded == nil {
		return nil, false
	}
	matches := o.folded[string(fields.AppendFolded(make([]byte, 0, 64), mem.StringOf(key)))]
	if len(matches) != 1 {
		return nil, len(matches) > 1
	}
	return matches[0], false
}

// find is lookup without the table. Case folding of Unicode can change a key's length.
func (o *object) find(key []byte) (best *field) {
	for k := range o.fields {
		if f := &o.fields[k]; bytes.Equal(f.name, key) {
			return f
		}
	}
	for k := range o.fields {
		best = betterFold(best, &o.fields[k], key)
	}
	return best
}

// betterFold returns f if it matches key but for case, and beats best, an earlier field or nil.
func betterFold(best, f *field, key []byte) *field {
	if best != nil && (!dialect.FoldPrefersShallow || len(f.source.Path) >= len(best.source.Path)) {
		return best
	}
	if !f.source.StrictCase && bytes.EqualFold(f.name, key) {
		return f
	}
	return best
}
