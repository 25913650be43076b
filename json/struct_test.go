package json_test

import (
	"bytes"
	std "encoding/json"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

func TestStructsAtEveryCut(t *testing.T) {
	compact := encoded(records(2))
	for _, doc := range [][]byte{compact, indented(compact, "  "), indented(compact, strings.Repeat("\t", 29))} {
		for n := 0; n <= len(doc); n += stride() {
			must(t, checkUnmarshal(doc[:n], zero[[]record]))
			must(t, checkStream(script{data: doc, cuts: []int{n}, steps: "D", typed: zero[[]record]}))
		}
	}
}

func TestRecursiveStructsAtTheDepthLimit(t *testing.T) {
	for _, depth := range []int{10000, 10001} {
		must(t, checkUnmarshal(nest(`{"Next":`, "null", "}", depth), zero[jsontest.Node]))
		must(t, checkUnmarshal(nest(`{"Next":`, `{"Kids":[]}`, "}", depth-2), zero[jsontest.Node]))
		must(t, checkUnmarshal(nest(`{"Next":`, nest(`{"Kids":[`, "{}", "]}", 10), "}", depth-21), zero[jsontest.Node]))
	}
}

func indented(doc []byte, unit string) []byte {
	var out bytes.Buffer
	_ = std.Indent(&out, doc, "", unit) // doc is valid
	return out.Bytes()
}

// If the white space were passed again for each key, this would not end.
func TestStructsPassWhiteSpaceOnce(t *testing.T) {
	const size = 1 << 20
	doc := "{" + strings.Repeat(" ", 8*size) + `"Next":null` + strings.Repeat(`,"name":""`, size) + `,"name":"last"}`
	var node jsontest.Node
	if err := json.Unmarshal([]byte(doc), &node); err != nil || node.Name != "last" {
		t.Errorf("got %+v, %v", node, err)
	}
}

func TestStructKeysInAnotherCase(t *testing.T) {
	for _, space := range []int{0, 1, 55, 56, 57, 200} {
		doc := "{" + strings.Repeat(" ", space) + `"name":"a","KIDS":[{"NAME":"b","Name":"c"},{"next":{},"name":"d"}],"Next":{"name":1}}`
		must(t, checkUnmarshal(doc, zero[jsontest.Node]))
		for n := 0; n < len(doc); n += stride() {
			must(t, checkStream(script{data: []byte(doc), cuts: []int{n}, steps: "D", typed: zero[jsontest.Node]}))
		}
	}
}
