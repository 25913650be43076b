package protojson_test

import (
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"

	"github.com/taut/taut/internal/apitest"
	"github.com/taut/taut/protojson"
)

func TestHasTheWholeAPI(t *testing.T) {
	apitest.CheckNames(t, "google.golang.org/protobuf/encoding/protojson")
	apitest.CheckMembers[protojson.MarshalOptions, ref.MarshalOptions](t)
	apitest.CheckMembers[protojson.UnmarshalOptions, ref.UnmarshalOptions](t)
}
