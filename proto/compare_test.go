package proto_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/proto"
)

// complete reports whether a call that returned err has a defined result.
func complete(err error) bool { return err == nil || strings.Contains(err.Error(), "required field") }

// checkMarshal compares every way of encoding m with protobuf-go's.
func checkMarshal(m proto.Message) error {
	for _, partial := range []bool{false, true} {
		options := proto.MarshalOptions{Deterministic: true, AllowPartial: partial}
		got, err := options.Marshal(m)
		want, wantErr := ref.MarshalOptions{Deterministic: true, AllowPartial: partial}.Marshal(m)
		if err := prototest.DiffError(err, wantErr); err != nil {
			return fmt.Errorf("%+v: %w", options, err)
		}
		if !complete(wantErr) {
			continue
		}
		if err := prototest.DiffBytes(got, want); err != nil {
			return fmt.Errorf("%+v: %w", options, err)
		}
		if (got == nil) != (want == nil) {
			return fmt.Errorf("%+v: got %#v, want %#v", options, got, want)
		}
		if n := options.Size(m); n != len(want) {
			return fmt.Errorf("%+v: Size is %d, want %d", options, n, len(want))
		}
		options.UseCachedSize = true
		got, err = options.MarshalAppend([]byte("head"), m)
		if err := errors.Join(prototest.DiffError(err, wantErr), prototest.DiffBytes(got, append([]byte("head"), want...))); err != nil {
			return fmt.Errorf("%+v: MarshalAppend: %w", options, err)
		}
	}

	size := proto.Size(m)
	got, err := proto.Marshal(m)
	appended, appendErr := proto.Append(make([]byte, 0, size), m)
	if want := ref.Size(m); size != want {
		return fmt.Errorf("Size is %d, want %d", size, want)
	}
	want, wantErr := ref.Marshal(m)
	if wantErr == nil && (got == nil) != (want == nil) {
		return fmt.Errorf("Marshal: got %#v, want %#v", got, want)
	}
	return errors.Join(
		prefixed("Marshal", diffUnordered(m, got, err, want, wantErr)),
		prefixed("Append", diffUnordered(m, appended, appendErr, want, wantErr)),
	)
}

// diffUnordered compares two encodings of m whose maps may be in different orders.
func diffUnordered(m proto.Message, got []byte, err error, want []byte, wantErr error) error {
	if err := prototest.DiffError(err, wantErr); err != nil || !complete(wantErr) || bytes.Equal(got, want) {
		return err
	}
	if len(got) != len(want) {
		return prototest.DiffBytes(got, want)
	}
	options, gotBack, wantBack := ref.UnmarshalOptions{AllowPartial: true}, typeOf(m).New().Interface(), typeOf(m).New().Interface()
	err, wantErr = options.Unmarshal(got, gotBack), options.Unmarshal(want, wantBack)
	if err != nil || wantErr != nil {
		return prototest.DiffError(err, wantErr)
	}
	return prototest.Diff(gotBack, wantBack)
}

// An unmarshaler is a way to decode: directly, or through an Arena.
type unmarshaler = func(proto.UnmarshalOptions, []byte, proto.Message) error

func direct(options proto.UnmarshalOptions, b []byte, m proto.Message) error {
	if options == (proto.UnmarshalOptions{}) {
		return proto.Unmarshal(b, m)
	}
	return options.Unmarshal(b, m)
}

func through(arena *proto.Arena) unmarshaler {
	return func(options proto.UnmarshalOptions, b []byte, m proto.Message) error {
		if options == (proto.UnmarshalOptions{}) {
			return arena.Unmarshal(b, m)
		}
		return arena.UnmarshalWith(options, b, m)
	}
}

// A decoding is an input, its options, and two equal targets.
type decoding struct {
	options   proto.UnmarshalOptions
	input     []byte
	got, want proto.Message
}

func newDecoding(mt protoreflect.MessageType, input []byte) decoding {
	return decoding{input: input, got: mt.New().Interface(), want: mt.New().Interface()}
}

// run decodes into got with unmarshal and into want with protobuf-go, and
// compares. It also reports whether the targets' content is defined.
func (d decoding) run(unmarshal unmarshaler) (defined bool, err error) {
	o := d.options
	wantErr := ref.UnmarshalOptions{
		Merge: o.Merge, AllowPartial: o.AllowPartial, DiscardUnknown: o.DiscardUnknown,
		Resolver: o.Resolver, RecursionLimit: o.RecursionLimit, NoLazyDecoding: o.NoLazyDecoding,
	}.Unmarshal(d.input, d.want)
	gotErr := unmarshal(o, d.input, d.got)
	err = prototest.DiffError(gotErr, wantErr)
	if err != nil && !complete(wantErr) && mentions(gotErr, "invalid wire-format") && !prototest.WellFramed(typeOf(d.want).Descriptor(), d.input) {
		return false, nil // the input has two faults, and each codec met another first
	}
	if err == nil && complete(wantErr) {
		err = prototest.Diff(d.got, d.want)
	}
	if err != nil {
		return false, fmt.Errorf("%w\ndecoding %.100x (%d bytes) into %T with %+v", err, d.input, len(d.input), d.got, o)
	}
	return complete(wantErr), nil
}

func (d decoding) check(unmarshal unmarshaler) error {
	_, err := d.run(unmarshal)
	return err
}

var sharedArena proto.Arena

// checkUnmarshal compares the decoding of input into m's type, with and without an Arena.
func checkUnmarshal(options proto.UnmarshalOptions, input []byte, m proto.Message) error {
	defer sharedArena.Reset()
	first, second := newDecoding(typeOf(m), input), newDecoding(typeOf(m), input)
	first.options, second.options = options, options
	if err := first.check(direct); err != nil {
		return err
	}
	return prefixed("Arena", second.check(through(&sharedArena)))
}

// defaults are the options of proto.Unmarshal.
var defaults proto.UnmarshalOptions

// optionsFrom reads decoding options from the bits of n.
func optionsFrom(n uint8) proto.UnmarshalOptions {
	options := proto.UnmarshalOptions{
		Merge: n&1 != 0, AllowPartial: n&2 != 0, DiscardUnknown: n&4 != 0, NoLazyDecoding: n&8 != 0,
		RecursionLimit: []int{0, 0, 0, 0, 1, 2, 3, 5}[n>>5],
	}
	if n&16 != 0 {
		options.Resolver = new(protoregistry.Types)
	}
	return options
}

// randomDecoding returns any input under any options, for targets that may hold data already.
func randomDecoding(g *prototest.Gen, mt protoreflect.MessageType) decoding {
	g.Vary()
	d := newDecoding(mt, g.Input(mt))
	if g.OneIn(2) {
		d.options = optionsFrom(uint8(g.Uint32()))
	}
	if d.options.Merge || g.OneIn(4) {
		seed := g.Uint64()
		for _, target := range []*proto.Message{&d.got, &d.want} {
			g := prototest.New(seed)
			g.Vary()
			g.Long = false
			*target = g.Message(mt)
		}
	}
	return d
}
