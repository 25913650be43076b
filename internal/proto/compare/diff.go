package compare

import (
	"bytes"
	"math"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/switchover"
)

// diffMessages returns where two messages of one type differ, or nil.
func diffMessages(got, want proto.Message) *switchover.Path {
	return diffFields(got.ProtoReflect(), want.ProtoReflect())
}

func diffFields(got, want protoreflect.Message) (path *switchover.Path) {
	want.Range(func(fd protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		if path = switchover.Here(); got.Has(fd) {
			path = diffValues(got.Get(fd), value)
		}
		if path != nil {
			path = path.InField(fd.TextName())
		}
		return path == nil
	})
	if path != nil {
		return path
	}
	got.Range(func(fd protoreflect.FieldDescriptor, _ protoreflect.Value) bool {
		if !want.Has(fd) {
			path = switchover.Here().InField(fd.TextName())
		}
		return path == nil
	})
	if path == nil && !bytes.Equal(got.GetUnknown(), want.GetUnknown()) {
		return switchover.Here().InField("(unknown fields)")
	}
	return path
}

func diffValues(got, want protoreflect.Value) (path *switchover.Path) {
	switch want := want.Interface().(type) {
	case protoreflect.Message:
		return diffFields(got.Message(), want)
	case protoreflect.List:
		if got.List().Len() != want.Len() {
			return switchover.Here()
		}
		for i := range want.Len() {
			if path = diffValues(got.List().Get(i), want.Get(i)); path != nil {
				return path.InList(i)
			}
		}
		return nil
	case protoreflect.Map:
		if got.Map().Len() != want.Len() {
			return switchover.Here()
		}
		want.Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
			if path = switchover.Here(); got.Map().Has(key) {
				path = diffValues(got.Map().Get(key), value)
			}
			if path != nil {
				path = path.InMap()
			}
			return path == nil
		})
		return path
	case float32, float64:
		return diffFloats(got.Float(), protoreflect.ValueOf(want).Float())
	}
	return switchover.HereIf(!got.Equal(want))
}

// diffFloats tells the two zeros apart, but not one NaN from another.
func diffFloats(got, want float64) *switchover.Path {
	return switchover.HereIf(math.Float64bits(got) != math.Float64bits(want) && (!math.IsNaN(got) || !math.IsNaN(want)))
}
