// Package reference has the own entry points of protobuf-go's package protojson. taut must
// call these: under `taut build` the others lead back to it.
package reference

import (
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/taut/taut/internal/switchover"
)

// Carrier is what leads to the hooks of that package.
var Carrier any = protojson.MarshalOptions{}

// The entry points, which take their options first.
var (
	Marshal       = switchover.Original(Carrier, "MarshalOptions.Marshal", protojson.MarshalOptions.Marshal)
	MarshalAppend = switchover.Original(Carrier, "MarshalOptions.MarshalAppend", protojson.MarshalOptions.MarshalAppend)
	Unmarshal     = switchover.Original(Carrier, "UnmarshalOptions.Unmarshal", protojson.UnmarshalOptions.Unmarshal)
)
