// The tests of package protojson see only its exported API, and take their expected
// results from protobuf-go. TAUT_PROTO_ROUNDS multiplies the number of random rounds,
// and TAUT_PROTO_SEED is the first seed.
package protojson_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/protojson"
)

// distinctTypes are the test schemas' messages, the well-known types, and some that protobuf-go serves.
var distinctTypes = func() []protoreflect.MessageType {
	known := typeOf(new(forjson.Known))
	list := append(testpb.Types(), known, typeOf(new(forjson.Names)), typeOf(new(forjson.Host)), dynamicpb.NewMessageType(known.Descriptor()),
		typeOf(new(descriptorpb.FileDescriptorSet)), typeOf(new(descriptorpb.FieldOptions)))
	for i := range 18 {
		if fd := known.Descriptor().Fields().Get(i); fd.Message() != nil {
			list = append(list, known.New().NewField(fd).Message().Type())
		}
	}
	return list
}()

// types has the richest of them several times.
var types = func() []protoreflect.MessageType {
	list := distinctTypes[:len(distinctTypes):len(distinctTypes)]
	for range 10 {
		list = append(list, typeOf(new(forjson.Known)))
	}
	return list
}()

func typeOf(m proto.Message) protoreflect.MessageType { return m.ProtoReflect().Type() }

func forSeeds(t *testing.T, n int, check func(*prototest.Gen, protoreflect.MessageType) error) {
	t.Helper()
	prototest.ForSeeds(t, types, n, check)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// dynamicTypes resolves every name to a type of dynamicpb.
var dynamicTypes = dynamicpb.NewTypes(protoregistry.GlobalFiles)

// marshalOptions returns the options that the bits stand for.
func marshalOptions(bits uint16) ref.MarshalOptions {
	o := ref.MarshalOptions{
		Multiline: bits&1 != 0, AllowPartial: bits&2 != 0, UseProtoNames: bits&4 != 0, UseEnumNumbers: bits&8 != 0,
		EmitUnpopulated: bits&16 != 0, EmitDefaultValues: bits&32 != 0,
		Indent: [8]string{1: "\t", 2: " \t "}[bits>>6&7],
	}
	o.Resolver = resolverOf(bits >> 9)
	return o
}

// unmarshalOptions returns the options that the bits stand for.
func unmarshalOptions(bits uint16) ref.UnmarshalOptions {
	return ref.UnmarshalOptions{
		AllowPartial: bits&1 != 0, DiscardUnknown: bits&2 != 0,
		RecursionLimit: [16]int{1, 2, 3, 4, 6, -1}[(bits>>2-1)&15], Resolver: resolverOf(bits >> 6),
	}
}

type resolver interface {
	protoregistry.MessageTypeResolver
	protoregistry.ExtensionTypeResolver
}

func resolverOf(bits uint16) resolver {
	return [8]resolver{1: new(protoregistry.Types), 2: dynamicTypes}[bits&7]
}

// stable returns protobuf-go's output without its random spaces.
func stable(o ref.MarshalOptions, text []byte) []byte {
	var out bytes.Buffer
	if err := json.Compact(&out, text); err != nil {
		return text
	}
	if o.Multiline && o.Indent == "" {
		o.Indent = "  "
	}
	if text = bytes.Clone(out.Bytes()); o.Indent != "" {
		out.Reset()
		_ = json.Indent(&out, text, "", o.Indent) // it has just been checked
	}
	return out.Bytes()
}

func diffErrors(got, want error) error {
	if (got == nil) != (want == nil) || errors.Is(want, proto.Error) && !errors.Is(got, proto.Error) {
		return fmt.Errorf("error %.300q, want %.300q", fmt.Sprint(got), fmt.Sprint(want))
	}
	return nil
}

// checkMarshal compares every way to encode m with protobuf-go.
func checkMarshal(o ref.MarshalOptions, m proto.Message) error {
	got, gotErr := protojson.MarshalOptions(o).Marshal(m)
	want, wantErr := o.Marshal(m)
	if err := diffErrors(gotErr, wantErr); err != nil {
		return fmt.Errorf("%+v: %w", o, err)
	}
	if want = stable(o, want); !bytes.Equal(got, want) || cap(got) != len(got) {
		return fmt.Errorf("%+v: capacity %d\n got %.2000s\nwant %.2000s", o, cap(got), got, want)
	}
	if want != nil {
		want = append([]byte("start"), want...)
	}
	if got, gotErr = protojson.MarshalOptions(o).MarshalAppend([]byte("start"), m); !bytes.Equal(got, want) {
		return fmt.Errorf("%+v: appended %.300s, want %.300s", o, got, want)
	}
	return diffErrors(gotErr, wantErr)
}

// diffMessages compares two messages that were decoded under o.
func diffMessages(o ref.UnmarshalOptions, got, want proto.Message) error {
	if !proto.Equal(got, want) {
		return fmt.Errorf("got %.300v, want %.300v", fmt.Sprint(got), fmt.Sprint(want))
	}
	if _, dynamic := got.(*dynamicpb.Message); dynamic || o.Resolver == dynamicTypes {
		return nil
	}
	return prototest.Diff(got, want)
}

// checkUnmarshal compares the decoding of text with protobuf-go's.
func checkUnmarshal(o ref.UnmarshalOptions, text []byte, mt protoreflect.MessageType) error {
	got, want := mt.New().Interface(), mt.New().Interface()
	gotErr, wantErr := protojson.UnmarshalOptions(o).Unmarshal(text, got), o.Unmarshal(text, want)
	err := diffErrors(gotErr, wantErr)
	switch {
	case err != nil:
	case gotErr != nil && !switchover.Diverts() && !strings.Contains(gotErr.Error(), "(line "):
		err = fmt.Errorf("no position in: %w", gotErr)
	case gotErr == nil:
		err = diffMessages(o, got, want)
	}
	if err != nil {
		return fmt.Errorf("%+v, %s from %.2000q: %w", o, mt.Descriptor().FullName(), text, err)
	}
	return nil
}

// encoded returns protobuf-go's JSON for m.
func encoded(m proto.Message) []byte {
	o := ref.MarshalOptions{AllowPartial: true}
	text, err := o.Marshal(m)
	if err != nil {
		panic(err)
	}
	return stable(o, text)
}
