// Package protohook is [github.com/taut/taut/hook] for a program that also uses Protobuf.
// It lets taut serve package google.golang.org/protobuf/proto too.
package protohook

import (
	"errors"
	"reflect"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/runtime/protoiface"

	_ "github.com/taut/taut/hook" // protobuf-go itself imports encoding/json
	"github.com/taut/taut/internal/proto/reference"
	"github.com/taut/taut/internal/proto/wire"
	"github.com/taut/taut/internal/switchover"
	taut "github.com/taut/taut/proto"
)

// taut's own errors say more than protobuf-go's, but code that never heard of taut
// may compare their text. So a call that fails is made again by protobuf-go.

func init() {
	switchover.Hook(reference.Carrier, "Clone", taut.Clone)
	switchover.Hook(reference.Carrier, "Equal", taut.Equal)
	switchover.Hook(reference.Carrier, "Merge", taut.Merge)
	switchover.Hook(reference.Carrier, "Marshal", func(m proto.Message) ([]byte, error) { return marshal(proto.MarshalOptions{}, m) })
	switchover.Hook(reference.Carrier, "Unmarshal", func(b []byte, m proto.Message) error {
		if err := taut.Unmarshal(b, m); !isOurs(err) {
			return err
		}
		return reference.Unmarshal(proto.UnmarshalOptions{}, b, m)
	})
	switchover.Hook(reference.Carrier, "MarshalOptions.Marshal", marshal)
	switchover.Hook(reference.Carrier, "MarshalOptions.MarshalAppend", marshalAppend)
	switchover.Hook(reference.Carrier, "MarshalOptions.MarshalState", marshalState)
	switchover.Hook(reference.Carrier, "MarshalOptions.Size", func(o proto.MarshalOptions, m proto.Message) int { return taut.MarshalOptions(o).Size(m) })
	switchover.Hook(reference.Carrier, "UnmarshalOptions.Unmarshal", unmarshal)
	switchover.Hook(reference.Carrier, "UnmarshalOptions.UnmarshalState", unmarshalState)
}

func isOurs(err error) bool {
	_, ours := errors.AsType[*wire.Error](err)
	return ours
}

// uncached drops UseCachedSize, since taut's Size fills no cache.
func uncached(o proto.MarshalOptions) proto.MarshalOptions {
	o.UseCachedSize = false
	return o
}

func marshal(o proto.MarshalOptions, m proto.Message) ([]byte, error) {
	if out, err := taut.MarshalOptions(o).Marshal(m); !isOurs(err) {
		return out, err
	}
	return reference.Marshal(uncached(o), m)
}

func marshalAppend(o proto.MarshalOptions, b []byte, m proto.Message) ([]byte, error) {
	if out, err := taut.MarshalOptions(o).MarshalAppend(b, m); !isOurs(err) {
		return out, err
	}
	return reference.MarshalAppend(uncached(o), b, m)
}

func marshalState(o proto.MarshalOptions, in protoiface.MarshalInput) (out protoiface.MarshalOutput, err error) {
	if !isOwnView(in.Message) {
		return reference.MarshalState(uncached(o), in)
	}
	out.Buf, err = marshalAppend(o, in.Buf, in.Message.Interface())
	return out, err
}

// isOwnView reports whether view is what its message gives, and not a wrapper with ways of its own.
func isOwnView(view protoreflect.Message) bool {
	return reflect.TypeOf(view) == reflect.TypeOf(view.Interface().ProtoReflect())
}

func unmarshal(o proto.UnmarshalOptions, b []byte, m proto.Message) error {
	if err := taut.UnmarshalOptions(o).Unmarshal(b, m); !isOurs(err) {
		return err
	}
	return reference.Unmarshal(o, b, retried(o, m))
}

// retried returns where a failed call is made again. m has had a part of the input merged already.
func retried(o proto.UnmarshalOptions, m proto.Message) proto.Message {
	if o.Merge {
		return m.ProtoReflect().New().Interface()
	}
	return m
}

func unmarshalState(o proto.UnmarshalOptions, in protoiface.UnmarshalInput) (protoiface.UnmarshalOutput, error) {
	if isOwnView(in.Message) {
		if out, err := taut.UnmarshalOptions(o).UnmarshalState(in); !isOurs(err) {
			return out, err
		}
		in.Message = retried(o, in.Message.Interface()).ProtoReflect()
	}
	return reference.UnmarshalState(o, in)
}
