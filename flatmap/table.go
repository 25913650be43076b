package flatmap

import "github.com/taut/taut/internal/kernel/mem"

const (
	slots = 10
	// maxFill is how many slots of a bucket are used, on average, before a table grows.
	maxFill = 9
	// maxEntries is where a table splits, and so bounds the work of one step.
	maxEntries = 2048 * maxFill
)

// bucket is one cache line.
type bucket struct {
	// passed has the passBit of each key that found this bucket full and went on. A
	// search for any other key ends here, even in a table that is nearly full.
	passed uint32
	tags   [slots]byte
	refs   [slots * refSize]byte
}

// slotSet has bit 8i set for slot i, and bit 8i+4 for slot 8+i.
type slotSet uint64

// first multiplies by the lowest bit, to shift that bit's slot to the top of a list of digits.
func (m slotSet) first() uint { return uint(m & -m * 0x08_19_20_30_40_50_60_70 >> 60) }

// match returns the slots with the tag. After a true one, those whose tag differs
// in its lowest bit may follow.
func (b *bucket) match(tag byte) slotSet {
	const ones = 0x0101010101010101
	low, high := mem.Load64(mem.Pointer(&b.tags), 0)^ones*uint64(tag), mem.Load64(mem.Pointer(&b.tags), 8)^ones*uint64(tag)
	return slotSet((low-ones)&^low>>7&ones | (high-ones)&^high>>3&0x1010)
}

// ref loads the word that ends with the slot's bytes.
func (b *bucket) ref(slot uint) ref {
	return ref(mem.Load64(mem.Pointer(&b.tags), slots+int(slot+1)*refSize-8) >> (64 - 8*refSize))
}

func (b *bucket) setRef(slot uint, r ref) {
	mem.Store32(mem.Pointer(&b.refs), int(slot)*refSize, uint32(r))
	mem.Store8(mem.Pointer(&b.refs), int(slot)*refSize+4, byte(r>>32))
}

// table is the index of the keys whose hashes share their top depth bits.
type table struct {
	buckets []bucket
	depth   uint
	count   int
	peak    int // of count
	room    int // for entries, until it is rebuilt
}

func newTable(depth uint, capacity int) *table {
	buckets := append([]bucket(nil), make([]bucket, max(1, (capacity+maxFill-1)/maxFill))...)
	buckets = buckets[:cap(buckets)] // all that the allocator gave
	return &table{buckets: buckets, depth: depth, room: len(buckets) * maxFill}
}

func (t *table) at(i int) *bucket { return mem.Index(t.buckets, i) }

// put adds a record whose key is not in t, which must have room.
func (t *table) put(h hash, r ref) {
	t.count++
	t.room--
	for i := h.home(len(t.buckets)); ; {
		b := t.at(i)
		if free := b.match(0); free != 0 {
			b.tags[free.first()] = h.tag()
			b.setRef(free.first(), r)
			return
		}
		b.passed |= h.passBit()
		if i++; i == len(t.buckets) {
			i = 0
		}
	}
}

// remove frees a slot. A key that had left its home leaves its passBit behind, and
// keeps its room: so churn ends in a rebuild before searches get long.
func (t *table) remove(h hash, b *bucket, slot uint) {
	b.tags[slot] = 0
	t.peak = max(t.peak, t.count)
	t.count--
	if b == &t.buckets[h.home(len(t.buckets))] {
		t.room++
	}
}

// isSparse reports whether most of t has been emptied. A table that is still to
// be filled, after a capacity hint, is not.
func (t *table) isSparse() bool {
	return t.count*8 < t.peak && t.peak*4 > len(t.buckets)*maxFill && len(t.buckets) > 2
}
