package flatmap

import "github.com/taut/taut/internal/kernel/mem"

// all yields the key and value of each entry. yield may change s, and must copy a key to keep it.
//
// It reads the log as far as that went at the start. A record that moves goes past
// that point, so it is met only in its old place, and is then looked up.
func (s *store) all(yield func(key string, value mem.Pointer) bool) {
	type span struct {
		chunk      *chunk
		start, end int
	}
	spans, clears := make([]span, 0, len(s.log.chunks)), s.clears
	for _, c := range s.log.chunks {
		if c != nil {
			spans = append(spans, span{c, c.start, c.end})
		}
	}
	for i, rest := range spans {
		c := rest.chunk
		for at := rest.start; at < rest.end; {
			key, value, size := s.log.read(c.at(at))
			if isDead(c.at(at)) {
				value = nil
			} else if at < c.start {
				value, _, _ = s.find(key, s.hash(key))
			}
			if value != nil && (!yield(key, value) || s.clears != clears) {
				return
			}
			at += size
		}
		spans[i].chunk = nil // which may have left the log
	}
}
