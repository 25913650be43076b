package scan

import (
	"bytes"
	"hash/maphash"
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// Names is the set of the keys of one object, by their places in the text.
type Names struct {
	// filter has a bit for the hash of each of the first keys, so most need no search.
	filter [4]uint64
	keys   []name
	// table is open-addressed, and holds indexes into keys from 1. Only a large set has one.
	table []int
	// owner tells the object that [Text.NamesOf] last gave the set to.
	owner uint64
}

type name struct {
	hash  uint64
	quote int
}

const (
	// maxFiltered is the size from which a set has a table, and a hash that an attacker cannot know.
	maxFiltered = 48
	// maxKeptNames bounds the keys of one set, and the sets, that a pooled Text has room for.
	maxKeptNames, maxKeptSets = 1 << 10, 32
)

var nameSeed = maphash.MakeSeed()

// nameSets has a set for each depth.
type nameSets struct {
	byDepth []*Names
	isLarge bool
	// text counts the texts, so that no set takes an object for one at the same place in an earlier text.
	text uint64
}

// NewNames returns an empty set for the innermost open object.
func (t *Text) NewNames() *Names {
	if t.Depth >= len(t.sets.byDepth) {
		t.addSets()
	}
	s := t.sets.byDepth[t.Depth]
	s.filter, s.keys, s.owner = [4]uint64{}, s.keys[:0], 0
	return s
}

func (t *Text) addSets() {
	for len(t.sets.byDepth) <= t.Depth {
		t.sets.byDepth = append(t.sets.byDepth, new(Names))
	}
	t.sets.isLarge = t.sets.isLarge || t.Depth >= maxKeptSets
}

// NamesOf returns the set of the innermost open object, which starts at start. It is empty the first time.
func (t *Text) NamesOf(start int) *Names {
	owner := t.sets.text<<40 + uint64(start) + 1
	if t.Depth < len(t.sets.byDepth) && t.sets.byDepth[t.Depth].owner == owner {
		return t.sets.byDepth[t.Depth]
	}
	s := t.NewNames()
	s.owner = owner
	return s
}

// AddName adds the key at quote, whose content is given, and reports whether it is new.
// If not, that is the text's fault. Eight bytes must be readable at content.
func (t *Text) AddName(s *Names, content []byte, quote int) bool {
	var hash uint64
	if len(content) > 0 { // or the hash would be of what follows
		hash = KeyHash(mem.Data(content), len(content))
	}
	word, bit := &s.filter[hash>>62], uint64(1)<<(hash>>56&63)
	if *word&bit != 0 || len(s.keys) >= maxFiltered {
		return t.searchName(s, content, name{hash, quote})
	}
	*word |= bit
	s.keys = append(s.keys, name{hash, quote})
	return true
}

func (t *Text) searchName(s *Names, content []byte, key name) bool {
	if len(s.keys) < maxFiltered {
		for _, other := range s.keys {
			if other.hash == key.hash && t.repeats(key, other) {
				return false
			}
		}
		s.keys = append(s.keys, key)
		return true
	}
	if key.hash = maphash.Bytes(nameSeed, content); len(s.keys) == maxFiltered || 2*len(s.keys) >= len(s.table) {
		t.growNames(s)
	}
	at := s.home(key)
	for ; s.table[at] != 0; at = (at + 1) & (len(s.table) - 1) {
		if other := s.keys[s.table[at]-1]; other.hash == key.hash && t.repeats(key, other) {
			return false
		}
	}
	s.keys = append(s.keys, key)
	s.table[at] = len(s.keys)
	return true
}

func (s *Names) home(key name) int { return int(key.hash>>33) & (len(s.table) - 1) }

func (t *Text) growNames(s *Names) {
	if len(s.keys) == maxFiltered {
		for k := range s.keys {
			content, _ := t.Unquote(s.keys[k].quote)
			s.keys[k].hash = maphash.Bytes(nameSeed, content)
		}
	}
	s.table = append(s.table[:0], make([]int, 4<<bits.Len(uint(len(s.keys))))...)
	t.sets.isLarge = t.sets.isLarge || len(s.table) > 2*maxKeptNames
	for k, key := range s.keys {
		at := s.home(key)
		for s.table[at] != 0 {
			at = (at + 1) & (len(s.table) - 1)
		}
		s.table[at] = k + 1
	}
}

// repeats reports whether two keys are the same, and then notes the fault.
func (t *Text) repeats(key, earlier name) bool {
	content, _ := t.Unquote(key.quote)
	if mem.Data(content) != mem.Add(t.Base, key.quote+1) {
		content = bytes.Clone(content) // which the next would overwrite
	}
	if other, _ := t.Unquote(earlier.quote); !bytes.Equal(content, other) {
		return false
	}
	t.Repeated = key.quote
	return true
}
