// Package testpb lists the message types that the Protobuf tests run on. Its
// folders hold their schemas and generated code, which go generate rewrites.
package testpb

//go:generate go run -C ../../../interop ./protogo -dir ../internal/testkit/testpb -taut pb2/*.proto pb3/*.proto editions/*.proto
//go:generate go run -C ../../../interop ./protogo -dir ../internal/testkit/testpb -taut -opt default_api_level=API_HYBRID hybrid/*.proto
//go:generate go run -C ../../../interop ./protogo -dir ../internal/testkit/testpb -taut -opt default_api_level=API_OPAQUE opaque/*.proto
//go:generate go run -C ../../../interop ./protogo -dir ../internal/testkit/testpb plain/*.proto forjson/*.proto

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	_ "github.com/taut/taut/internal/testkit/testpb/editions" // imports all the other schemas
)

// Types returns every message type of the test schemas, sorted by name.
func Types() []protoreflect.MessageType {
	var types []protoreflect.MessageType
	protoregistry.GlobalTypes.RangeMessages(func(mt protoreflect.MessageType) bool {
		if strings.HasPrefix(string(mt.Descriptor().FullName()), "taut.test.") {
			types = append(types, mt)
		}
		return true
	})
	slices.SortFunc(types, func(a, b protoreflect.MessageType) int {
		return cmp.Compare(a.Descriptor().FullName(), b.Descriptor().FullName())
	})
	return types
}
