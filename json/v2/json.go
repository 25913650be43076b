//go:build goexperiment.jsonv2 && go1.27

package json

import (
	"bytes"
	"encoding/json/jsontext"
	"io"
	"reflect"
	"sync"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/switchover"
)

// Marshal returns the JSON for in, as [encoding/json/v2.Marshal] does.
func Marshal(in any, opts ...Options) (out []byte, err error) {
	c := encode.Call{Settings: settings.Of(opts...), Options: opts}
	switch {
	case !c.CanEncode():
		dialect.HandOver()
		return v2names.Marshal(in, opts...)
	case switchover.Diverts():
		return divertMarshal("json/v2.Marshal", c, in)
	}
	return c.Append(nil, in)
}

// Append appends the JSON for in to dst, and allocates only if dst is too small.
// On an error it returns dst as it was.
func Append(dst []byte, in any, opts ...Options) (out []byte, err error) {
	c := encode.Call{Settings: settings.Of(opts...), Options: opts}
	switch {
	case !c.CanEncode():
		out, err = Marshal(in, opts...)
		out = append(dst, out...)
	case switchover.Diverts():
		out, err = divertMarshal("json/v2.Append", c, in)
		out = append(dst, out...)
	default:
		out, err = c.Append(dst, in)
	}
	if err != nil {
		return dst, err
	}
	return out, nil
}

// MarshalWrite writes the JSON for in to out, as [encoding/json/v2.MarshalWrite] does.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	c := encode.Call{Settings: settings.Of(opts...), Options: opts}
	switch {
	case !c.CanEncode():
		dialect.HandOver()
		return v2names.MarshalWrite(out, in, opts...)
	case switchover.Diverts():
		return divertMarshalWrite(c, out, in)
	}
	return c.Write(out, in)
}

// MarshalEncode writes the JSON for in as the next value of out, as [encoding/json/v2.MarshalEncode] does.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	if len(opts) == 0 {
		if isDone, err := encode.Resume(out, in); isDone {
			return err
		}
	}
	return v2names.MarshalEncode(out, in, opts...)
}

// Unmarshal decodes all of in into the value that out points to, as [encoding/json/v2.Unmarshal] does.
func Unmarshal(in []byte, out any, opts ...Options) (err error) {
	return unmarshal(nil, in, out, opts)
}

func unmarshal(arena *decode.Arena, in []byte, out any, opts []Options) error {
	s := settings.Of(opts...)
	switch c := (decode.Call{Flags: s.Flags, Options: opts, Arena: arena}); {
	case !s.CanDecode():
		dialect.HandOver()
		return v2names.Unmarshal(in, out, opts...)
	case switchover.Diverts():
		return divertUnmarshal(c, in, out)
	default:
		return c.Unmarshal(in, out)
	}
}

// UnmarshalRead decodes all of in into the value that out points to, as [encoding/json/v2.UnmarshalRead] does.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	if buffer, ok := in.(*bytes.Buffer); ok && buffer != nil && isTarget(out) {
		return Unmarshal(buffer.Next(buffer.Len()), out, opts...)
	}
	s := settings.Of(opts...)
	switch c := (decode.Call{Flags: s.Flags, Options: opts}); {
	case !s.CanDecode():
		dialect.HandOver()
		return v2names.UnmarshalRead(in, out, opts...)
	case switchover.Diverts():
		return divertUnmarshalRead(c, in, out)
	default:
		return c.UnmarshalRead(in, out)
	}
}

// isTarget reports whether v can be decoded into. If not, nothing is read.
func isTarget(v any) bool {
	pointer := reflect.ValueOf(v)
	return pointer.Kind() == reflect.Pointer && !pointer.IsNil()
}

// UnmarshalDecode decodes the next value of in into the value that out points to, as
// [encoding/json/v2.UnmarshalDecode] does.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	if len(opts) == 0 {
		if isDone, err := decode.Resume(in, out); isDone {
			return err
		}
	}
	return v2names.UnmarshalDecode(in, out, opts...)
}

// Arena decodes values into memory that it reuses, under the rules of
// [github.com/taut/taut/json.Arena]. The zero Arena is ready.
type Arena struct {
	_     [0]sync.Mutex // makes go vet report copies
	arena decode.Arena
}

// Unmarshal is like the function [Unmarshal]. What out points to is not itself part of the Arena.
func (a *Arena) Unmarshal(in []byte, out any, opts ...Options) error {
	return unmarshal(&a.arena, in, out, opts)
}

// Reset ends the life of all that the Arena has decoded.
func (a *Arena) Reset() { a.arena.Reset() }
