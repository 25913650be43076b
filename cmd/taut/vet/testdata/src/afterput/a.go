package afterput

import (
	"bytes"
	"errors"
	"sync"
)

var pool sync.Pool

func get() *bytes.Buffer { return pool.Get().(*bytes.Buffer) }

func put(buf *bytes.Buffer) {
	if buf.Cap() > 1<<16 {
		return
	}
	pool.Put(buf)
}

func used() string {
	buf := get()
	pool.Put(buf)
	return buf.String() // want `buf is used after Put`
}

func twice(failed bool) {
	buf := get()
	if failed {
		put(buf)
	}
	put(buf) // want `buf is used after Put`
}

func bytesKept() []byte {
	buf := get()
	out := buf.Bytes()[1:]
	put(buf)
	return out // want `out is memory of buf`
}

func deferred() ([]byte, error) {
	buf := get()
	defer put(buf)
	return buf.Bytes(), nil // want `this returns memory of buf`
}

func namedResult() (out []byte) {
	p := pool.Get().(*[]byte)
	defer func() { pool.Put(p) }()
	if len(*p) == 0 {
		return
	}
	out = append((*p)[:0], 'x')
	return // want `this returns memory of p`
}

func copies(how int) ([]byte, string) {
	buf := get()
	defer put(buf)
	switch how {
	case 0:
		return bytes.Clone(buf.Bytes()), buf.String()
	case 1:
		return append([]byte(nil), buf.Bytes()...), string(buf.Bytes())
	case 2:
		return append(buf.Bytes()[:0:0], buf.Bytes()...), ""
	}
	out := buf.Bytes()
	out = bytes.Clone(out)
	return out, ""
}

func onlyOnFailure(ok bool) (_ *bytes.Buffer, err error) {
	buf := get()
	defer func() {
		if err != nil {
			pool.Put(buf)
		}
	}()
	if !ok {
		return nil, errors.New("no")
	}
	return buf, nil
}

func otherPaths(all []*bytes.Buffer, done bool) int {
	for _, buf := range all {
		buf.Reset()
		pool.Put(buf)
	}
	for range 3 {
		buf := get()
		buf.Reset()
		pool.Put(buf)
	}
	buf := get()
	pool.Put(buf)
	buf = get()
	data := buf.Bytes()
	if done {
		pool.Put(buf)
	}
	if !done {
		buf.Reset()
	}
	return len(data)
}

type encoder struct {
	out     []byte
	scratch [8]byte
	refs    int
}

func (e *encoder) free() { pool.Put(e) }

func (e *encoder) unref() {
	if e.refs--; e.refs == 0 {
		pool.Put(e)
	}
}

func field(small bool) []byte {
	e := pool.Get().(*encoder)
	defer e.free()
	if small {
		return e.scratch[:1] // want `this returns memory of e`
	}
	e.out = append(e.out[:0], 'x')
	return e.out // want `this returns memory of e`
}

func handedOver() []byte {
	e := pool.Get().(*encoder)
	out := e.out
	e.out = nil
	e.free()
	return out
}

func counted(e *encoder) int {
	e.unref()
	return e.refs
}
