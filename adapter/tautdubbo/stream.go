package tautdubbo

import (
	"bytes"
	"fmt"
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

// attachments reads the map that ends a body. Like dubbo-go, it takes null or "" for none.
func (r *reader) attachments() (map[string]any, error) {
	var v any
	if err := r.Decode(&v); err != nil {
		return nil, fmt.Errorf("attachments: %w", err)
	}
	if m, ok := v.(map[any]any); ok {
		return impl.ToMapStringInterface(m), nil
	}
	if v == nil || v == "" {
		return nil, nil
	}
	return nil, fmt.Errorf("the attachments are a %T, not a map", v)
}
