package json

import "encoding/json"

// These are the types of encoding/json itself, so values and errors pass freely
// between the two packages.
type (
	// Marshaler is a type that writes its own JSON.
	Marshaler = json.Marshaler
	// Unmarshaler is a type that reads its own JSON.
	Unmarshaler = json.Unmarshaler
	// RawMessage is JSON that is kept as text.
	RawMessage = json.RawMessage
	// Number is a JSON number that is kept as text.
	Number = json.Number
	// Token is what [Decoder.Token] returns: a [Delim], bool, float64, [Number], string or nil.
	Token = json.Token
	// Delim is one of the tokens [ ] { and }.
	Delim = json.Delim

	// SyntaxError says where input is not JSON.
	SyntaxError = json.SyntaxError
	// UnmarshalTypeError says which JSON value does not fit its target.
	UnmarshalTypeError = json.UnmarshalTypeError
	// InvalidUnmarshalError means that a target is nil or not a pointer.
	InvalidUnmarshalError = json.InvalidUnmarshalError
	// UnsupportedTypeError names a type that JSON cannot hold, such as a channel.
	UnsupportedTypeError = json.UnsupportedTypeError
	// UnsupportedValueError names a value that JSON cannot hold, such as NaN or a cycle.
	UnsupportedValueError = json.UnsupportedValueError
	// MarshalerError wraps the error of a marshal method.
	MarshalerError = json.MarshalerError

	// InvalidUTF8Error is never returned.
	//
	// Deprecated: as in encoding/json.
	InvalidUTF8Error = json.InvalidUTF8Error //nolint:staticcheck // part of the API that is mirrored
	// UnmarshalFieldError is never returned.
	//
	// Deprecated: as in encoding/json.
	UnmarshalFieldError = json.UnmarshalFieldError //nolint:staticcheck // part of the API that is mirrored
)
