package poolreset

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"net/url"
	"sync"
)

type server struct{ frames, sized, drained, either, values, pairs, loops, lazy, headers, scratch, contexts, reread sync.Pool }

func (s *server) frame(w io.Writer, n uint32) {
	b := s.frames.Get().([]byte) // want `the object from`
	b = binary.BigEndian.AppendUint32(b, n)
	w.Write(b)
	s.frames.Put(b)
}

func (s *server) frameFromStart(w io.Writer, n uint32) {
	b := s.sized.Get().([]byte)
	b = binary.BigEndian.AppendUint32(b, n)
	w.Write(b)
	s.sized.Put(b[:0])
}

func (s *server) drain(w io.Writer, r io.Reader) {
	buf := s.drained.Get().(*bytes.Buffer)
	defer s.drained.Put(buf)
	defer buf.Reset()
	io.Copy(buf, r)
	w.Write(buf.Bytes())
}

func (s *server) freshOrReset(p []byte) {
	b := s.either.Get().(*[]byte)
	if cap(*b) < len(p) {
		*b = make([]byte, 0, len(p))
	} else {
		*b = (*b)[:0]
	}
	*b = append(*b, p...)
	s.either.Put(b)
}

func (s *server) query(key string) string {
	values := s.values.Get().(url.Values)
	values[key] = nil
	defer func() {
		for k := range values {
			delete(values, k)
		}
		s.values.Put(values)
	}()
	return values.Encode()
}

type pair struct {
	buf *bytes.Buffer
	enc *json.Encoder
}

func (s *server) encode(v any) string {
	p := s.pairs.Get().(*pair)
	defer s.pairs.Put(p)
	p.buf.Reset()
	p.enc.Encode(v)
	p.buf.WriteByte('\n')
	return p.buf.String()
}

func (s *server) eachLine(w io.Writer, lines []string) {
	buf := s.loops.Get().(*bytes.Buffer)
	for _, line := range lines {
		buf.WriteString(line)
		w.Write(buf.Bytes())
		buf.Reset()
	}
	s.loops.Put(buf)
}

func (s *server) onlyIfUsed() {
	buf := s.lazy.Get().(*bytes.Buffer)
	if buf.Len() > 0 {
		buf.Reset()
	}
	buf.WriteByte(1)
	s.lazy.Put(buf)
}

func (s *server) readBody(r io.Reader) int {
	buf := s.reread.Get().(*bytes.Buffer) // want `the object from`
	defer s.reread.Put(buf)
	buf.ReadFrom(r)
	return buf.Len()
}

type call struct {
	args   []string
	result bytes.Buffer
}

func (c *call) reset() { c.args = c.args[:0] }

func (s *server) forgottenField(arg string) {
	c := s.contexts.Get().(*call) // want `field result of the object`
	c.reset()
	c.args = append(c.args, arg)
	c.result.WriteString(arg)
	s.contexts.Put(c)
}

// The array is only room to work in: what is appended is never stored back.
func (s *server) room(w io.Writer, text string) {
	p := s.scratch.Get().(*[]byte)
	b := append(*p, text...)
	w.Write(b)
	s.scratch.Put(p)
}

type typedPool[T interface{ Reset() }] struct{ pool sync.Pool }

func (p *typedPool[T]) get() T { return p.pool.Get().(T) }
func (p *typedPool[T]) put(v T) {
	v.Reset()
	p.pool.Put(v)
}

func generic(p *typedPool[*bytes.Buffer]) {
	buf := p.get()
	defer p.put(buf)
	buf.WriteByte(1)
}

func (s *server) storedBack(w io.Writer, text string) {
	p := s.headers.Get().(*[]byte) // want `the object from`
	b := *p
	b = append(b, text...)
	w.Write(b)
	*p = b
	s.headers.Put(p)
}

func byAddress(pool *sync.Pool, text string) {
	b := *pool.Get().(*[]byte) // want `the object from`
	b = append(b, text...)
	pool.Put(&b)
}
