package proto_test

import (
	"errors"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/apitest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

func TestHasTheWholeAPI(t *testing.T) {
	apitest.CheckNames(t, "google.golang.org/protobuf/proto")
	apitest.CheckMembers[proto.MarshalOptions, ref.MarshalOptions](t)
	apitest.CheckMembers[proto.UnmarshalOptions, ref.UnmarshalOptions](t)
}

func TestForwardedFunctions(t *testing.T) {
	extended := new(pb2.Extendable)
	proto.SetExtension(extended, pb2.E_ExtInt32, int32(7))
	proto.SetExtension(extended, pb2.E_ExtString, "gone")
	proto.ClearExtension(extended, pb2.E_ExtString)
	var ranged []any
	proto.RangeExtensions(extended, func(_ protoreflect.ExtensionType, v any) bool {
		ranged = append(ranged, v)
		return true
	})
	pet, merged, cleared := &pb3.Pet{Name: "Rex"}, &pb3.Dice{Rolls: []int32{1}}, testpb.Record(1)
	proto.Merge(merged, &pb3.Dice{Rolls: []int32{2}})
	proto.Reset(cleared)

	for name, ok := range map[string]bool{
		"Error":               errors.Is(ref.Error, proto.Error),
		"Message":             reflect.TypeFor[proto.Message]() == reflect.TypeFor[ref.Message](),
		"Bool, String":        *proto.Bool(true) && *proto.String("a") == "a",
		"Int32, Int64":        *proto.Int32(-1) == -1 && *proto.Int64(-2) == -2,
		"Uint32, Uint64":      *proto.Uint32(1) == 1 && *proto.Uint64(2) == 2,
		"Float32, Float64":    *proto.Float32(0.5) == 0.5 && *proto.Float64(1.5) == 1.5,
		"CheckInitialized":    proto.CheckInitialized(pet) == nil && proto.CheckInitialized(new(pb2.Required)) != nil,
		"Clone":               proto.Clone(pet) != proto.Message(pet) && ref.Equal(proto.Clone(pet), pet),
		"CloneOf":             proto.CloneOf(pet) != pet && proto.CloneOf(pet).Name == "Rex",
		"Equal":               proto.Equal(pet, &pb3.Pet{Name: "Rex"}) && !proto.Equal(pet, new(pb3.Pet)),
		"Merge":               slices.Equal(merged.Rolls, []int32{1, 2}),
		"Reset":               ref.Size(cleared) == 0,
		"MessageName":         proto.MessageName(pet) == "taut.test.pb3.Pet",
		"GetExtension":        proto.GetExtension(extended, pb2.E_ExtInt32) == int32(7),
		"HasExtension":        proto.HasExtension(extended, pb2.E_ExtInt32) && !proto.HasExtension(extended, pb2.E_ExtString),
		"RangeExtensions":     slices.Equal(ranged, []any{int32(7)}),
		"ValueOrNil":          proto.ValueOrNil(false, pet.GetName) == nil && *proto.ValueOrNil(true, pet.GetName) == "Rex",
		"ValueOrDefault":      proto.ValueOrDefault(pet) == pet && proto.ValueOrDefault((*pb3.Pet)(nil)) != nil,
		"ValueOrDefaultBytes": proto.ValueOrDefaultBytes(nil) != nil,
	} {
		if !ok {
			t.Errorf("%s does not do what protobuf-go's does", name)
		}
	}
}

func TestCodecsLinkApart(t *testing.T) {
	const module = "github.com/taut/taut/"
	for pkg, unwanted := range map[string][]string{
		"json":  {"google.golang.org/protobuf", module + "proto", module + "internal/proto"},
		"proto": {module + "json", module + "internal/json", module + "internal/testkit/testpb", "google.golang.org/protobuf/compiler"},
	} {
		deps, err := exec.Command("go", "list", "-deps", module+pkg).Output()
		must(t, err)
		for _, prefix := range unwanted {
			if strings.Contains(string(deps), prefix) {
				t.Errorf("%s links %s", pkg, prefix)
			}
		}
	}
}
