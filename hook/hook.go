// Package hook lets taut serve every call of encoding/json and its v2 in a program, whoever makes it.
//
// `taut build` and its kin add this import themselves. With any other way of building, import
// it for its effect, and give the go command -toolexec="taut toolexec". The import alone does nothing.
//
// A program that uses Protobuf imports protohook or protojsonhook instead. Each includes the one before.
package hook

import (
	"io"

	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/json"
)

// Active reports whether this program's encoding/json is served by taut.
func Active() bool { return switchover.IsEdited(reference.Carrier) }

func init() {
	switchover.Hook(reference.Carrier, "Marshal", json.Marshal)
	switchover.Hook(reference.Carrier, "MarshalIndent", json.MarshalIndent)
	switchover.Hook(reference.Carrier, "Unmarshal", json.Unmarshal)
	switchover.Hook(reference.Carrier, "Valid", json.Valid)
	switchover.Hook(reference.Carrier, "Compact", json.Compact)
	switchover.Hook(reference.Carrier, "Indent", json.Indent)
	switchover.Hook(reference.Carrier, "HTMLEscape", json.HTMLEscape)
	// A stream of encoding/json passes each of its methods on to what these return.
	switchover.Hook(reference.Carrier, "NewDecoder", func(r io.Reader) any { return json.NewDecoder(r) })
	switchover.Hook(reference.Carrier, "NewEncoder", func(w io.Writer) any { return json.NewEncoder(w) })
}
