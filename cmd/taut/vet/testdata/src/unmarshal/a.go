package unmarshal

import (
	"net/http"

	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/json"
	jsonv2 "github.com/taut/taut/json/v2"
)

type order struct{ ID int }

func decode[T any](data []byte, r *http.Request, dec *json.Decoder, o order, m map[string]int, target any, generic T) {
	json.Unmarshal(data, o)               // want `^call of Unmarshal passes non-pointer as second argument$`
	dec.Decode(m)                         // want `^call of Decode passes non-pointer$`
	httpbody.Decode(r, nil)               // want `call of Decode passes non-pointer as second`
	jsonv2.UnmarshalRead(r.Body, o, 1, 2) // want `call of UnmarshalRead passes non-pointer as second`

	json.Unmarshal(data, &o)
	json.Unmarshal(data, target)
	json.Unmarshal(data, generic)
	json.Unmarshal(both())
	jsonv2.UnmarshalRead(r.Body, &o, 1)
	(*json.Decoder).Decode(dec, &o)
	json.Marshal(o)
}

func both() ([]byte, any) { return nil, nil }
