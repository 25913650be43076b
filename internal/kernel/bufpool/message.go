package bufpool

import (
	"errors"
	"io"
	"math"
	"sync"
	"sync/atomic"
)

// ErrTooLarge means that a reader had more than the limit.
var ErrTooLarge = errors.New("bufpool: more than the limit")

// Message is pooled memory that holds one whole message, whose size was not known
// beforehand. Its buffer is the smallest there is, or at most four times that size.
type Message struct {
	// Bytes is the message. What lies past its length is not.
	Bytes []byte
	// Generation is for an owner that must tell one use from the next.
	Generation atomic.Uint64

	small          *Buffer
	large          *Buffer // borrowed if small is not enough, and kept in the pool up to MaxHeld
	reads, encodes guess
	lastRead       int // the room that the last Read needed
}

var messages = sync.Pool{New: func() any { return &Message{small: Get(0)} }}

// guess is the size of the largest recent message.
type guess struct{ size, callsLeft int }

// patience is how many smaller messages a guess outlives. Each of them borrows a
// large buffer, which keeps that from the collector.
const patience = 32

func (g *guess) note(size int) {
	if g.callsLeft--; g.callsLeft < 0 || classOf(size) >= classOf(g.size) {
		*g = guess{size, patience}
	}
}

// Read reads r to its end. expected is the size that r claims to have, or negative.
// It only helps to choose among idle buffers: memory is allocated as bytes arrive.
func Read(r io.Reader, limit, expected int64) (*Message, error) {
	m := messages.Get().(*Message)
	// One more byte shows that there is too much, or leaves room to be told of the end.
	room := int(min(max(limit, 0), math.MaxInt-1)) + 1
	likely, start := room, m.lastRead
	if expected >= 0 && expected < int64(room) {
		likely = int(expected) + 1
		start = likely
	}
	if start > MaxHeld {
		start = 0 // until bytes arrive
	}
	if !m.suits(start) {
		m.exchange(start, start)
	}
	buffer, n := m.buffer(), 0
	for {
		count, err := r.Read(buffer[n:min(len(buffer), room)])
		n += count
		m.Bytes = buffer[:n]
		switch {
		case n == room:
			m.Release()
			return nil, ErrTooLarge
		case err == io.EOF:
			if m.lastRead = n + 1; m.large != nil {
				m.reads.note(m.lastRead)
				m.shrink()
			}
			return m, nil
		case err != nil:
			m.Release()
			return nil, err
		case n == len(buffer):
			buffer = m.grow(likely)
		}
	}
}

// Encode returns the message that appendTo appends to an empty slice.
func Encode(appendTo func(dst []byte) ([]byte, error)) (*Message, error) {
	m := messages.Get().(*Message)
	if !m.suits(m.encodes.size) {
		m.exchange(0, m.encodes.size)
	}
	buffer := m.buffer()
	out, err := appendTo(buffer[:0])
	if err != nil {
		m.Release()
		return nil, err
	}
	m.Bytes = out
	m.encodes.note(len(out))
	if len(out) > len(buffer) {
		m.moveTo(Get(len(out))) // so that there is an idle one next time
	} else {
		m.shrink()
	}
	return m, nil
}

// Release returns m to the pool. It must not be used again.
func (m *Message) Release() {
	// The next message is likely to be alike, and then saves two trips to a pool.
	if m.large != nil && len(m.large.Bytes) > MaxHeld {
		m.large.Release()
		m.large = nil
	}
	m.Bytes = nil
	messages.Put(m)
}

// suits reports whether the buffer of m is of the class for size.
func (m *Message) suits(size int) bool {
	if m.large == nil {
		return size <= 1<<minShift
	}
	return size <= len(m.large.Bytes) && size > len(m.large.Bytes)/2
}

// exchange gives an empty message the largest idle buffer for a size from least to
// most, or else its small one.
func (m *Message) exchange(least, most int) {
	m.large.Release()
	m.large = largestIdle(max(least, len(m.small.Bytes)+1), most)
}

func (m *Message) buffer() []byte {
	if m.large != nil {
		return m.large.Bytes
	}
	return m.small.Bytes
}

// grow moves a message that fills its buffer to a larger one, and returns that.
// Each step is a copy, so it goes as far as recent messages did, unless this one is
// likely to need less.
func (m *Message) grow(likely int) []byte {
	n, most := len(m.Bytes), m.reads.size
	if likely > n {
		most = min(most, likely)
	}
	next := largestIdle(n+1, most)
	if next == nil {
		next = Get(n + min(n/2, math.MaxInt-n))
	}
	m.moveTo(next)
	return next.Bytes
}

// shrink moves a small message out of a large buffer.
func (m *Message) shrink() {
	switch n := len(m.Bytes); {
	case m.large == nil || n >= len(m.large.Bytes)/4:
	case n <= len(m.small.Bytes):
		m.moveTo(nil)
	default:
		m.moveTo(Get(n))
	}
}

// moveTo copies the message to large, or to the small buffer if that is nil.
func (m *Message) moveTo(large *Buffer) {
	old := m.large
	m.large = large
	m.Bytes = append(m.buffer()[:0], m.Bytes...)
	old.Release()
}
