package protojson_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/protojson"
)

func TestDecodingErrorsSayWhere(t *testing.T) {
	batch, known := new(pb3.Batch), new(forjson.Known)
	for _, c := range []struct {
		m          proto.Message
		text, want string
	}{
		{batch, "{\"records\": [{},\n {\"name\": \"é\", \"id\": true}]}", `(line 2:22): invalid value for int64 field id: true, in taut.test.pb3.Batch.records[1].id`},
		{batch, `{"byId":{"7":{"home":{"x":1}}}}`, `(line 1:23): unknown field "x", in taut.test.pb3.Batch.by_id["7"].home`},
		{batch, `{"byId":{},"by_id":{}}`, `(line 1:12): duplicate field "by_id", in taut.test.pb3.Batch.by_id`},
		{batch, `{"byId":{"1":{},"01":{}}}`, `(line 1:17): duplicate map key "01", in taut.test.pb3.Batch.by_id`},
		{batch, `{"names":["a" "b"]}`, `syntax error (line 1:15): unexpected token "b", in taut.test.pb3.Batch.names`},
		{batch, `{"names":["a",`, `syntax error (line 1:15): unexpected EOF, in taut.test.pb3.Batch.names[1]`},
		{batch, "{\"names\":[\"\xff\"]}", `syntax error (line 1:11): invalid UTF-8 in string, in taut.test.pb3.Batch.names[0]`},
		{batch, `{"names":["\ud800"]}`, `syntax error (line 1:11): invalid escape code in string, in taut.test.pb3.Batch.names[0]`},
		{batch, "\ufeff{}", `syntax error (line 1:1): unexpected byte order mark, in taut.test.pb3.Batch`},
		{batch, `{} {}`, `syntax error (line 1:4): unexpected token {, in taut.test.pb3.Batch`},
		{known, `{"chosenNull":null,"chosenValue":1}`, `(line 1:20): error parsing "chosenValue", oneof taut.protojson.Known.choice is already set, in taut.protojson.Known.chosen_value`},
		{known, `{"anys":[{"id":[],"@type":"/taut.test.pb3.Leaf"}]}`, `(line 1:16): invalid value for int32 field id: [, in taut.protojson.Known.anys[0].id`},
		{known, `{"duration":"1m"}`, `(line 1:13): invalid google.protobuf.Duration value "1m", in taut.protojson.Known.duration`},
		{new(opaque.LazyRequired_Needy), "\n {}", `(line 2:2): required field taut.test.opaque.LazyRequired.Needy.id not set, in taut.test.opaque.LazyRequired.Needy`},
		{new(opaque.LazyRequired), "{\"list\":[{},\n {\"needy\":7}]}", `syntax error (line 2:11): unexpected token 7, in taut.test.opaque.LazyRequired.list[1]`},
		{new(pb2.Extendable), "\n{\n\"[taut.test.pb2.ext_int32]\": \"x\"}", `(line 3:30): invalid value for int32 field [taut.test.pb2.ext_int32]: "x", in taut.test.pb2.Extendable.[taut.test.pb2.ext_int32]`},
		{dynamicpb.NewMessage(batch.ProtoReflect().Descriptor()), ` {"x":1}`, `(line 1:3): unknown field "x", in taut.test.pb3.Batch`},
	} {
		if err := protojson.Unmarshal([]byte(c.text), c.m); fmt.Sprint(err) != "proto: "+c.want || !errors.Is(err, proto.Error) {
			t.Errorf("%q:\n got %v\nwant proto: %s", c.text, err, c.want)
		}
	}
}

func TestErrorInADynamicExtensionSaysWhere(t *testing.T) {
	err := protojson.UnmarshalOptions{Resolver: dynamicTypes}.Unmarshal([]byte("\n{\n\"[taut.test.pb2.ext_int32]\": \"x\"}"), new(pb2.Extendable))
	if !strings.HasPrefix(fmt.Sprint(err), "proto: (line 3:30): invalid value for int32 field") {
		t.Errorf("got %v", err)
	}
}

func TestEncodingErrorsSayWhere(t *testing.T) {
	for want, m := range map[string]*forjson.Known{
		`contains invalid UTF-8, in taut.protojson.Known.value_by_id["3"]`: {ValueById: map[int32]*structpb.Value{3: structpb.NewStringValue("é\xff")}},
		`invalid NaN value, in taut.protojson.Known.values[0]`:             {Values: []*structpb.Value{structpb.NewNumberValue(math.NaN())}},
		`oneof fields is set, in taut.protojson.Known.value`:               {Value: new(structpb.Value)},
		`out of range -1, in taut.protojson.Known.children[1].timestamp`:   {Children: []*forjson.Known{nil, {Timestamp: &timestamppb.Timestamp{Nanos: -1}}}},
		`do not match, in taut.protojson.Known.duration`:                   {Duration: &durationpb.Duration{Seconds: 1, Nanos: -1}},
		`path: "a_1", in taut.protojson.Known.mask`:                        {Mask: &fieldmaskpb.FieldMask{Paths: []string{"a_1"}}},
		`unable to resolve "x": not found, in taut.protojson.Known.any`:    {Any: &anypb.Any{TypeUrl: "x"}},
	} {
		must(t, checkMarshal(ref.MarshalOptions{}, m))
		if _, err := protojson.Marshal(m); !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want ...%s", err, want)
		}
	}
	must(t, checkMarshal(ref.MarshalOptions{Indent: "--"}, new(pb3.Leaf)))
}

func TestFormat(t *testing.T) {
	for _, m := range []proto.Message{nil, (*pb3.Leaf)(nil), new(pb2.Required), &pb3.Leaf{Id: 1}, &pb3.Leaf{Text: "\xff"}} {
		if got, want := protojson.Format(m), stable(ref.MarshalOptions{Multiline: true}, []byte(ref.Format(m))); got != string(want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
