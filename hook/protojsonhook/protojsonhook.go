// Package protojsonhook is [github.com/taut/taut/hook] for a program that also uses ProtoJSON,
// as all that use gRPC do. It lets taut serve protobuf-go's packages proto and protojson too.
package protojsonhook

import (
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	_ "github.com/taut/taut/hook/protohook" // protojson imports proto
	"github.com/taut/taut/internal/protojson/reference"
	"github.com/taut/taut/internal/switchover"
	taut "github.com/taut/taut/protojson"
)

// taut words its own errors, and has limits of its own. Code that never heard of
// it must see neither, so a call that fails is made again by protobuf-go.

func init() {
	switchover.Hook(reference.Carrier, "MarshalOptions.Marshal", func(o protojson.MarshalOptions, m proto.Message) ([]byte, error) {
		if out, err := taut.MarshalOptions(o).Marshal(m); err == nil {
			return out, nil
		}
		return reference.Marshal(o, m)
	})
	switchover.Hook(reference.Carrier, "MarshalOptions.MarshalAppend", func(o protojson.MarshalOptions, b []byte, m proto.Message) ([]byte, error) {
		if out, err := taut.MarshalOptions(o).MarshalAppend(b, m); err == nil {
			return out, nil
		}
		return reference.MarshalAppend(o, b, m)
	})
	switchover.Hook(reference.Carrier, "UnmarshalOptions.Unmarshal", func(o protojson.UnmarshalOptions, b []byte, m proto.Message) error {
		if taut.UnmarshalOptions(o).Unmarshal(b, m) == nil {
			return nil
		}
		return reference.Unmarshal(o, b, m)
	})
}
