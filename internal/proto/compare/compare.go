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
	// Other is the second message of a call that takes two.
	Other proto.Message
	// Resolver is the one in the call's options, or nil.
	Resolver any
	// Merges is set if decoding keeps what the message holds.
	Merges bool
	// Deterministic is set if the bytes of two encodings must be the same.
	Deterministic bool

	trialFirst bool // the reference changes what the trial reads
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
	size, _ := run(c, diffPlain,
		func() (int, error) { return trial(), nil },
		func() (int, error) { return reference(), nil })
	return size
}

// Clone runs proto.Clone.
func (c Call) Clone(trial func(proto.Message) proto.Message) proto.Message {
	m, _ := run(c, diffMessages,
		func() (proto.Message, error) { return trial(c.Message), nil },
		func() (proto.Message, error) { return reference.Clone(c.Message), nil })
	return m
}

// Equal runs proto.Equal.
func (c Call) Equal(trial func(x, y proto.Message) bool) bool {
	same, _ := run(c, diffPlain,
		func() (bool, error) { return trial(c.Message, c.Other), nil },
		func() (bool, error) { return reference.Equal(c.Message, c.Other), nil })
	return same
}

// Merge runs proto.Merge. A clone is not always exact, since it loses negative zeros, so
// the trial has both sides merge into one. Its result is where they differ.
func (c Call) Merge(trial func(dst, src proto.Message)) {
	c.trialFirst = true
	_, _ = run(c, func(found, _ *switchover.Path) *switchover.Path { return found }, func() (*switchover.Path, error) {
		got, want := reference.Clone(c.Message), reference.Clone(c.Message)
		trial(got, c.Other)
		reference.Merge(want, c.Other)
		return diffMessages(got, want), nil
	}, func() (*switchover.Path, error) {
		reference.Merge(c.Message, c.Other)
		return nil, nil
	})
}

func diffPlain[T comparable](got, want T) *switchover.Path { return switchover.HereIf(got != want) }

// run takes any two errors as the same, since taut's say more.
func run[R any](c Call, diff func(got, want R) *switchover.Path, trial, reference func() (R, error)) (R, error) {
	layout.HandOver()
	if c.Message == nil || !switchover.Compares() {
		return reference()
	}
	return switchover.Call[R]{
		Name: c.Name, Type: string(proto.MessageName(c.Message)),
		Trial: trial, TrialFirst: c.trialFirst, Reference: reference, Diff: diff, Skip: c.skip,
	}.Run()
}

func (c Call) skip() switchover.Skip {
	_, isRegistry := c.Resolver.(*protoregistry.Types)
	switch {
	case c.Resolver != nil && !isRegistry, mayRunOwnCode(c.Message), c.Other != nil && mayRunOwnCode(c.Other):
		return switchover.OwnMarshaler
	case c.Merges && !reference.Equal(c.Message, c.Message.ProtoReflect().New().Interface()):
		return switchover.FilledTarget
	}
	return switchover.NoSkip
}
