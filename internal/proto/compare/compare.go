// Package compare runs the Protobuf calls that package switchover diverts, and
// finds where taut's result differs from that of protobuf-go.
package compare

import (
	"bytes"
	"math"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/proto/reference"
	"github.com/taut/taut/internal/switchover"
)

// Call describes a diverted call.
type Call struct {
	Name    string // such as "proto.Marshal"
	Message proto.Message
	// Resolver is the one in the call's options, or nil.
	Resolver any
	// Merges is set if decoding keeps what the message holds.
	Merges bool
	// Deterministic is set if the bytes of two encodings must be the same.
	Deterministic bool
}

// Decoding is one side of a call that decodes into target.
type Decoding = func(target proto.Message) error

// Decode runs a call that decodes. The trial gets a new message.
func (c Call) Decode(trial, reference Decoding) error {
	_, err := run(c, diffMessages, func() (proto.Message, error) {
		fresh := c.Message.ProtoReflect().New().Interface()
		return fresh, trial(fresh)
	}, func() (proto.Message, error) {
		return c.Message, reference(c.Message)
	})
	return err
}

// Encode runs a call that encodes. Encodings of a map vary, so two that are not the
// same are compared as the reference's function read decodes them.
func (c Call) Encode(trial, reference func() ([]byte, error), read func([]byte, proto.Message) error) ([]byte, error) {
	return run(c, func(got, want []byte) *switchover.Path {
		if bytes.Equal(got, want) {
			return nil
		}
		gotMessage, wantMessage := c.Message.ProtoReflect().New().Interface(), c.Message.ProtoReflect().New().Interface()
		if gotErr, wantErr := read(got, gotMessage), read(want, wantMessage); gotErr != nil || wantErr != nil {
			return switchover.HereIf(gotErr == nil || wantErr == nil || c.Deterministic)
		}
		if path := diffMessages(gotMessage, wantMessage); path != nil {
			return path
		}
		return switchover.HereIf(c.Deterministic)
	}, trial, reference)
}

// ReadWire decodes all that the wire format can hold, for [Call.Encode].
func ReadWire(b []byte, m proto.Message) error {
	return reference.Unmarshal(proto.UnmarshalOptions{AllowPartial: true, RecursionLimit: math.MaxInt32}, b, m)
}

// Size runs a call that measures.
func (c Call) Size(trial, reference func() int) int {
	size, _ := run(c, func(got, want int) *switchover.Path { return switchover.HereIf(got != want) },
		func() (int, error) { return trial(), nil },
		func() (int, error) { return reference(), nil })
	return size
}

// run takes any two errors as the same, since taut's say more.
func run[R any](c Call, diff func(got, want R) *switchover.Path, trial, reference func() (R, error)) (R, error) {
	layout.HandOver()
	if c.Message == nil || !switchover.Compares() {
		return reference()
	}
	return switchover.Call[R]{
		Name: c.Name, Type: string(proto.MessageName(c.Message)),
		Trial: trial, Reference: reference, Diff: diff, Skip: c.skip,
	}.Run()
}

func (c Call) skip() switchover.Skip {
	_, isRegistry := c.Resolver.(*protoregistry.Types)
	switch {
	case c.Resolver != nil && !isRegistry, mayRunOwnCode(c.Message):
		return switchover.OwnMarshaler
	case c.Merges && !proto.Equal(c.Message, c.Message.ProtoReflect().New().Interface()):
		return switchover.FilledTarget
	}
	return switchover.NoSkip
}
