package tautgateway_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/adapter/internal/adaptertest/messages"
	"github.com/taut/taut/adapter/tautgateway"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

func TestEncodingIsThatOfTheStockMarshaler(t *testing.T) {
	leaf, bad := &pb3.Leaf{Text: "<é\u2028>"}, &pb3.Leaf{Text: "\xff"}
	values := []any{
		nil, leaf, bad, (*pb3.Leaf)(nil), new(pb2.Required), testpb.Batch(3), "text", int64(1), []byte("a"), pb3.Color_COLOR_RED, []pb3.Color{1, 5},
		[]byte(nil), []byte{}, []string(nil), (*string)(nil), pb3.Color(5), math.NaN(), []float32{float32(math.Inf(1))}, map[string][]byte{"a": nil},
		[]*pb3.Leaf(nil), []*pb3.Leaf{}, []*pb3.Leaf{leaf, nil}, []*pb3.Leaf{leaf, bad}, map[int32]*pb3.Leaf{1: leaf},
		map[string]proto.Message{"error": leaf}, map[string]any{"result": leaf, "more": 1},
	}
	for _, v := range values {
		values = append(values, map[string]any{"result": v})
	}
	for _, options := range []protojson.MarshalOptions{{}, {EmitUnpopulated: true, UseEnumNumbers: true}, {Multiline: true}, {Indent: "\t", UseProtoNames: true}} {
		for _, v := range values {
			var got, want bytes.Buffer
			gotErr := (&tautgateway.JSONPb{MarshalOptions: options}).NewEncoder(&got).Encode(v)
			wantErr := (&runtime.JSONPb{MarshalOptions: options}).NewEncoder(&want).Encode(v)
			if (gotErr == nil) != (wantErr == nil) || got.String() != messages.Steady(want.String()) {
				t.Errorf("%+v, %v:\n got %q, %v\nwant %q, %v", options, v, &got, gotErr, &want, wantErr)
			}
		}
	}
}

// outcome decodes all of r into new targets as generated handlers do, and describes what happens.
func outcome(m runtime.Marshaler, r io.Reader, target reflect.Type, stream bool) (text string) {
	dec := m.NewDecoder(r)
	for {
		v := reflect.New(target).Interface()
		err := dec.Decode(v)
		if err != nil && !errors.Is(err, io.EOF) {
			return text + fmt.Sprint("failed ", errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.ErrClosedPipe))
		}
		value, _ := json.Marshal(v)
		text += fmt.Sprintln(string(value), err)
		if !stream { // also after an empty body
			_, err := dec.(interface{ Token() (json.Token, error) }).Token()
			return text + fmt.Sprint(errors.Is(err, io.EOF))
		}
		if err != nil {
			return text
		}
	}
}

func TestDecodingIsThatOfTheStockMarshaler(t *testing.T) {
	targets := []any{new(pb3.Leaf), new(*pb3.Leaf), new([]*pb3.Leaf), new(*structpb.Value), new(map[string]*pb3.Leaf), new(*string), new(pb3.Color), new([]byte), new(int64), new(float32)}
	bodies := []string{
		``, " \r\n", `null`, `{}`, `[]`, `{"id":1,"x":2}`, `{"id":"one"}`, `{"id":1e}`, `{"id":1`, `{"id":1}` + "\r\n", `{"id":1} {"id":2}`, `{"id":1} x`,
		`{},`, `{}}`, `{}]`, `{}:`, `{}"cut`, `{} tru`, `{} -`, `{}[`, "{}\x00", `"cut`, `nul`, `1 2`, `{"id":1,"id":2}`, `{"a":null}`,
		`[{"id":1},{"text":"é"}]`, `[{},null]`, `[{},`, `{"a":{"id":1}}`, `"COLOR_RED"`, `"YQ=="`, `"-_8"`, `"1"`, `"NaN"`, `"\ud800"`, `1`, "\ufeff{}", "{\"text\":\"\xff\"}",
	}
	for _, options := range []protojson.UnmarshalOptions{{}, {DiscardUnknown: true}} {
		taut, stock := &tautgateway.JSONPb{UnmarshalOptions: options}, &runtime.JSONPb{UnmarshalOptions: options}
		for _, v := range targets {
			target := reflect.TypeOf(v).Elem()
			for _, body := range bodies {
				for i, open := range []func() io.Reader{
					func() io.Reader { return strings.NewReader(body) },
					func() io.Reader { return iotest.OneByteReader(strings.NewReader(body)) },
					func() io.Reader { return io.MultiReader(strings.NewReader(body), iotest.ErrReader(io.ErrClosedPipe)) },
				} {
					for _, stream := range []bool{false, true} {
						if got, want := outcome(taut, open(), target, stream), outcome(stock, open(), target, stream); got != want {
							t.Errorf("%q into %v, reader %d:\n got %s\nwant %s", body, target, i, got, want)
						}
					}
				}
				got, want := taut.Unmarshal([]byte(body), reflect.New(target).Interface()), stock.Unmarshal([]byte(body), reflect.New(target).Interface())
				if (got == nil) != (want == nil) {
					t.Errorf("%q into %v: got %v, want %v", body, target, got, want)
				}
			}
		}
	}
}

// The client of a stream may wait for a reply before it sends more.
func TestDecodingReadsNoFurtherThanTheMessage(t *testing.T) {
	rest := strings.NewReader(`{"id":2}`)
	var leaf pb3.Leaf
	err := new(tautgateway.JSONPb).NewDecoder(io.MultiReader(strings.NewReader(`{"id":1}`), rest)).Decode(&leaf)
	if err != nil || leaf.Id != 1 || rest.Len() != int(rest.Size()) {
		t.Errorf("got %v and %v, with %d bytes unread", &leaf, err, rest.Len())
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	for name, m := range map[string]runtime.Marshaler{"taut": new(tautgateway.JSONPb), "stock": new(runtime.JSONPb)} {
		batch := testpb.Batch(100)
		body, err := m.Marshal(batch)
		if err != nil {
			b.Fatal(err)
		}
		for operation, run := range map[string]func() error{
			"request": func() error { return m.NewDecoder(bytes.NewReader(body)).Decode(new(pb3.Batch)) },
			"reply":   func() error { _, err := m.Marshal(batch); return err },
			"stream":  func() error { _, err := m.Marshal(map[string]any{"result": batch}); return err },
		} {
			b.Run(operation+"/"+name, func(b *testing.B) {
				for b.Loop() {
					if err := run(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
