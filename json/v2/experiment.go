//go:build goexperiment.jsonv2 && !go1.27

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
)

// The experiment in Go 1.26 has other tags, options and errors than Go 1.27, so it serves every call itself.

// These are the types of encoding/json/v2.
type (
	// Marshaler is [encoding/json/v2.Marshaler].
	Marshaler = json.Marshaler
	// MarshalerTo is [encoding/json/v2.MarshalerTo].
	MarshalerTo = json.MarshalerTo
	// Marshalers is [encoding/json/v2.Marshalers].
	Marshalers = json.Marshalers
	// Options is [encoding/json/v2.Options].
	Options = json.Options
	// SemanticError is [encoding/json/v2.SemanticError].
	SemanticError = json.SemanticError
	// Unmarshaler is [encoding/json/v2.Unmarshaler].
	Unmarshaler = json.Unmarshaler
	// UnmarshalerFrom is [encoding/json/v2.UnmarshalerFrom].
	UnmarshalerFrom = json.UnmarshalerFrom
	// Unmarshalers is [encoding/json/v2.Unmarshalers].
	Unmarshalers = json.Unmarshalers
)

// ErrUnknownName is [encoding/json/v2.ErrUnknownName].
var ErrUnknownName = json.ErrUnknownName

// SkipFunc is [encoding/json/v2.SkipFunc].
var SkipFunc = json.SkipFunc

// Marshal forwards to [encoding/json/v2.Marshal].
func Marshal(in any, opts ...Options) ([]byte, error) { return json.Marshal(in, opts...) }

// MarshalWrite forwards to [encoding/json/v2.MarshalWrite].
func MarshalWrite(out io.Writer, in any, opts ...Options) error {
	return json.MarshalWrite(out, in, opts...)
}

// MarshalEncode forwards to [encoding/json/v2.MarshalEncode].
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) error {
	return json.MarshalEncode(out, in, opts...)
}

// Unmarshal forwards to [encoding/json/v2.Unmarshal].
func Unmarshal(in []byte, out any, opts ...Options) error { return json.Unmarshal(in, out, opts...) }

// UnmarshalRead forwards to [encoding/json/v2.UnmarshalRead].
func UnmarshalRead(in io.Reader, out any, opts ...Options) error {
	return json.UnmarshalRead(in, out, opts...)
}

// UnmarshalDecode forwards to [encoding/json/v2.UnmarshalDecode].
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) error {
	return json.UnmarshalDecode(in, out, opts...)
}

// Deterministic forwards to [encoding/json/v2.Deterministic].
func Deterministic(v bool) Options { return json.Deterministic(v) }

// FormatNilMapAsNull forwards to [encoding/json/v2.FormatNilMapAsNull].
func FormatNilMapAsNull(v bool) Options { return json.FormatNilMapAsNull(v) }

// FormatNilSliceAsNull forwards to [encoding/json/v2.FormatNilSliceAsNull].
func FormatNilSliceAsNull(v bool) Options { return json.FormatNilSliceAsNull(v) }

// MatchCaseInsensitiveNames forwards to [encoding/json/v2.MatchCaseInsensitiveNames].
func MatchCaseInsensitiveNames(v bool) Options { return json.MatchCaseInsensitiveNames(v) }

// OmitZeroStructFields forwards to [encoding/json/v2.OmitZeroStructFields].
func OmitZeroStructFields(v bool) Options { return json.OmitZeroStructFields(v) }

// RejectUnknownMembers forwards to [encoding/json/v2.RejectUnknownMembers].
func RejectUnknownMembers(v bool) Options { return json.RejectUnknownMembers(v) }

// StringifyNumbers forwards to [encoding/json/v2.StringifyNumbers].
func StringifyNumbers(v bool) Options { return json.StringifyNumbers(v) }

// DiscardUnknownMembers forwards to [encoding/json/v2.DiscardUnknownMembers].
func DiscardUnknownMembers(v bool) Options { return json.DiscardUnknownMembers(v) }

// DefaultOptionsV2 forwards to [encoding/json/v2.DefaultOptionsV2].
func DefaultOptionsV2() Options { return json.DefaultOptionsV2() }

// JoinOptions forwards to [encoding/json/v2.JoinOptions].
func JoinOptions(srcs ...Options) Options { return json.JoinOptions(srcs...) }

// GetOption forwards to [encoding/json/v2.GetOption].
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return json.GetOption(opts, setter)
}

// WithMarshalers forwards to [encoding/json/v2.WithMarshalers].
func WithMarshalers(v *Marshalers) Options { return json.WithMarshalers(v) }

// WithUnmarshalers forwards to [encoding/json/v2.WithUnmarshalers].
func WithUnmarshalers(v *Unmarshalers) Options { return json.WithUnmarshalers(v) }

// JoinMarshalers forwards to [encoding/json/v2.JoinMarshalers].
func JoinMarshalers(ms ...*Marshalers) *Marshalers { return json.JoinMarshalers(ms...) }

// JoinUnmarshalers forwards to [encoding/json/v2.JoinUnmarshalers].
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers { return json.JoinUnmarshalers(us...) }

// MarshalFunc forwards to [encoding/json/v2.MarshalFunc].
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers { return json.MarshalFunc(fn) }

// MarshalToFunc forwards to [encoding/json/v2.MarshalToFunc].
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return json.MarshalToFunc(fn)
}

// UnmarshalFunc forwards to [encoding/json/v2.UnmarshalFunc].
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers { return json.UnmarshalFunc(fn) }

// UnmarshalFromFunc forwards to [encoding/json/v2.UnmarshalFromFunc].
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return json.UnmarshalFromFunc(fn)
}

// Append appends the JSON for in to dst. On an error it returns dst as it was.
func Append(dst []byte, in any, opts ...Options) ([]byte, error) {
	out, err := json.Marshal(in, opts...)
	if err != nil {
		return dst, err
	}
	return append(dst, out...), nil
}

// Arena reuses no memory before Go 1.27.
type Arena struct{}

// Unmarshal is the function [Unmarshal].
func (*Arena) Unmarshal(in []byte, out any, opts ...Options) error {
	return json.Unmarshal(in, out, opts...)
}

// Reset does nothing.
func (*Arena) Reset() {}
