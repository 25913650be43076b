package plan

import (
	"math/bits"
	"strings"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
)

// Name is one spelling of a field, with its quotes and colon, or of an enum's value, with its quotes.
type Name struct {
	scan.Key
	Field *Field
	// Slot identifies the place after this name in an object.
	Slot int
	// Number is that of an enum's value, or the index of a field's name in its list.
	Number int32
	hash   uint64
}

// Names finds the names that are written plainly and fit a scan.Key. The descriptor knows all the others.
type Names struct {
	List []Name
	// Partial is set if some name is not in the list.
	Partial bool
	table   []*Name // open-addressed
	shift   uint
}

func (n *Names) add(text, suffix string, name Name) {
	plain := `"` + text + `"`
	// The key of an Any's type may mean that, whatever field has its name.
	if name.Key = scan.NewKey(plain + suffix); name.Key == scan.NoKey || quote(text) != plain || text == TypeKey {
		n.Partial = true
		return
	}
	name.hash = scan.KeyHash(mem.Data(append([]byte(text), make([]byte, 8)...)), len(text))
	n.List = append(n.List, name)
}

func (n *Names) index() {
	size := bits.Len(uint(4*len(n.List))) + 1
	n.table, n.shift = make([]*Name, 1<<size), uint(64-size)
	for k := range n.List {
		at := int(n.List[k].hash >> n.shift)
		for n.table[at] != nil {
			at = (at + 1) & (len(n.table) - 1)
		}
		n.table[at] = &n.List[k]
	}
}

// Find returns the name that the text at p starts with, or nil. length is how much lies between its quotes.
func (n *Names) Find(p mem.Pointer, length int) *Name {
	for at := int(scan.KeyHash(mem.Add(p, 1), length) >> (n.shift & 63)); ; at = (at + 1) & (len(n.table) - 1) {
		if name := n.table[at]; name == nil || name.HeadIs(p) && name.TailIs(p) {
			return name
		}
	}
}

// TypeKey is the name under which an Any has its type.
const TypeKey = "@type"

// IsExtension reports whether a name has the brackets of an extension.
func IsExtension(name string) bool {
	return strings.HasPrefix(name, "[") && strings.HasSuffix(name, "]")
}

// Lookup returns the field of that name, in any spelling, or nil.
func (m *Message) Lookup(name string) *Field {
	fd := m.Layout.Desc.Fields().ByJSONName(name)
	if fd == nil {
		fd = m.Layout.Desc.Fields().ByTextName(name)
	}
	if fd == nil {
		return nil
	}
	return &m.Fields[fd.Index()]
}

func (m *Message) indexNames() {
	m.Slot = slots
	added := map[string]bool{}
	for k := range m.Fields {
		jsonName, textName := m.Fields[k].Desc.JSONName(), m.Fields[k].Desc.TextName()
		for _, name := range []string{jsonName, textName, strings.ToLower(jsonName), strings.ToLower(textName)} { // a group has all four
			if f := m.Lookup(name); f != nil && !added[name] && !IsExtension(name) {
				added[name] = true
				m.Names.add(name, ":", Name{Field: f, Slot: m.Slot + 1 + len(m.Names.List), Number: int32(len(m.Names.List))})
			}
		}
	}
	slots += 1 + len(m.Names.List)
	m.Names.index()
}

// Text is output that is ready made.
type Text struct {
	// Head is the start of Whole, to be copied in one go.
	Head  [32]byte
	Whole string
}

func newText(s string) Text {
	t := Text{Whole: s}
	copy(t.Head[:], s)
	return t
}

func keyText(name string) Text { return newText("," + quote(name) + ":") }

func quote(s string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(s) {
		if b < ' ' || b == '"' || b == '\\' {
			quoted = append(quoted, scan.EscapeByte(b)...)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}
