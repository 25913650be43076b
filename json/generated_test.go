package json_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/kernel/mapaccess"
	"github.com/taut/taut/internal/testkit/jsontest"
)

// The fingerprints come from go/types, and are checked here against reflect.
func TestGeneratedCodeIsInUse(t *testing.T) {
	if current, stale := encode.Generated.Census(); current < 4 || stale != nil {
		t.Errorf("%d types use their generated code, and these do not: %v", current, stale)
	}
	if mapaccess.To(reflect.TypeFor[map[string]jsontest.Label]()) != mapaccess.Typed[string, jsontest.Label]() {
		t.Error("the map of Shapes is left to reflect")
	}
}

func TestGeneratedCodeOnRandomValues(t *testing.T) {
	forSeeds(t, 600, func(g *jsontest.Gen) error {
		return checkEncoding(g, jsontest.Pick(g, reflect.TypeFor[jsontest.Record](), reflect.TypeFor[jsontest.Node](), reflect.TypeFor[jsontest.Shapes]()))
	})
}

// The output of each length meets the end of the encoder's buffer somewhere else.
func TestGeneratedCodeAtTheEndOfTheBuffer(t *testing.T) {
	shapes := jsontest.Shapes{Small: -128, Extra: &jsontest.Extra{Size: 1<<64 - 1, Flags: make([]bool, 70)}, Points: make([][2]float64, 9)}
	for n := 0; n < 600; n += stride() {
		must(t, checkMarshal([]any{strings.Repeat("x", 64<<10-n), &shapes}))
	}
}

func TestGeneratedCodeFindsCycles(t *testing.T) {
	byPointer, bySlice, byBoth := &jsontest.Node{}, make([]jsontest.Node, 1), &jsontest.Node{}
	byPointer.Next, bySlice[0].Kids, byBoth.Refs = byPointer, bySlice, []*jsontest.Node{byBoth}
	must(t, errors.Join(checkMarshal(byPointer), checkMarshal(bySlice), checkMarshal(byBoth)))

	if dialect.OutputDepthLimited { // or else encoding/json overflows its stack
		ring := jsontest.Ring{Link: new(jsontest.Link)}
		ring.Next[0] = ring
		must(t, checkMarshal(ring))
	}
}
