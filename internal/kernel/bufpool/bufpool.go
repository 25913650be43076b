// Package bufpool is the size-classed pool of byte buffers that all codecs share.
//
// A request is served from its own class only, and a guess at a size soon lapses. So
// small traffic never keeps a large buffer in use, and the collector frees a class
// that nobody asks for.
package bufpool

import (
	"math/bits"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
)

const (
	minShift = 12 // the smallest class is 4 KiB
	maxShift = 30 // larger buffers are not pooled
)

// MinSize is the size of the smallest buffer.
const MinSize = 1 << minShift

// MaxHeld is the size of the largest buffer that pooled state should hold on to
// between calls.
const MaxHeld = 64 << 10

// Buffer is a pooled buffer.
type Buffer struct {
	// Bytes holds whatever its last user left in it.
	Bytes []byte
}

var classes [maxShift - minShift + 1]sync.Pool

func classOf(size int) int { return bits.Len(uint(max(size, 1)-1) >> minShift) }

func newBuffer(size int) *Buffer {
	b := &Buffer{make([]byte, size)}
	if mem.Checked {
		b.declare()
	}
	return b
}

func (b *Buffer) declare() { mem.Declare("pooled buffer", mem.Data(b.Bytes), len(b.Bytes)) }

// Get returns a buffer of at least size bytes.
func Get(size int) *Buffer {
	class := classOf(size)
	if class >= len(classes) {
		return newBuffer(size)
	}
	if b, ok := classes[class].Get().(*Buffer); ok {
		if mem.Checked {
			b.declare()
		}
		return b
	}
	return newBuffer(1 << (class + minShift))
}

// GetSnug is [Get] for a buffer of which very many may be held. One that is far smaller
// than any class is made for the purpose, and is not pooled.
func GetSnug(size int) *Buffer {
	if size <= MinSize/4 {
		return newBuffer(size)
	}
	return Get(size)
}

// largestIdle returns the largest buffer in the pool from the class of most down to
// that of least, or nil. It never allocates.
func largestIdle(least, most int) *Buffer {
	for class := min(classOf(most), len(classes)-1); class >= classOf(least); class-- {
		if b, ok := classes[class].Get().(*Buffer); ok {
			if mem.Checked {
				b.declare()
			}
			return b
		}
	}
	return nil
}

// Size returns the length of b, which may be nil.
func (b *Buffer) Size() int {
	if b == nil {
		return 0
	}
	return len(b.Bytes)
}

// Release returns b, which may be nil, to the pool. It must not be used again.
func (b *Buffer) Release() {
	if b == nil || len(b.Bytes) < MinSize {
		return
	}
	if class := classOf(len(b.Bytes)); class < len(classes) {
		if mem.Checked {
			mem.Forbid("released buffer", mem.Data(b.Bytes), len(b.Bytes))
		}
		classes[class].Put(b)
	}
}
