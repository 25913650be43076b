package scan

import (
	"bytes"
	"hash/maphash"
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// Names is the set of the keys of one object. The zero Names is empty. The keys of all
// open objects lie on one stack in the Text, so only the innermost may add any.
type Names struct {
	// filter has a bit for the hash of each of the first keys, so most need no search.
	filter       [2]uint64
	first, count uint32
	// A large set, or one in which two hashes are the same, has an open-addressed table of its indexes from 1.
	tableStart, tableEnd uint32
}

// name is a key, by its place in the text.
type name struct {
	hash  uint64
	quote int
}

const (
	// maxFiltered is the size from which a set has a table, and a hash that an attacker cannot know.
	maxFiltered = 40
	// maxKeptNames bounds the stacks of a pooled Text.
	maxKeptNames = 4 << 10
)

var nameSeed = maphash.MakeSeed()

// CloseNames frees the room of s, whose object has ended.
func (t *Text) CloseNames(s *Names) {
	if s.count > 0 {
		t.names = t.names[:s.first]
		if s.tableEnd > 0 {
			t.tables = t.tables[:s.tableStart]
		}
	}
}

// AddName adds the key at quote, whose content is given, and reports whether it is new.
// If not, that is the text's fault. Eight bytes must be readable at content.
func (t *Text) AddName(s *Names, content []byte, quote int) bool {
	if s.count == 0 {
		s.first = uint32(len(t.names))
	} else if s.count >= maxFiltered || s.tableEnd > 0 {
		return t.addToTable(s, content, quote)
	}
	key := name{quote: quote}
	if len(content) > 0 { // or the hash would be of what follows
		key.hash = KeyHash(mem.Data(content), len(content))
	}
	end := s.first + s.count
	word, bit := &s.filter[key.hash>>63], uint64(1)<<(key.hash>>57&63)
	if *word&bit != 0 {
		for _, other := range t.names[s.first:end] {
			if other.hash == key.hash {
				return t.addToTable(s, content, quote)
			}
		}
	}
	*word |= bit
	t.names = t.names[:end]
	t.names = append(t.names, key)
	s.count++
	return true
}

func (t *Text) addToTable(s *Names, content []byte, quote int) bool {
	key := name{maphash.Bytes(nameSeed, content), quote}
	if 2*s.count >= s.tableEnd-s.tableStart {
		t.growTable(s)
	}
	keys, table := t.names[s.first:s.first+s.count], t.tables[s.tableStart:s.tableEnd]
	at := key.home(table)
	for ; table[at] != 0; at = (at + 1) & (len(table) - 1) {
		if other := keys[table[at]-1]; other.hash == key.hash && t.repeats(key, other) {
			return false
		}
	}
	t.names = append(t.names[:s.first+s.count], key)
	s.count++
	table[at] = s.count
	return true
}

func (key name) home(table []uint32) int { return int(key.hash>>33) & (len(table) - 1) }

func (t *Text) growTable(s *Names) {
	keys := t.names[s.first : s.first+s.count]
	if s.tableEnd == 0 {
		s.tableStart = uint32(len(t.tables))
		for k := range keys {
			content, _ := t.Unquote(keys[k].quote)
			keys[k].hash = maphash.Bytes(nameSeed, content)
		}
	}
	t.tables = append(t.tables[:s.tableStart], make([]uint32, 4<<bits.Len32(s.count))...)
	s.tableEnd = uint32(len(t.tables))
	table := t.tables[s.tableStart:]
	for k, key := range keys {
		at := key.home(table)
		for table[at] != 0 {
			at = (at + 1) & (len(table) - 1)
		}
		table[at] = uint32(k + 1)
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

// trimNames gives up the spare room of stacks that have been longer than most.
func (t *Text) trimNames(most int) {
	if cap(t.names) > most {
		t.names, t.tables = append([]name(nil), t.names...), append([]uint32(nil), t.tables...)
	}
}
