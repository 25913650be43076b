package proto_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

func diffEqual(x, y proto.Message) error {
	if got, back, want := proto.Equal(x, y), proto.Equal(y, x), ref.Equal(x, y); got != want || back != ref.Equal(y, x) {
		return fmt.Errorf("got %t and, the other way, %t; want %t, for %T %.300s and %T %.300s", got, back, want, x, fmt.Sprint(x), y, fmt.Sprint(y))
	}
	return nil
}

// checkEqual compares a message with its twin, and with others that differ from it as little as can be.
func checkEqual(g *prototest.Gen, mt protoreflect.MessageType) error {
	source := twins(g, mt)
	x, twin, changed := source(), source(), ref.Clone(source())
	err := errors.Join(diffEqual(x, twin), diffEqual(x, changed), diffEqual(x, mt.New().Interface()))
	for range 4 {
		changed = ref.Clone(x)
		g.Change(changed.ProtoReflect())
		err = errors.Join(err, diffEqual(x, changed), diffEqual(ref.Clone(x), changed))
	}
	return err
}

func TestEqualRandomMessages(t *testing.T) { forSeeds(t, 3000, checkEqual) }

// Each field of each type, unset and with each of its values that are special.
func TestEqualSpecialValues(t *testing.T) {
	floats := []float64{0, math.Copysign(0, -1), 1, math.NaN(), math.Float64frombits(0xFFFC << 48)}
	for _, mt := range types {
		fields := mt.Descriptor().Fields()
		for i := range fields.Len() {
			fd, held := fields.Get(i), fields.Get(i)
			if fd.IsMap() {
				held = fd.MapValue()
			}
			var values []any
			for _, x := range floats {
				values = append(values, map[protoreflect.Kind]any{protoreflect.DoubleKind: x, protoreflect.FloatKind: float32(x)}[held.Kind()])
			}
			if held.Kind() == protoreflect.BytesKind {
				values = []any{[]byte(nil), []byte{}, []byte{0}}
			}
			messages := []proto.Message{mt.New().Interface(), withValue(mt, fd, nil)}
			for _, v := range slices.DeleteFunc(values, func(v any) bool { return v == nil }) {
				messages = append(messages, withValue(mt, fd, v))
			}
			for k, x := range messages {
				for _, y := range messages[:k] {
					must(t, prefixed(string(fd.FullName()), diffEqual(x, y)))
				}
			}
		}
	}
}

// withValue returns a message whose field holds v; or if that is nil, is set but empty.
func withValue(mt protoreflect.MessageType, fd protoreflect.FieldDescriptor, v any) proto.Message {
	m := mt.New()
	switch {
	case v == nil:
		m.Set(fd, m.NewField(fd))
	case fd.IsMap():
		m.Mutable(fd).Map().Set(fd.MapKey().Default().MapKey(), protoreflect.ValueOf(v))
	case fd.IsList():
		m.Mutable(fd).List().Append(protoreflect.ValueOf(v))
	default:
		m.Set(fd, protoreflect.ValueOf(v))
	}
	return m.Interface()
}

func TestEqualOddMessages(t *testing.T) {
	messages := oddMessages()
	for _, unknown := range []string{"7801 7002", "7002 7801", "7801 7802", "7802 7801", "7801"} {
		m := new(pb3.Tree)
		m.ProtoReflect().SetUnknown(unhex(unknown))
		messages = append(messages, m, &pb3.Tree{Next: m})
	}
	cleared := new(pb2.Extendable)
	ref.SetExtension(cleared, pb2.E_ExtInt32, int32(0))
	extended := ref.Clone(cleared)
	ref.ClearExtension(cleared, pb2.E_ExtInt32)
	messages = append(messages, new(pb2.Extendable), cleared, extended,
		new(pb3.Tree), &pb3.Tree{Link: (*pb3.Tree_Chosen)(nil)}, &pb3.Tree{Link: new(pb3.Tree_Chosen)}, &pb3.Tree{Link: &pb3.Tree_Chosen{Chosen: new(pb3.Tree)}},
		&pb3.Tree{Kids: []*pb3.Tree{nil}}, &pb3.Tree{Kids: []*pb3.Tree{{}}}, &pb3.Tree{Kids: []*pb3.Tree{{Name: "a"}}},
		&pb3.Tree{ById: map[int32]*pb3.Tree{1: nil}}, &pb3.Tree{ById: map[int32]*pb3.Tree{1: {}}}, &pb3.Tree{ById: map[int32]*pb3.Tree{2: nil}})
	for k, x := range messages {
		for _, y := range messages[:k+1] {
			must(t, diffEqual(x, y))
		}
	}
}

// The opaque API clears only the presence bit of a field that has a default.
func TestClearedValuesAreIgnored(t *testing.T) {
	type defaults = opaque.Defaults
	messages := []proto.Message{new(defaults)}
	for _, clear := range []func(*defaults){
		func(*defaults) {}, (*defaults).ClearText, (*defaults).ClearData, (*defaults).ClearNumber, (*defaults).ClearRatio, (*defaults).ClearFlag,
	} {
		for _, values := range []opaque.Defaults_builder{
			{Text: new("a")}, {Text: new("b")}, {Data: []byte("a")}, {Number: new(int64(1))}, {Ratio: new(1.5)}, {Flag: new(true)},
		} {
			m := values.Build()
			clear(m)
			must(t, checkMarshal(m))
			messages = append(messages, m, proto.Clone(m))
		}
	}
	for k, x := range messages {
		for _, y := range messages[:k] {
			must(t, diffEqual(x, y))
		}
	}
}

func TestEqualSeesEveryByteOfAString(t *testing.T) {
	for size := 1; size < 70; size++ {
		text := strings.Repeat("a", size)
		for at := range size {
			must(t, diffEqual(&pb3.Pet{Name: text}, &pb3.Pet{Name: text[:at] + "b" + text[at+1:]}))
		}
		must(t, errors.Join(diffEqual(&pb3.Pet{Name: text}, &pb3.Pet{Name: strings.Clone(text)}), diffEqual(&pb3.Pet{Name: text}, &pb3.Pet{Name: text[:size-1]})))
	}
}
