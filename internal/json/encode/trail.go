package encode

import (
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/word"
)

// trail finds out where in the document the output stands, by reading it. So the fast
// paths keep no record of that, and only output that needs it pays. No byte is read twice.
//
// The bracket of an open array or object may still be a comma. That is the only comma
// that stands where a value should.
type trail struct {
	at      int  // how much has been read
	isAfter bool // a value has just ended
	levels  []level
	kept    int // how many levels have stayed open since the mirror last followed
}

// level is an open array or object.
type level struct {
	opener int // where its bracket is
	index  int // of the current element
	start  int // where that starts, with its name
	colon  int // where the name ends, or 0 in an array
	// mirrored is how many of the elements the mirror has begun.
	mirrored int //nolint:unused // up to Go 1.26 there is no mirror
}

// advance reads the output up to n, where a value starts. out must have a word to spare.
func (t *trail) advance(out []byte, n int) {
	isAfter, base := t.isAfter, mem.Data(out)
	for i := t.at; i < n; {
		c := mem.Load8(base, i)
		switch i++; {
		case c == '"':
			for {
				if found := stops(mem.Load64(base, i)); found == 0 {
					i += 8
				} else if i += word.TrailingZeros(found)>>3 + 1; mem.Load8(base, i-1) == '"' {
					break
				} else {
					i++ // past what a backslash escapes
				}
			}
			isAfter = true
			if i < n && mem.Load8(base, i) == ':' {
				t.levels[len(t.levels)-1].colon = i
				i, isAfter = i+1, false
			}
		case c == ',' && isAfter:
			top := &t.levels[len(t.levels)-1]
			top.index, top.start, isAfter = top.index+1, i, false
		case c == ',', c|0x20 == '{':
			t.levels = append(t.levels, level{opener: i - 1, start: i})
		case c|0x20 == '}':
			t.levels, isAfter = t.levels[:len(t.levels)-1], true
			t.kept = min(t.kept, len(t.levels))
		default:
			// A number or literal is always followed by a comma or a bracket.
			for c = mem.Load8(base, i); c != ',' && c|0x20 != '}'; c = mem.Load8(base, i) {
				i++
			}
			isAfter = true
		}
	}
	t.at, t.isAfter = n, isAfter
}

// leave passes the rest of the value from start to end without reading it, if the trail stands within that.
func (t *trail) leave(start, end int) {
	if t.at <= start {
		return
	}
	open := len(t.levels)
	for open > 0 && t.levels[open-1].opener >= start {
		open--
	}
	t.levels, t.kept = t.levels[:open], min(t.kept, open)
	t.at, t.isAfter = end, true
}

// stops returns a word whose lowest bit that is set lies in the first quote or backslash of w.
func stops(w uint64) uint64 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	quotes, slashes := w^'"'*ones, w^'\\'*ones
	return ((quotes-ones)&^quotes | (slashes-ones)&^slashes) & highs
}

func (t *trail) reset() { *t = trail{levels: kept(t.levels)} }

// kept returns s emptied for the next call, or nil if it is too large for a pool.
func kept[T any](s []T) []T {
	const most = 2 << 10
	if cap(s) > most {
		return nil
	}
	return s[:0]
}
