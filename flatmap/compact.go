package flatmap

import "github.com/taut/taut/internal/kernel/mem"

// compactionPace is how many bytes are gone through for each that is deleted.
// A wasteful chunk is half wasted, so anything over two catches up.
const compactionPace = 4

// compact goes through about budget bytes of the wasteful chunks. It moves their live
// records to the end of the log, and drops each chunk that it empties.
func (s *store) compact(budget int) {
	l := &s.log
	for len(l.wasteful) > 0 {
		c := l.wasteful[0]
		for c.start < c.end {
			if budget <= 0 {
				return
			}
			key, _, size := l.read(c.at(c.start))
			if !isDead(c.at(c.start)) {
				s.move(key)
				l.live -= size
			}
			c.start += size
			budget -= size
		}
		l.chunks[c.number], l.free = nil, append(l.free, c.number)
		l.wasteful[0], l.wasteful = nil, l.wasteful[1:]
	}
}

func (s *store) move(key string) {
	old, b, slot := s.find(key, s.hash(key))
	r, value := s.log.add(key)
	copy(mem.Bytes(value, 0, s.log.valueSize), mem.Bytes(old, 0, s.log.valueSize))
	b.setRef(slot, r)
}
