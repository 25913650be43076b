package httpbody

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/taut/taut/internal/kernel/bufpool"
)

// Body is bytes in pooled memory. Copies of a Body are the same body, and the zero
// Body is empty.
type Body struct {
	message    *bufpool.Message
	generation uint64
}

// Read reads r to its end, and allocates nothing once the pool is warm. Its error is
// an [*Error]: with status 413 and an [*http.MaxBytesError] if r has more than limit
// bytes, and otherwise with status 400 and the error of r.
func Read(r io.Reader, limit int64) (Body, error) {
	m, err := bufpool.Read(r, limit, -1)
	if err != nil {
		return Body{}, readError(err, limit)
	}
	return Body{m, m.Generation.Load()}, nil
}

// Bytes returns the content, or nil once b is released. The slice must not be used
// after [Body.Release].
func (b Body) Bytes() []byte {
	if b.message == nil || b.message.Generation.Load() != b.generation {
		return nil
	}
	return slices.Clip(b.message.Bytes)
}

// Release gives the memory back. Only the first call does anything, even if the
// memory holds another body by the time of the second.
func (b Body) Release() {
	if b.message != nil && b.message.Generation.CompareAndSwap(b.generation, b.generation+1) {
		b.message.Release()
	}
}

// readError gives a status to an error of [bufpool.Read].
func readError(err error, limit int64) error {
	if errors.Is(err, bufpool.ErrTooLarge) {
		err = &http.MaxBytesError{Limit: limit}
	}
	if cause, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &Error{http.StatusRequestEntityTooLarge, fmt.Errorf("%w: the limit is %d bytes", err, cause.Limit)}
	}
	return &Error{http.StatusBadRequest, err}
}
