package httpbody_test

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

// Each shape makes another part of a codec's pooled state grow.
var shapes = map[string]func(size int) any{
	"text":  func(size int) any { return strings.Repeat("é\n", size/3) },
	"lists": func(size int) any { return repeated(size/40, func(i int) any { return []any{float64(i)} }) },
	"maps": func(size int) any {
		return repeated(size/40, func(i int) any { return map[string]any{strconv.Itoa(i): true} })
	},
	"keys": func(size int) any {
		m := map[string]any{}
		for i := range size / 40 {
			m[strconv.Itoa(i)] = "v"
		}
		return m
	},
}

func repeated(n int, item func(i int) any) []any {
	list := make([]any, n)
	for i := range list {
		list[i] = item(i)
	}
	return list
}

func TestEveryCodecForgetsAHugeMessage(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs large messages")
	}
	asValues := func(marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) func(any) {
		return func(v any) {
			data, err := marshal(v)
			must(t, err)
			must(t, unmarshal(data, new(any)))
		}
	}
	asMessages := func(marshal func(proto.Message) ([]byte, error), unmarshal func([]byte, proto.Message) error) func(any) {
		return func(v any) {
			m, err := structpb.NewValue(v)
			must(t, err)
			data, err := marshal(m)
			must(t, err)
			must(t, unmarshal(data, new(structpb.Value)))
		}
	}
	for codec, roundTrip := range map[string]func(any){
		"json":                 asValues(json.Marshal, json.Unmarshal),
		"json stream":          asValues(json.Marshal, func(data []byte, v any) error { return json.NewDecoder(bytes.NewReader(data)).Decode(v) }),
		"hessian":              asValues(hessian.Marshal, hessian.Unmarshal),
		"proto":                asMessages(proto.Marshal, proto.Unmarshal),
		"proto, sorted":        asMessages(proto.MarshalOptions{Deterministic: true}.Marshal, proto.Unmarshal),
		"protojson":            asMessages(protojson.Marshal, protojson.Unmarshal),
		"protojson, multiline": asMessages(protojson.MarshalOptions{Multiline: true}.Marshal, protojson.Unmarshal),
	} {
		for name, shape := range shapes {
			if held := memtest.HeldInTraffic(func() { roundTrip(shape(2 << 20)) }, func() { roundTrip(shape(2000)) }); held > 512<<10 {
				t.Errorf("%s, %s: %d bytes are still held", codec, name, held)
			}
		}
	}
}
