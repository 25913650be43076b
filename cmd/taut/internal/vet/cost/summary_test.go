package cost

import (
	"fmt"
	"reflect"
	"testing"
)

var shop = Modules{"shop": true, "x.org/lib": false, "x.org/lib/v2": false, "google.golang.org/grpc": false}

func summaryOf(t *testing.T, stacks map[string]int64, least float64) Summary {
	p, err := parse("test", encode(t, "cpu", stacks))
	if err != nil {
		t.Fatal(err)
	}
	return p.Summarize(shop, "./cmd/shop", least)
}

func TestWhoseCallASampleIs(t *testing.T) {
	const (
		build    = "taut build ./cmd/shop"
		swap     = `import "` + Taut + `/json" // was "encoding/json"`
		decode   = " encoding/json.(*decodeState).object encoding/json.Unmarshal "
		protobuf = "google.golang.org/protobuf/internal/impl.consumeString " + proto + ".Unmarshal "
		hessian2 = hessian + ".(*Decoder).Decode "
	)
	for stack, want := range map[string][]string{ // the codec, the owner and the ways
		"runtime.mallocgc reflect.New" + decode + "shop/api.Create":            {stdJSON, OwnCode, build, swap},
		"time.(*Time).UnmarshalJSON" + decode + "main.main":                    {stdJSON, OwnCode, build, swap},
		decode + "shop_test.BenchmarkCreate":                                   {stdJSON, OwnCode, build, swap},
		decode + "x.org/lib/v2/geo.(*P).UnmarshalJSON" + decode + "main.main":  {stdJSON, "x.org/lib/v2", build},
		decode + "y.org/unlisted.F main.main":                                  {stdJSON, "y.org/unlisted", build},
		decode + "log/slog.appendJSONValue log/slog.Info main.main":            {stdJSON, "log/slog", build},
		"encoding/json/jsontext.f encoding/json/v2.f" + decode + "x.org/lib.F": {stdJSON, "x.org/lib", build},
		"encoding/json/v2.Unmarshal shop.F":                                    {stdJSONv2, OwnCode, build, `import "` + Taut + `/json/v2" // was "encoding/json/v2"`},
		"encoding/json.array reflect.Value.Set encoding/json.array":            {stdJSON, Unknown, build},
		"encoding/json.array encoding/json.array reflect.Value.Call":           {stdJSON, Unknown, build},

		decode + "github.com/gin-gonic/gin/binding.decodeJSON shop.F":    {stdJSON, "github.com/gin-gonic/gin/binding", "tautgin.Install()", build},
		protobuf + "google.golang.org/grpc/encoding/proto.codec.Marshal": {proto, "google.golang.org/grpc", "tautgrpc.Install()", build},
		protobuf + oldProto + ".Unmarshal shop.F":                        {oldProto, OwnCode, build},
		protobuf + protoJSON + ".Marshal x.org/lib.F":                    {protoJSON, "x.org/lib", build},
		hessian2 + dubbo + "/protocol/dubbo/impl.unmarshal":              {hessian, dubbo + "/protocol/dubbo/impl", "tautdubbo.Install()"},
		hessian2 + dubbo + "/protocol/triple.f":                          {hessian, dubbo + "/protocol/triple", "tautdubbo.Install(), and then taut build"},
		hessian2 + "x.org/lib.F":                                         {hessian, "x.org/lib"},
		// It accepts what encoding/json refuses, so no import stands in for it.
		"github.com/goccy/go-json/internal/decoder.f github.com/goccy/go-json.Unmarshal shop.F": {"github.com/goccy/go-json", OwnCode},

		Taut + "/internal/json/decode.f" + decode + "x.org/lib.F":      {Taut, "x.org/lib"},
		"shop.f@/src/taut_gen.go@1 " + Taut + "/json.Unmarshal shop.F": {Taut, OwnCode},

		"strconv.Atoi shop.(*ID).UnmarshalJSON" + decode + "main.main":         nil,
		"syscall.read net.(*conn).Read encoding/json.(*Decoder).Decode shop.F": nil,
		Taut + "/internal/kernel/mem.f " + Taut + "/flatmap.Get shop.F":        nil,
		"runtime.gcBgMarkWorker": nil,
	} {
		var got []string
		s := summaryOf(t, map[string]int64{stack: 1}, 0)
		for _, codec := range s.Codecs {
			got = append(got, codec.Package, codec.Owners[0].Name)
		}
		for _, way := range s.Ways {
			got = append(got, way.Do)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", stack, got, want)
		}
	}
}

func TestSummaryAddsUp(t *testing.T) {
	s := summaryOf(t, map[string]int64{
		"encoding/json.Marshal shop.F@/src/f.go@7":   15,
		"encoding/json.Unmarshal shop.F@/src/f.go@7": 5,
		"encoding/json.Marshal shop.G":               2,
		"encoding/json.Marshal x.org/lib.F@lib.go@9": 23,
		"encoding/xml.Marshal x.org/lib.F":           1,
		"shop.Other":                                 54,
	}, 0.03)
	want := Summary{
		CodecShare: 0.46, OwnShare: 0.22, DependencyShare: 0.24,
		Ways: []Way{
			{Do: "taut build ./cmd/shop", Share: 0.45},
			{Do: fmt.Sprintf("import %q // was %q", Taut+"/json", stdJSON), Optional: true, Share: 0.22},
		},
		Codecs: []Codec{{
			Package: stdJSON, Instead: Taut + "/json", Reached: true, Share: 0.45,
			Owners:  []Owner{{"x.org/lib", 0.23}, {OwnCode, 0.22}},
			Callers: []Caller{{"x.org/lib.F", "lib.go", 9, "x.org/lib", 0.23}, {"shop.F", "/src/f.go", 7, OwnCode, 0.2}},
		}},
	}
	if !reflect.DeepEqual(s, want) {
		t.Errorf("got  %+v\nwant %+v", s, want)
	}
}
