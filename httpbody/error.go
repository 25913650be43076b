package httpbody

import (
	"errors"
	"net/http"
)

// Error is a failure, with the status to reply with:
//
//   - 400: the body is malformed, cut off, or does not fit the target
//   - 406: no format for the value is acceptable to the client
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

// Status returns the status of the [*Error] in err's chain, or 500 if there is none.
func Status(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Status
	}
	return http.StatusInternalServerError
}
