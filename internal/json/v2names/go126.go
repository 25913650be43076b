//go:build goexperiment.jsonv2 && !go1.27

package v2names

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"

	"github.com/taut/taut/internal/switchover"
)

// The types.
type (
	Decoder         = jsontext.Decoder
	Encoder         = jsontext.Encoder
	Pointer         = jsontext.Pointer
	Value           = jsontext.Value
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
	AllowDuplicateNames  = jsontext.AllowDuplicateNames
	AllowInvalidUTF8     = jsontext.AllowInvalidUTF8
	NewDecoder           = jsontext.NewDecoder
	String               = jsontext.String
	StringifyNumbers     = jsonv2.StringifyNumbers
	GetSwitch            = jsonv2.GetOption[bool]
	Multiline            = jsontext.Multiline
	SpaceAfterColon      = jsontext.SpaceAfterColon
	JoinOptions          = jsonv2.JoinOptions
	RejectUnknownMembers = jsonv2.RejectUnknownMembers
)

// Carrier is what leads to the hooks of encoding/json/v2.
var Carrier any = (*jsonv2.SemanticError)(nil)

// The entry points. taut must call these: under `taut build` the others lead back to it.
var (
	Marshal         = switchover.Original(Carrier, "Marshal", jsonv2.Marshal)
	MarshalWrite    = switchover.Original(Carrier, "MarshalWrite", jsonv2.MarshalWrite)
	MarshalEncode   = switchover.Original(Carrier, "MarshalEncode", jsonv2.MarshalEncode)
	Unmarshal       = switchover.Original(Carrier, "Unmarshal", jsonv2.Unmarshal)
	UnmarshalRead   = switchover.Original(Carrier, "UnmarshalRead", jsonv2.UnmarshalRead)
	UnmarshalDecode = switchover.Original(Carrier, "UnmarshalDecode", jsonv2.UnmarshalDecode)
)

// The errors.
var (
	ErrDuplicateName = jsontext.ErrDuplicateName
	ErrUnknownName   = jsonv2.ErrUnknownName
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
