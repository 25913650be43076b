package decode

import (
	"io"
	"reflect"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
)

// Message reads a stream that is all at hand, as one call: its values share one decoder, and
// their short strings one block. As in a [Stream], a value that does not suit its target is passed over.
type Message struct {
	d    *Decoder
	at   int
	last place // of the last value
	err  error // is final
}

// place is where a value starts, in the input and among the containers.
type place struct{ at, first int }

// A small message is mostly attachments, whose strings each need a box. This makes one block do for them.
const boxesPerByte = 6

// OpenMessage starts to read data.
func OpenMessage(data []byte) Message {
	d := pool.Get().(*Decoder)
	d.load(plan.Current(), data)
	d.hasMore = true
	d.owned.Start(boxesPerByte * len(data))
	return Message{d: d}
}

// Close ends the use of m.
func (m *Message) Close() {
	m.d.finish()
	pool.Put(m.d)
	m.d = nil
}

// Left returns how many bytes have not been read.
func (m *Message) Left() int { return len(m.d.in) - m.at }

// Decode decodes the next value into what v points to.
func (m *Message) Decode(v any) error {
	pl, p, err := targetOf(m.d.set, v)
	if err != nil {
		return err
	}
	if !m.begin() {
		return m.err
	}
	end := m.d.root(pl, p, m.at)
	if end < 0 {
		pl.Elem.Zero(p)
	}
	return m.end(end)
}

// New returns the next value as a t.
func (m *Message) New(t reflect.Type) (any, error) {
	if t.Kind() == reflect.Interface {
		target := reflect.New(t)
		err := m.Decode(target.Interface())
		return target.Elem().Interface(), err
	}
	if !m.begin() {
		return nil, m.err
	}
	d := m.d
	end := d.box(d.set.OfType(t), &d.result, m.at)
	v := d.result
	if d.result = nil; end < 0 {
		v = nil
	}
	return v, m.end(end)
}

// Fields reads the next value if that is a HashMap with only strings as keys, and puts null in the place
// of each null value. Otherwise it returns nil, and stays where it is.
func (m *Message) Fields(null any) map[string]any {
	d := m.d
	if !m.begin() || d.in[m.at] != 'H' {
		return nil
	}
	fields, k := map[string]any{}, d.open(m.at)
	end := d.namedEntries(fields, m.at+1, null)
	if end >= 0 && end < len(d.in) && d.in[end] == 'Z' {
		m.at = d.close(k, end+1)
		return fields
	}
	d.rewind(m.last)
	d.forgetStale()
	d.broken = false // the next call meets the same fault, if there is one
	return nil
}

// Int is New for an int32.
func (m *Message) Int() (int32, error) {
	if m.err == nil && m.d.in.has(m.at, wire.Int) {
		v, end := m.d.head(m.at)
		m.at = end
		return int32(v), nil
	}
	v, err := m.New(reflect.TypeFor[int32]())
	n, _ := v.(int32)
	return n, err
}

// PeekTexts returns how many bytes the next n values would take if they were strings of ASCII, or 0 if they
// cannot be. A caller that has read those bytes as such before can then use [Message.PassTexts].
func (m *Message) PeekTexts(n int) int {
	i := m.at
	for ; n > 0; n-- {
		if !m.d.in.has(i, wire.String) {
			return 0
		}
		length, next := m.d.head(i)
		i = next + int(length)
	}
	if i > len(m.d.in) {
		return 0
	}
	return i - m.at
}

// PassTexts passes over that many bytes, which must be whole strings.
func (m *Message) PassTexts(size int) { m.at += size }

// AtThrowable reports whether the next value is an exception that Java has written.
func (m *Message) AtThrowable() bool {
	d := m.d
	if m.err != nil || m.Left() == 0 {
		return false
	}
	i := d.definitions(m.at)
	if i < 0 || !d.in.hasObject(i) {
		return false
	}
	class, _ := d.classAt(i)
	return class != nil && class.meaningIn(d.set).hasStack
}

// Skip passes over the next value.
func (m *Message) Skip() error {
	if !m.begin() {
		return m.err
	}
	return m.end(m.d.skip(m.at))
}

// begin reports whether there is a value to read.
func (m *Message) begin() bool {
	if m.err == nil && m.Left() == 0 {
		m.err = io.ErrUnexpectedEOF
	}
	m.last, m.d.firstBuilt, m.d.stale = place{m.at, m.d.next}, m.d.next, false
	return m.err == nil
}

func (m *Message) end(end int) error {
	end, err := m.d.settle(m.last, end)
	if end < 0 {
		m.err = err
	} else {
		m.at = end
	}
	return err
}

// settle follows the decoding of a stream's value, which has returned end. After a failure it passes
// over the value, and returns a negative end only if the stream cannot go on.
func (d *Decoder) settle(start place, end int) (next int, err error) {
	if end < 0 {
		err = d.failure.Err()
	}
	if end < 0 && !d.broken {
		d.rewind(start)
		if end = d.skip(start.at); end < 0 {
			err = d.failure.Err()
		}
	}
	d.forgetStale()
	return end, err
}

// rewind leaves the containers of a failed value, so that it can be read from its start.
func (d *Decoder) rewind(start place) {
	d.next, d.depth, d.indirections, d.replay = start.first, 0, 0, replay{referenced: -1}
}

// load makes data the whole input.
func (d *Decoder) load(set *plan.Set, data []byte) {
	d.in = inputOf(data)
	d.start(set, len(data))
}
