package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/taut/taut/internal/json/jsontest"
	"github.com/taut/taut/internal/memtest"
	"github.com/taut/taut/json"
)

// Once a type has often been decoded, the chunks of a small message come from one
// allocation. These tests hold the promises on memory against such calls.

func TestWarmCallsOnRandomTypes(t *testing.T) {
	forSeeds(t, 150, func(g *jsontest.Gen) error {
		g.Ordinary = true
		typ := g.Type()
		doc := g.Document(typ)
		memtest.Warm(func() { _ = json.Unmarshal(doc, zeroOf(typ)()) })
		kept := zeroOf(typ)()
		err := json.Unmarshal(doc, kept)
		before := jsontest.Dump(kept)
		for _, next := range [][]byte{g.Corrupt(doc), doc[:len(doc)*3/4], doc, g.Document(typ)} {
			err = errors.Join(err, checkUnmarshal(next, zeroOf(typ)))
		}
		return errors.Join(err, jsontest.Diff(jsontest.Dump(kept), before), spareCapacity(reflect.ValueOf(kept)))
	})
}

func TestWarmCallsOnAllCores(t *testing.T) {
	type list []*record
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			doc := encoded(records(2 + worker))
			results := make([]list, 300)
			for i := range results {
				if err := json.Unmarshal(doc, &results[i]); err != nil {
					t.Error(err)
				}
			}
			for _, result := range results {
				if got := encoded(result); !bytes.Equal(got, doc) {
					t.Errorf("got %s, want %s", got, doc)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestWarmPoolsKeepNoUserValueAlive(t *testing.T) {
	type list []*record
	doc := encoded(records(3))
	memtest.Warm(func() { must(t, json.Unmarshal(doc, new(list))) })
	for name, doc := range map[string][]byte{"success": doc, "mismatch": bytes.Replace(doc, []byte("false"), []byte("12345"), 1)} {
		var v list
		_ = json.Unmarshal(doc, &v)
		home := weak.Make(v[0].Home)
		runtime.GC() // a sync.Pool keeps its items through one collection
		if home.Value() != nil {
			t.Errorf("%s: the value is still reachable", name)
		}
	}
}

func TestWarmBytesHoldLittle(t *testing.T) {
	type message struct {
		Listed, Encoded []byte
		Text            string
		Rest            []*record
	}
	doc := []byte(`{"Listed":[1,2,3],"Encoded":"AQID","Text":"text","Rest":[` + strings.Repeat(`{"home":{}},`, 100) + `{}]}`)
	memtest.Warm(func() { must(t, json.Unmarshal(doc, new(message))) })
	checkRetention(t, "bytes and text", memtest.StringLimit, doc, func(v message, _ int) any { return []any{v.Listed, v.Encoded, v.Text} })
}

// A Decoder takes the size of a value from what has arrived, so a large one may start as a small one does.
func TestWarmStreamHoldsLittle(t *testing.T) {
	type message struct {
		Head  *struct{ Rest []*record }
		First []*address
	}
	decode := func(n int) (v message) {
		doc := fmt.Appendf(nil, `{"First":[{"lines":[1]},{}],"Head":{"Rest":%s}}`, encoded(records(n)))
		must(t, json.NewDecoder(io.MultiReader(bytes.NewReader(doc[:100]), bytes.NewReader(doc[100:]))).Decode(&v))
		return v
	}
	memtest.Warm(func() { decode(2) })
	memtest.CheckRetention(t, "before the list", memtest.RecordLimit, 1, func(int) any { return decode(listLength).First[0] })
	memtest.CheckRetention(t, "in the list", memtest.RecordLimit, 1, func(int) any { return decode(listLength).Head.Rest[0] })
}

func TestWarmRecordsDoNotHoldALargeArray(t *testing.T) {
	type message struct {
		Head  *struct{ Table *[1 << 15]int64 }
		First []*address
	}
	doc := []byte(`{"First":[{"lines":[1]},{}],"Head":{"Table":[]}}`)
	memtest.Warm(func() { must(t, json.Unmarshal(doc, new(message))) })
	checkRetention(t, "record", memtest.RecordLimit, doc, func(v message, _ int) any { return v.First[0] })
}
