package decode

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel/mem"
)

// Each message defines its classes again. So definitions are kept by their bytes,
// in one of two slots, and are then read with one comparison.
var known struct {
	slots [1 << knownBits]atomic.Pointer[definition]

	sync.Mutex     // guards changes
	size       int // the memory that the slots keep alive
}

const (
	knownBits = 10
	// maxKnown is the most memory that all definitions may keep, and maxDefinition the most for one.
	maxKnown      = 2 << 20
	maxDefinition = 32 << 10
)

// footprint returns about how much memory def takes, without its bindings.
func (def *definition) footprint() int { return 256 + 2*len(def.raw) + 24*cap(def.fields) }

// footprint is the same for a binding.
func (b *binding) footprint() int { return 64 + 32*len(b.steps) }

// findKnown returns the definition at i, whose name is length units from nameAt on, or else nil and the slot for it.
func (in input) findKnown(i, nameAt, length int) (def *definition, slot uint64) {
	// Names differ most at their ends.
	slot = uint64(length)
	if end := nameAt + length&0xFF; end <= len(in) && end-i >= 8 {
		slot += mem.Load64(mem.Data(in), end-8) + mem.Load64(mem.Data(in), i+(end-8-i)/2)<<1
	} else {
		for _, b := range in[i:min(end, i+8, len(in))] {
			slot = slot<<8 + uint64(b)
		}
	}
	slot = slot * 0x9E3779B97F4A7C15 >> (64 - knownBits)
	for _, slot := range [...]uint64{slot, slot ^ 1} {
		if def = known.slots[slot].Load(); def != nil && len(def.raw) <= len(in)-i && string(in[i:i+len(def.raw)]) == def.raw {
			return def, slot
		}
	}
	return nil, slot
}

// keep puts def in slot or its neighbor.
func keep(def *definition, slot uint64) {
	if def.footprint() > maxDefinition {
		return
	}
	known.Lock()
	defer known.Unlock()
	if known.slots[slot].Load() != nil && (known.slots[slot^1].Load() == nil || rand.IntN(2) == 0) {
		slot ^= 1
	}
	evict(slot)
	known.slots[slot].Store(def)
	account(def, def.footprint())
}

// grew notes that def has gained that much memory.
func grew(def *definition, size int) {
	known.Lock()
	defer known.Unlock()
	if def.keptSize > 0 {
		account(def, size)
	}
}

// account adds to the size of a kept definition, and drops definitions until all fit.
func account(def *definition, size int) {
	def.keptSize += size
	known.size += size
	for slot := uint64(rand.Uint32()); known.size > maxKnown; slot++ {
		evict(slot % uint64(len(known.slots)))
	}
}

func evict(slot uint64) {
	if old := known.slots[slot].Swap(nil); old != nil {
		known.size, old.keptSize = known.size-old.keptSize, 0
	}
}
