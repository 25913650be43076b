//go:build goexperiment.jsonv2 && go1.27

package v2names

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
)

// The types.
type (
	Decoder         = jsontext.Decoder
	Encoder         = jsontext.Encoder
	MarshalerTo     = jsonv2.MarshalerTo
	SyntacticError  = jsontext.SyntacticError
	Options         = jsonv2.Options
	SemanticError   = jsonv2.SemanticError
	UnmarshalerFrom = jsonv2.UnmarshalerFrom
)

// The functions.
var (
	AppendUnquote        = jsontext.AppendUnquote[[]byte]
	DefaultOptionsV1     = json.DefaultOptionsV1
	EscapeForHTML        = jsontext.EscapeForHTML
	Marshal              = jsonv2.Marshal
	MarshalEncode        = jsonv2.MarshalEncode
	MarshalWrite         = jsonv2.MarshalWrite
	JoinOptions          = jsonv2.JoinOptions
	RejectUnknownMembers = jsonv2.RejectUnknownMembers
	UnmarshalDecode      = jsonv2.UnmarshalDecode
)

// The tokens.
var (
	BeginArray  = jsontext.BeginArray
	EndArray    = jsontext.EndArray
	BeginObject = jsontext.BeginObject
	EndObject   = jsontext.EndObject
	Null        = jsontext.Null
)

// SetCause sets the field Err.
func SetCause(err *json.UnmarshalTypeError, cause error) { err.Err = cause }
