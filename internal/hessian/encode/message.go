package encode

import "github.com/taut/taut/internal/kernel/mem"

// Message writes the values of one stream with one pooled encoder. After a failure it must start again.
type Message struct {
	e *Encoder
	n int
}

// NewMessage starts a stream.
func NewMessage() Message {
	e := pool.Get().(*Encoder)
	e.start()
	e.keeps = true // a value may be garbage before the next is made
	return Message{e: e}
}

// Restart drops all that was written.
func (m *Message) Restart() {
	m.e.reset()
	m.e.start()
	m.n, m.e.keeps = 0, true
}

// Encode writes v.
func (m *Message) Encode(v any) error { return m.wrote(m.e.dynamic(m.n, v)) }

// Text is Encode for a string.
func (m *Message) Text(s string) error { return m.wrote(m.e.reservedText(m.n, s)) }

// Undeclared writes a map whose values nothing declares, so that a slice in it stays an array.
func (m *Message) Undeclared(entries map[string]any) error {
	e := m.e
	e.out.Reserve(m.n, 0)
	n := typedEntries(e, e.mapHead(m.n, nil), entries, (*Encoder).reservedText, (*Encoder).dynamic)
	e.depth--
	return m.wrote(e.endMap(n))
}

func (m *Message) wrote(n int) error {
	if n < 0 {
		return m.e.takeError()
	}
	m.n = n
	return nil
}

// Bytes returns the stream so far. It is valid until the next call of any method.
func (m *Message) Bytes() []byte { return mem.Bytes(m.e.out.Base, 0, m.n) }

// Close ends the use of m.
func (m *Message) Close() {
	m.e.release(m.n)
	m.e = nil
}
