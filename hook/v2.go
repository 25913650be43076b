//go:build goexperiment.jsonv2 && go1.27

package hook

import (
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/switchover"
	"github.com/taut/taut/json/v2"
)

func init() {
	switchover.Hook(v2names.Carrier, "Marshal", json.Marshal)
	switchover.Hook(v2names.Carrier, "MarshalWrite", json.MarshalWrite)
	switchover.Hook(v2names.Carrier, "MarshalEncode", json.MarshalEncode)
	switchover.Hook(v2names.Carrier, "Unmarshal", json.Unmarshal)
	switchover.Hook(v2names.Carrier, "UnmarshalRead", json.UnmarshalRead)
	switchover.Hook(v2names.Carrier, "UnmarshalDecode", json.UnmarshalDecode)
}
