package httpbody

import (
	"errors"
	"maps"
	"net/http"
)

// Error is a failure, with the status to reply with:
//
//   - 400: the body is malformed, cut off, or does not fit the target
//   - 406: the value has several formats, and the client accepts none
//   - 413: the body is past the limit
//   - 415: the body's media type, charset or encoding is not supported
//   - 500: the value cannot be encoded, or the target is not a pointer
type Error struct {
	Status int
	Err    error
}

func (e *Error) Error() string { return "httpbody: " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// StatusCode returns the status, for frameworks that look for this method.
func (e *Error) StatusCode() int { return e.Status }

// Headers returns the header fields that belong in the reply, or nil. For status 415
// that is Accept or Accept-Encoding, which tell the client what to send instead.
func (e *Error) Headers() http.Header {
	if cause, ok := errors.AsType[*headerError](e.Err); ok {
		return cause.header
	}
	return nil
}

// Reply answers the request with the status, the [Error.Headers] and the text of e.
func (e *Error) Reply(w http.ResponseWriter) {
	maps.Copy(w.Header(), e.Headers())
	http.Error(w, e.Error(), e.Status)
}

// headerError is a cause that comes with header fields for the reply.
type headerError struct {
	error
	header http.Header
}

// Status returns the status of the [*Error] in err's chain, or 500 if there is none.
func Status(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Status
	}
	return http.StatusInternalServerError
}
