package decode

import (
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/kernel/mem"
)

// Func is generated code that decodes the fields of an object, from i on, into the struct
// at p. At least minStart bytes lie before i.
type Func = func(d *Decoder, r *Run, p mem.Pointer, i int) int

// Run is fields that follow each other both in a class and in a struct. So generated
// code goes straight through a class in the struct's order, and jumps in any other.
type Run struct {
	// First and Last are places in Plan.Fields, or both -1 for a field that has none.
	First, Last int
	Next        *Run
	shift       int // from a place in the struct to that in the class
	binding     *binding
	fields      []plan.Field
}

// runsOf returns the first Run of b.
func runsOf(b *binding) *Run {
	var head Run
	last := &head
	for n, s := range b.steps {
		k := -1
		if s.field != nil {
			k = s.field.Index
		}
		if last != &head && last.First >= 0 && k == last.Last+1 {
			last.Last = k
		} else {
			last.Next = &Run{First: k, Last: k, shift: n - k, binding: b, fields: b.plan.Fields}
			last = last.Next
		}
	}
	return head.Next
}

// Field has the plan decode the kth field, which is in r, into the struct at p.
func (d *Decoder) Field(r *Run, k int, p mem.Pointer, i int) int {
	return d.step(r.binding, r.shift+k, p, i)
}

// InField adds the kth field, which is in r, to the path of a failure.
func (d *Decoder) InField(r *Run, k int) int {
	return d.failure.InField(r.binding.class.fields[r.shift+k])
}

// Object decodes what [Decoder.HasObject] found to the pointer at p, which is the kth field.
func (d *Decoder) Object(r *Run, k int, p mem.Pointer, i int) int {
	return d.newObject(r.fields[k].Plan, (*mem.Pointer)(p), i)
}

// List decodes the list at i to the slice at p, which is the kth field.
func (d *Decoder) List(r *Run, k int, p mem.Pointer, i int) int {
	return d.list(r.fields[k].Plan, p, i)
}

// Map is List for a map.
func (d *Decoder) Map(r *Run, k int, p mem.Pointer, i int) int {
	return d.mapOf(r.fields[k].Plan, p, i)
}
