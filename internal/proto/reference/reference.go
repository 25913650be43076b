// Package reference has the own entry points of protobuf-go's package proto. taut must
// call these: under `taut build` the others lead back to it.
package reference

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/switchover"
)

// Carrier is what leads to the hooks of that package.
var Carrier any = proto.MarshalOptions{}

// The entry points. The methods take their options first.
var (
	Clone          = switchover.Original(Carrier, "Clone", proto.Clone)
	Equal          = switchover.Original(Carrier, "Equal", proto.Equal)
	Merge          = switchover.Original(Carrier, "Merge", proto.Merge)
	Marshal        = switchover.Original(Carrier, "MarshalOptions.Marshal", proto.MarshalOptions.Marshal)
	MarshalAppend  = switchover.Original(Carrier, "MarshalOptions.MarshalAppend", proto.MarshalOptions.MarshalAppend)
	MarshalState   = switchover.Original(Carrier, "MarshalOptions.MarshalState", proto.MarshalOptions.MarshalState)
	Size           = switchover.Original(Carrier, "MarshalOptions.Size", proto.MarshalOptions.Size)
	Unmarshal      = switchover.Original(Carrier, "UnmarshalOptions.Unmarshal", proto.UnmarshalOptions.Unmarshal)
	UnmarshalState = switchover.Original(Carrier, "UnmarshalOptions.UnmarshalState", proto.UnmarshalOptions.UnmarshalState)
)
