package protojson_test

import (
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/testkit/apitest"
	"github.com/taut/taut/protojson"
)

// Arena has no counterpart in protobuf-go.
var _ interface {
	Unmarshal(b []byte, m proto.Message) error
	UnmarshalWith(o protojson.UnmarshalOptions, b []byte, m proto.Message) error
	Reset()
} = new(protojson.Arena)

func TestHasTheWholeAPI(t *testing.T) {
	apitest.CheckNames(t, "google.golang.org/protobuf/encoding/protojson")
	apitest.CheckMembers[protojson.MarshalOptions, ref.MarshalOptions](t)
	apitest.CheckMembers[protojson.UnmarshalOptions, ref.UnmarshalOptions](t)
}
