// Package hessianbody is Hessian 2 for package httpbody.
package hessianbody

import (
	"errors"
	"net/http"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/internal/hessian/decode"
)

// Format has one Hessian value in a body, without the envelope of a remote call.
//
// What it decodes may be sent on in a format without references. So it refuses a value
// that contains itself, other than an exception, or whose references stand for more than
// 64 times the body plus 1 MiB. To take any graph, use a copy whose Unmarshal
// is [hessian.Unmarshal].
var Format = httpbody.Format{
	MediaTypes: []string{"application/x-hessian", "x-application/hessian"},
	Append:     hessian.Append,
	Unmarshal:  func(data []byte, v any) error { return withStatus(decode.UnmarshalTree(data, v)) },
	Binary:     true,
}.WithArena(func() httpbody.Arena { return new(arena) })

type arena struct{ decode.Arena }

func (a *arena) Unmarshal(data []byte, v any) error { return withStatus(a.UnmarshalTree(data, v)) }

func withStatus(err error) error {
	if e, ok := errors.AsType[*hessian.Error](err); ok && e.Offset < 0 { // the fault is in v, not in data
		return &httpbody.Error{Status: http.StatusInternalServerError, Err: err}
	}
	return err
}
