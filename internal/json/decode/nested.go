package decode

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel/mem"
)

// Users' methods get a copy of their input. Some keep it, against the rules, and must
// not find another request's bytes in it later. But a method often decodes that input in
// turn, to any depth, and each level would then hold a copy and a buffer. Values of up to
// half the input add up to little. For a larger one the call gives up its buffer, and the
// calls within it share the one copy that the outermost has made.

const (
	// minSetAside is the length below which a value is not worth moving the rest for.
	minSetAside = 1 << 10
	// minLoan is the length below which a copy is not worth a lock, since all within it add up to little.
	minLoan = 16 << 10
)

// source is what a call knows of its input beyond the text.
type source struct {
	input   []byte // as the caller gave it; nil in a stream
	lasting []byte // the same, where nothing will change it
	origin  int    // the index that offsets count from
	// Indexes after asideAt lie aside bytes further on in the input.
	asideAt, aside int
}

// offset returns where the text at i stands in the input.
func (s *source) offset(i int) int {
	if i > s.asideAt {
		i += s.aside
	}
	return i - s.origin
}

// isMostOfInput reports whether what lies from i to end is a value that should be set aside.
func (d *Decoder) isMostOfInput(i, end int) bool {
	return d.whole && end-i > max(len(d.input)/2, minSetAside) && d.Byte(d.SkipSpace(end)) != ':'
}

// setAside drops the valid value from i to end from the text, which then is quick to check
// and small to hold. It returns the new end.
func (d *Decoder) setAside(i, end int) int {
	next := d.Excise(i, end)
	d.asideAt, d.aside, d.expectedEnd = i, end-next, d.End
	if d.checkedEnd > 0 {
		d.checkedEnd -= d.aside
	}
	return next
}

// loans are the copies that methods are working on.
var loans struct {
	sync.Mutex // for writers, which replace the list
	list       atomic.Pointer[[][]byte]
}

// lastingInput returns the input in memory that no pool and no caller will use again. A
// stream's must have been checked.
func (d *Decoder) lastingInput() []byte {
	switch {
	case d.lasting != nil:
	case !d.whole:
		d.lasting = d.slabs.Clone(d.Bytes(d.origin, d.checkedEnd), 0)
	case d.aside > 0: // white space keeps the offsets of what follows the value that was set aside
		d.lasting = slices.Concat(d.Bytes(0, d.asideAt), bytes.Repeat([]byte(" "), d.aside), d.Bytes(d.asideAt, d.End))
	case isOnLoan(d.input):
		d.lasting = d.input
	default:
		d.lasting = d.slabs.Clone(d.input, 0)
	}
	return d.lasting
}

func isOnLoan(input []byte) bool {
	list := loans.list.Load()
	return list != nil && len(input) > minSetAside && slices.ContainsFunc(*list, func(loan []byte) bool { return mem.Within(input, loan) })
}

// lend lets nested calls share the lasting input, until the function that it returns is called.
func (d *Decoder) lend() (end func()) {
	loan := d.lastingInput()
	if len(loan) < minLoan || mem.Data(loan) == mem.Data(d.input) {
		return func() {}
	}
	changeLoans(func(list [][]byte) [][]byte { return append(list, loan) })
	return func() {
		changeLoans(func(list [][]byte) [][]byte {
			return slices.DeleteFunc(list, func(other []byte) bool { return mem.Data(other) == mem.Data(loan) })
		})
	}
}

func changeLoans(change func([][]byte) [][]byte) {
	loans.Lock()
	defer loans.Unlock()
	var list [][]byte
	if old := loans.list.Load(); old != nil {
		list = slices.Clone(*old)
	}
	loans.list.Store(new(change(list)))
}
