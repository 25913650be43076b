package protojson_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/prototest/protomem"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/protojson"
)

// validInput returns the text of a random message, or nil if that has no JSON form.
func validInput(g *prototest.Gen, mt protoreflect.MessageType) []byte {
	g.Extensions, g.Long = g.OneIn(2), g.OneIn(20)
	text, _ := ref.Marshal(randomMessage(g, mt, 0))
	return stable(ref.MarshalOptions{}, text)
}

// forGeneratedTypes leaves out dynamicpb, whose memory is protobuf-go's affair. It shuffles
// the types, so that a short run does not stay among the first.
func forGeneratedTypes(t *testing.T, n int, check func(*prototest.Gen, protoreflect.MessageType) error) {
	t.Helper()
	generated := slices.DeleteFunc(slices.Clone(types), func(mt protoreflect.MessageType) bool {
		_, dynamic := mt.Zero().Interface().(*dynamicpb.Message)
		return dynamic
	})
	prototest.New(0).Shuffle(len(generated), reflect.Swapper(generated))
	prototest.ForSeeds(t, generated, n, check)
}

func TestRandomResultsOwnTheirMemory(t *testing.T) {
	forGeneratedTypes(t, 120, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		text := validInput(g, mt)
		if err := protomem.CheckOwnership(g.Rand, mt, text, protojson.Unmarshal, ref.Unmarshal); err != nil {
			return fmt.Errorf("from %.1000s: %w", text, err)
		}
		return nil
	})
}

func TestLongListsOwnTheirMemory(t *testing.T) {
	m := testpb.Batch(seeds.Scaled(100))
	must(t, protomem.CheckOwnership(prototest.New(0).Rand, typeOf(m), encoded(m), protojson.Unmarshal, ref.Unmarshal))
}

func TestProgramsThatNeedOwnMemory(t *testing.T) {
	protomem.RunPrograms(t, protojson.Marshal, protojson.Unmarshal)
}

// A repeated key is an error here, but the map that was begun stays in the message.
func TestRepeatedKeysMakeSmallMaps(t *testing.T) {
	for field, m := range map[string]proto.Message{"labels": new(pb3.Record), "struct": new(forjson.Known)} {
		memtest.CheckRepeatedKey(t, field, func(keys []string) any {
			m := typeOf(m).New().Interface()
			_ = protojson.Unmarshal([]byte(`{"`+field+`":{"`+strings.Join(keys, `":"v","`)+`":"v"}}`), m)
			return m
		})
	}
}

// A decoder may size a list by the last one in its place.
func TestShortListAfterLongOnesHoldsLittle(t *testing.T) {
	record := func(n int) string {
		return fmt.Sprintf(`{"tags":[%s""],"scores":[%s0],"leaves":[%s{}]}`, strings.Repeat(`"",`, n), strings.Repeat("0,", n), strings.Repeat("{},", n))
	}
	text := []byte(`{"records":[` + strings.Repeat(record(2000)+",", 20) + record(0) + `]}`)
	memtest.CheckRetention(t, "the last record", 2*memtest.BlockLimit, func() any {
		m := new(pb3.Batch)
		must(t, protojson.Unmarshal(text, m))
		return m.Records[20]
	})
}

func TestLineBreaksInBase64AreNotKept(t *testing.T) {
	text := []byte(`{"token":"AAAA` + strings.Repeat(`\r\n`, 20_000) + `"}`)
	memtest.CheckRetention(t, "bytes", memtest.BlockLimit, func() any {
		m := new(pb3.Record)
		must(t, protojson.Unmarshal(text, m))
		return m.Token
	})
}
