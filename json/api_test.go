package json_test

import (
	std "encoding/json"
	"slices"
	"testing"

	"github.com/taut/taut/internal/testkit/apitest"
	"github.com/taut/taut/json"
)

// Arena has no counterpart in encoding/json.
var _ interface {
	Unmarshal(data []byte, v any) error
	Reset()
} = new(json.Arena)

func TestHasTheWholeAPI(t *testing.T) {
	if names := apitest.CheckNames(t, "encoding/json"); slices.Contains(names, "Options") != referenceIsV2 {
		t.Errorf("read the wrong files of encoding/json: %v", names)
	}
	apitest.CheckMembers[json.Decoder, std.Decoder](t)
	apitest.CheckMembers[json.Encoder, std.Encoder](t)
}

func TestTypesAreAliases(t *testing.T) {
	for _, p := range []any{
		new(json.RawMessage), new(json.Number), new(json.Delim), new(json.Token), new(json.Marshaler), new(json.Unmarshaler),
		new(json.SyntaxError), new(json.UnmarshalTypeError), new(json.InvalidUnmarshalError),
		new(json.MarshalerError), new(json.UnsupportedTypeError), new(json.UnsupportedValueError),
	} {
		switch p.(type) {
		case *std.RawMessage, *std.Number, *std.Delim, *std.Token, *std.Marshaler, *std.Unmarshaler,
			*std.SyntaxError, *std.UnmarshalTypeError, *std.InvalidUnmarshalError,
			*std.MarshalerError, *std.UnsupportedTypeError, *std.UnsupportedValueError:
		default:
			t.Errorf("%T is not the type of encoding/json", p)
		}
	}
}
