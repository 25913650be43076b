package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

// The fingerprints come from go/types, and are checked here against reflect.
func TestGeneratedCodeIsInUse(t *testing.T) {
	for _, census := range []func() (int, []string){encode.Generated.Census, decode.Generated.Census} {
		if current, stale := census(); current < 4 || stale != nil {
			t.Errorf("%d types use their generated code, and these do not: %v", current, stale)
		}
	}
}

func TestGeneratedCodeOnRandomInput(t *testing.T) {
	forSeeds(t, 600, func(g *jsontest.Gen) error {
		typ := jsontest.Pick(g, generatedTypes...)
		return errors.Join(checkEncoding(g, typ), checkDecoding(g, typ), checkStream(randomScript(g, g.Document(typ), zeroOf(typ))))
	})
}

func TestGeneratedCodeAtEveryCut(t *testing.T) {
	compact := encoded(records(2))
	for _, doc := range [][]byte{compact, indented(compact, "  "), indented(compact, strings.Repeat("\t", 29))} {
		for n := 0; n <= len(doc); n += stride() {
			must(t, checkUnmarshal(doc[:n], zero[[]jsontest.Record]))
			must(t, checkStream(script{data: doc, cuts: []int{n}, steps: "D", typed: zero[[]jsontest.Record]}))
		}
	}
}

// The output of each length meets the end of the encoder's buffer somewhere else.
func TestGeneratedCodeAtTheEndOfTheBuffer(t *testing.T) {
	shapes := jsontest.Shapes{Small: -128, Extra: &jsontest.Extra{Size: 1<<64 - 1, Flags: make([]bool, 70)}, Points: make([][2]float64, 9)}
	for n := 0; n < 600; n += stride() {
		must(t, checkMarshal([]any{strings.Repeat("x", 64<<10-n), &shapes}))
	}
}

func TestGeneratedCodeStopsAtTheDepthLimit(t *testing.T) {
	for _, depth := range []int{10000, 10001} {
		must(t, checkUnmarshal(nest(`{"Next":`, "null", "}", depth), zero[jsontest.Node]))
		must(t, checkUnmarshal(nest(`{"Next":`, `{"Kids":[]}`, "}", depth-2), zero[jsontest.Node]))
		must(t, checkUnmarshal(nest(`{"Next":`, nest(`{"Kids":[`, "{}", "]}", 10), "}", depth-21), zero[jsontest.Node]))
	}
	byPointer, bySlice, byBoth := &jsontest.Node{}, make([]jsontest.Node, 1), &jsontest.Node{}
	byPointer.Next, bySlice[0].Kids, byBoth.Refs = byPointer, bySlice, []*jsontest.Node{byBoth}
	must(t, errors.Join(checkMarshal(byPointer), checkMarshal(bySlice), checkMarshal(byBoth)))
}

func indented(doc []byte, unit string) []byte {
	var out bytes.Buffer
	_ = std.Indent(&out, doc, "", unit) // doc is valid
	return out.Bytes()
}

// If the white space were passed again for each key, this would not end.
func TestGeneratedCodePassesWhiteSpaceOnce(t *testing.T) {
	const size = 1 << 20
	doc := "{" + strings.Repeat(" ", 8*size) + `"Next":null` + strings.Repeat(`,"name":""`, size) + `,"name":"last"}`
	var node jsontest.Node
	if err := json.Unmarshal([]byte(doc), &node); err != nil || node.Name != "last" {
		t.Errorf("got %+v, %v", node, err)
	}
}

func TestGeneratedCodeOnKeysInAnotherCase(t *testing.T) {
	for _, space := range []int{0, 1, 55, 56, 57, 200} {
		doc := "{" + strings.Repeat(" ", space) + `"name":"a","KIDS":[{"NAME":"b","Name":"c"},{"next":{},"name":"d"}],"Next":{"name":1}}`
		must(t, checkUnmarshal(doc, zero[jsontest.Node]))
		for n := 0; n < len(doc); n += stride() {
			must(t, checkStream(script{data: []byte(doc), cuts: []int{n}, steps: "D", typed: zero[jsontest.Node]}))
		}
	}
}
