package tautdubbo

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"sync"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/hessian"
)

// maxPooled is the size of the largest body whose writer or reader is kept for reuse.
const maxPooled = 1 << 20

var writers, readers sync.Pool

// A writer builds the body of one frame, which is one Hessian stream.
type writer struct {
	*hessian.Encoder
	body bytes.Buffer
}

func newWriter() *writer {
	w, ok := writers.Get().(*writer)
	if !ok {
		w = new(writer)
		w.Encoder = hessian.NewEncoder(&w.body)
	}
	return w
}

// restart drops what was written.
func (w *writer) restart() {
	w.body.Reset()
	w.Reset(&w.body)
}

func (w *writer) release() {
	if w.body.Cap() <= maxPooled {
		w.restart()
		writers.Put(w)
	}
}

// A reader reads the body of one frame.
type reader struct {
	*hessian.Decoder
	body bytes.Reader
}

func newReader(body []byte) *reader {
	r, ok := readers.Get().(*reader)
	if !ok {
		r = new(reader)
		r.Decoder = hessian.NewDecoder(&r.body)
	}
	r.body.Reset(body)
	return r
}

func (r *reader) release() {
	if r.body.Size() <= maxPooled {
		r.body.Reset(nil)
		r.Reset(&r.body)
		readers.Put(r)
	}
}

// value reads a new value of type t.
func (r *reader) value(t reflect.Type) (reflect.Value, error) {
	target := reflect.New(t)
	return target.Elem(), r.Decode(target.Interface())
}

// attachments reads the map that ends a body. Like dubbo-go, it takes null or "" for none,
// makes a null value "", and drops keys that are not strings.
func (r *reader) attachments() (map[string]any, error) {
	start := r.InputOffset()
	var usual map[string]any
	if r.Decode(&usual) == nil {
		for key, value := range usual {
			if value == nil {
				usual[key] = ""
			}
		}
		return usual, nil
	}

	r.rewind(start)
	var v any
	if err := r.Decode(&v); err != nil {
		return nil, fmt.Errorf("attachments: %w", err)
	}
	if m, ok := v.(map[any]any); ok {
		return impl.ToMapStringInterface(m), nil
	}
	if v == "" {
		return nil, nil
	}
	return nil, fmt.Errorf("the attachments are a %T, not a map", v)
}

// rewind goes back to the value at offset, by way of those that it may refer to.
func (r *reader) rewind(offset int64) {
	_, _ = r.body.Seek(0, io.SeekStart) // which cannot fail
	r.Reset(&r.body)
	for r.InputOffset() < offset && r.Skip() == nil {
	}
}
