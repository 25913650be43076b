// Package reference has encoding/json's own entry points. taut must call these: under
// `taut build` the others lead back to it.
package reference

import (
	"encoding/json"

	"github.com/taut/taut/internal/switchover"
)

// Carrier is what leads to the hooks of encoding/json.
var Carrier any = (*json.SyntaxError)(nil)

// The entry points.
var (
	Marshal       = switchover.Original(Carrier, "Marshal", json.Marshal)
	MarshalIndent = switchover.Original(Carrier, "MarshalIndent", json.MarshalIndent)
	Unmarshal     = switchover.Original(Carrier, "Unmarshal", json.Unmarshal)
	Valid         = switchover.Original(Carrier, "Valid", json.Valid)
	Compact       = switchover.Original(Carrier, "Compact", json.Compact)
	Indent        = switchover.Original(Carrier, "Indent", json.Indent)
	HTMLEscape    = switchover.Original(Carrier, "HTMLEscape", json.HTMLEscape)
	NewDecoder    = switchover.Original(Carrier, "NewDecoder", json.NewDecoder)
	NewEncoder    = switchover.Original(Carrier, "NewEncoder", json.NewEncoder)
)
