package json_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/memtest"
	"github.com/taut/taut/json"
)

// These tests collect often. The name of the file puts them before the random
// types, which stay on the heap for ever and make each collection slow.

const listLength = 1500

// checkRetention decodes doc, keeps the part that pick chooses from the start,
// middle or end, and measures what is freed when that part is dropped.
func checkRetention[T any](t *testing.T, name string, limit int64, doc []byte, pick func(v T, i int) any) {
	t.Helper()
	memtest.CheckRetention(t, name, limit, listLength, func(i int) any {
		var v T
		must(t, json.Unmarshal(doc, &v))
		return pick(v, i)
	})
}

func field(v any, name string) any {
	m, _ := v.(map[string]any)
	return m[name]
}

func TestKeptStringsHoldLittle(t *testing.T) {
	doc := encoded(records(listLength))
	checkRetention(t, "escaped string", memtest.StringLimit, doc, func(v []record, i int) any { return v[i].Name })
	checkRetention(t, "plain string", memtest.StringLimit, doc, func(v []record, i int) any { return v[i].Home.City })
	checkRetention(t, "[]byte", memtest.StringLimit, doc, func(v []record, i int) any { return v[i].Token })
	checkRetention(t, "string from any", memtest.StringLimit, doc, func(v []any, i int) any {
		s, _ := field(v[i], "email").(string)
		return s[1:]
	})
	checkRetention(t, "map key", memtest.StringLimit, doc, func(v []map[string]any, i int) any {
		for key := range v[i] {
			return key
		}
		return nil
	})
}

type valueTree struct {
	Name string
	Kids []valueTree
}

type pointerTree struct {
	Name string
	Kids []*pointerTree
}

func TestKeptRecordsHoldLittle(t *testing.T) {
	list := records(listLength)
	doc := encoded(list)
	checkRetention(t, "[]T", memtest.RecordLimit, doc, func(v []record, i int) any { return v[i] })
	checkRetention(t, "[]*T", memtest.RecordLimit, doc, func(v []*record, i int) any { return v[i] })
	checkRetention(t, "[]any of maps", memtest.RecordLimit, doc, func(v []any, i int) any { return v[i] })
	checkRetention(t, "boxed string", memtest.RecordLimit, doc, func(v []any, i int) any { return field(v[i], "name") })
	checkRetention(t, "boxed list", memtest.RecordLimit, doc, func(v []any, i int) any { return field(v[i], "tags") })

	key := func(i int) string { return strconv.Itoa(100000 + i) }
	byKey := map[string]record{}
	for i, r := range list {
		byKey[key(i)] = r
	}
	doc = encoded(byKey)
	checkRetention(t, "map of T", memtest.RecordLimit, doc, func(v map[string]record, i int) any { return v[key(i)] })
	checkRetention(t, "map of *T", memtest.RecordLimit, doc, func(v map[string]*record, i int) any { return v[key(i)] })
	checkRetention(t, "map of any", memtest.RecordLimit, doc, func(v any, i int) any { return field(v, key(i)) })

	// Two levels of lists above small subtrees, so that chunks could chain at each.
	const fan = 50
	root := valueTree{Kids: make([]valueTree, listLength/fan)}
	for i, r := range list {
		leaves := []valueTree{{Name: r.Name}, {Name: r.Name, Kids: []valueTree{{Name: r.Name}}}}
		root.Kids[i/fan].Kids = append(root.Kids[i/fan].Kids, valueTree{r.Name, leaves})
	}
	doc = encoded(root)
	checkRetention(t, "tree by value", memtest.RecordLimit, doc, func(v valueTree, i int) any { return v.Kids[i/fan].Kids[i%fan] })
	checkRetention(t, "tree by pointer", memtest.RecordLimit, doc, func(v *pointerTree, i int) any { return v.Kids[i/fan].Kids[i%fan] })
}

func repeated(element, separator string) string {
	return "[" + strings.Repeat(element+separator, listLength-1) + element + "]"
}

func TestMemoryOutsideTheChunksCounts(t *testing.T) {
	type tagged struct{ Tags map[string]string }
	checkRetention(t, "maps of one entry", memtest.RecordLimit, []byte(repeated(`{"Tags":{"a":"b"}}`, ",")),
		func(v []*tagged, i int) any { return v[i] })
	type dated struct{ At *time.Time }
	checkRetention(t, "time zones", memtest.RecordLimit, []byte(repeated(`{"At":"2024-02-29T12:00:00+05:17"}`, ",")),
		func(v []*dated, i int) any { return v[i] })
}

func TestSpacedArrayHoldsLittle(t *testing.T) {
	type note struct{ Text string }
	checkRetention(t, "space before commas", memtest.RecordLimit, []byte(repeated(`{"Text":"`+strings.Repeat("x", 1000)+`"}`, " ,")),
		func(v [listLength]*note, i int) any { return v[i] })
}

func TestBoxesDoNotHoldALongNeighbour(t *testing.T) {
	long := `"` + strings.Repeat("x", 1<<20) + `"`
	checkRetention(t, "list between long strings", memtest.RecordLimit, []byte(`{"A":`+long+`,"List":`+repeated(`"a"`, ",")+`,"Z":`+long+`}`),
		func(v struct {
			A, Z any
			List []any
		}, i int) any {
			return v.List[i]
		})
}
