//go:build goexperiment.jsonv2 && go1.27

package encode

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
)

// These are the names that the mirror needs. go vet allows them only in a file for Go 1.27,
// which the experiment of Go 1.26 cannot build, so each of the two has this list.
type (
	textEncoder = jsontext.Encoder
	marshalerTo = jsonv2.MarshalerTo
	options     = jsonv2.Options
)

var (
	marshalWrite, marshalEncode, joinOptions = jsonv2.MarshalWrite, jsonv2.MarshalEncode, jsonv2.JoinOptions

	beginObject, endObject = jsontext.BeginObject, jsontext.EndObject
	beginArray, endArray   = jsontext.BeginArray, jsontext.EndArray
	nullToken              = jsontext.Null

	htmlOptions  = json.DefaultOptionsV1()
	plainOptions = joinOptions(htmlOptions, jsontext.EscapeForHTML(false))
)
