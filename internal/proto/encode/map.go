package encode

import (
	"slices"

	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
)

// entry visits the entries of one map.
type entry struct {
	layout.Entry
	encoder *Encoder
	field   *Field
	n       int
}

// Visit writes the current entry.
func (v *entry) Visit() { v.n = v.encoder.Message(v.n, v.field, mem.Pointer(&v.Entry)) }

// each calls v for each entry of the map f at p, which it copies to entry.
func (f *Field) each(p mem.Pointer, entry *layout.Entry, v mapaccess.Visitor) {
	entry.InUse = 1
	f.source.Each(p, entry, v)
}

// Map writes the map at p as the field f.
func (e *Encoder) Map(n int, f *Field, p mem.Pointer) int {
	if f.op == opStringMap && !e.deterministic {
		keyField, valueField := f.child.Field(0), f.child.Field(1)
		for key, value := range *(*map[string]string)(p) {
			start := n
			if max(len(key), len(value)) <= shortText && n <= e.limit && e.uncheckedCount < maxUnchecked-1 {
				n = e.ShortText(e.ShortText(n, value, valueField.tag, valueField.check), key, keyField.tag, keyField.check)
				n = e.Small(n, byte(n-start), f.tag)
			} else {
				n = e.Text(e.Text(n, value, valueField.tag, valueField.check), key, keyField.tag, keyField.check)
				n = e.Header(n, start, f.tag)
			}
		}
		return n
	}

	var v *entry
	if last := len(e.entries) - 1; last >= 0 {
		v, e.entries = e.entries[last], e.entries[:last]
	} else {
		v = new(entry)
	}
	v.encoder, v.field, v.n = e, f, n
	if e.deterministic {
		v.visitSorted(p)
	} else {
		f.each(p, &v.Entry, v)
	}
	n = v.n
	const maxFree = 64
	if len(e.entries) < maxFree {
		*v = entry{}
		e.entries = append(e.entries, v)
	}
	return n
}

// visitSorted writes the map at p from its greatest key down, since output is written backwards.
func (v *entry) visitSorted(p mem.Pointer) {
	sorter := &v.encoder.sorter
	order, keys, entries := sorter.Push(v.field.source, p)
	v.InUse = 1
	for _, k := range slices.Backward(order) {
		v.Key.String, v.Key.Number, v.Value = keys[k], entries[k].Key, entries[k].Value
		v.Visit()
	}
	sorter.Pop(len(order))
	sorter.Trim()
}
