package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

// These tests check that decoded values own their memory, and collect often. The name of the
// file puts them before most random types, which stay on the heap and make each collection slow.

func checkOwnership(g *jsontest.Gen, unmarshal func([]byte, any) error, doc []byte, typ reflect.Type) error {
	with := func(unmarshal func([]byte, any) error) func() any {
		return func() any {
			v := zeroOf(typ)()
			_ = unmarshal(doc, v) // what is decoded before an error must own its memory too
			return v
		}
	}
	d := memtest.Decoding{Decode: with(unmarshal), Reference: with(std.Unmarshal)}
	if recovered(func() { d.Reference() }) != nil {
		return nil
	}
	if err := d.Check(g.Rand); err != nil {
		return fmt.Errorf("decoding %s\ntype %s\n%w", jsontest.Brief(doc), jsontest.Brief(typ.String()), err)
	}
	return nil
}

func randomList(g *jsontest.Gen, elem reflect.Type, n int) []byte {
	items := make([][]byte, n)
	for i := range items {
		items[i] = g.Document(elem)
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(items, []byte(",")))
}

func TestRandomResultsOwnTheirMemory(t *testing.T) {
	forSeeds(t, 90, func(g *jsontest.Gen) error {
		g.Ordinary, g.Noise = !g.OneIn(4), jsontest.Pick(g, 0, 0.05)
		elem := g.Type()
		typ := jsontest.Pick(g, reflect.SliceOf(elem), reflect.SliceOf(reflect.PointerTo(elem)), reflect.ArrayOf(4, elem), reflect.TypeFor[any]())
		return checkOwnership(g, decoders[jsontest.Pick(g, "Unmarshal", "Unmarshal", "Decoder")], randomList(g, elem, 4), typ)
	})
}

func TestLongListsOwnTheirMemory(t *testing.T) {
	g, doc := jsontest.New(0), encoded(records(150/stride()))
	for _, target := range []target{zero[[]record], zero[[]*record], zero[any]} {
		must(t, checkOwnership(g, json.Unmarshal, doc, reflect.TypeOf(target()).Elem()))
	}
}

type branch memtest.Node[branch]

func TestProgramsThatNeedOwnMemory(t *testing.T) {
	memtest.Tree[branch]{
		Make:    func(n memtest.Node[branch]) *branch { return (*branch)(&n) },
		Open:    func(n *branch) memtest.Node[branch] { return memtest.Node[branch](*n) },
		Rename:  func(n *branch, name string) { n.Name = name },
		Decoder: memtest.Decoder[branch](json.Marshal, json.Unmarshal),
	}.Run(t)
}

func TestRepeatedKeysMakeSmallMaps(t *testing.T) {
	type labelled = struct{ Labels map[string]string }
	for _, target := range []target{
		zero[labelled], zero[jsontest.Shapes], zero[any], zero[map[string]map[int]string], zero[map[string]map[string]*string],
	} {
		memtest.CheckRepeatedKey(t, fmt.Sprintf("%T", target()), func(keys []string) any {
			v := target()
			must(t, json.Unmarshal([]byte(`{"Labels":{"`+strings.Join(keys, `":"v","`)+`":"v"}}`), v))
			return v
		})
	}
}

func TestValuesOfAStreamKeepLittle(t *testing.T) {
	for _, target := range []target{zero[any], zero[[]string]} {
		memtest.CheckStream(t, fmt.Sprintf("%T", target()), func(n int) func() any {
			dec := json.NewDecoder(strings.NewReader(strings.Repeat(`["a"]`, n)))
			return func() any {
				v := target()
				must(t, dec.Decode(v))
				return v
			}
		})
	}
}

func TestKeptBoxesHoldLittle(t *testing.T) {
	const n = 500
	long := `"` + strings.Repeat("x", 1<<16) + `"`
	for name, c := range map[string]struct {
		element string
		limit   int64
	}{
		"empty strings":        {`""`, memtest.BoxLimit},
		"short strings":        {`"a"`, memtest.BoxLimit},
		"the longest to share": {`"` + strings.Repeat("x", memtest.Short) + `"`, memtest.BoxLimit},
		"among other text":     {`"a",{"` + strings.Repeat(strings.Repeat("k", memtest.Short)+`":0,"`, 4) + `":0}`, memtest.BoxLimit},
		"among long strings":   {`"a","` + strings.Repeat("x", 3000) + `"`, memtest.BoxLimit},
		"numbers":              {`1.5,"a"`, memtest.BlockLimit},
	} {
		doc := []byte(`[` + long + `,` + strings.Repeat(c.element+",", n) + long + `]`)
		memtest.CheckRetention(t, name, c.limit, func() any {
			var list []any
			must(t, json.Unmarshal(doc, &list))
			return list[1+n/2]
		})
	}
}

// A decoder may size a list by the last one in its place.
func TestShortListAfterLongOnesHoldsLittle(t *testing.T) {
	long := `{"tags":[` + strings.Repeat(`"a",`, 2000) + `"a"]},`
	doc := []byte(`[` + strings.Repeat(long, 20) + `{"tags":["a"]}]`)
	memtest.CheckRetention(t, "tags", memtest.BlockLimit, func() any {
		var list []record
		must(t, json.Unmarshal(doc, &list))
		return list[20].Tags
	})
}

func TestCallsOnAllCoresShareNothing(t *testing.T) {
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			doc := encoded(records(2 + worker))
			results := make([][]*record, 300)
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
