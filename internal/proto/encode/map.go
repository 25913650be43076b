package encode

import (
	"cmp"
	"reflect"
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

	sorts     bool
	collected []layout.Entry
}

// Visit writes or collects the current entry.
func (v *entry) Visit() {
	if v.sorts {
		v.collected = append(v.collected, v.Entry)
	} else {
		v.n = v.encoder.Message(v.n, v.field, mem.Pointer(&v.Entry))
	}
}

// each calls v for each entry of the map f at p, which it copies to entry.
func (f *Field) each(p mem.Pointer, entry *layout.Entry, v mapaccess.Visitor) {
	entry.InUse = 1
	f.access.Each(p, mem.Add(mem.Pointer(entry), f.child.fields[0].offset), mem.Add(mem.Pointer(entry), f.child.fields[1].offset), v)
}

// Map writes the map at p as the field f.
func (e *Encoder) Map(n int, f *Field, p mem.Pointer) int {
	if f.op == opStringMap && !e.deterministic {
		keyField, valueField := f.child.Field(0), f.child.Field(1)
		for key, value := range *(*map[string]string)(p) {
			start := n
			if len(key)+len(value) <= shortText-len("kNvN") && n <= e.limit && e.uncheckedCount < maxUnchecked-1 {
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
	v.encoder, v.field, v.n, v.sorts = e, f, n, e.deterministic
	f.each(p, &v.Entry, v)
	if n = v.n; v.sorts {
		slices.SortFunc(v.collected, f.order)
		for k := len(v.collected) - 1; k >= 0; k-- {
			n = e.Message(n, f, mem.Pointer(&v.collected[k]))
		}
		clear(v.collected)
	}
	const maxKept = 64 // free entries, and ten times as many collected in each
	if len(e.entries) < maxKept && cap(v.collected) <= 10*maxKept {
		*v = entry{collected: v.collected[:0]}
		e.entries = append(e.entries, v)
	}
	return n
}

// keyOrder returns the order of map entries whose keys are of type t.
func keyOrder(t reflect.Type) func(a, b layout.Entry) int {
	switch t.Kind() {
	case reflect.String:
		return func(a, b layout.Entry) int { return cmp.Compare(a.Key.String, b.Key.String) }
	case reflect.Int32:
		return byNumber[int32]
	case reflect.Int64:
		return byNumber[int64]
	case reflect.Uint32:
		return byNumber[uint32]
	case reflect.Uint64:
		return byNumber[uint64]
	}
	return byNumber[uint8]
}

func byNumber[T cmp.Ordered](a, b layout.Entry) int {
	return cmp.Compare(*(*T)(mem.Pointer(&a.Key.Number)), *(*T)(mem.Pointer(&b.Key.Number)))
}
