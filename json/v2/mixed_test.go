//go:build goexperiment.jsonv2 && go1.27

package json_test

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	lenient "github.com/taut/taut/json"
	"github.com/taut/taut/json/v2"
)

// mixed nests in every way that a program can, so that one call sets values aside, resumes and hands over.
type mixed struct {
	Text   string            `json:",omitempty"`
	Number int               `json:",omitzero"`
	Plain  *mixed            `json:",omitempty"`
	List   []*mixed          `json:",omitempty"`
	Map    map[string]*mixed `json:",omitempty"`
	Coder  *byCoder          `json:",omitzero"`
	Coders []byCoder         `json:",omitempty"`
	Call   *byCall           `json:",omitempty"`
	Raw    jsontext.Value    `json:",omitempty"`
	Any    any               `json:",omitzero"`
}

type (
	byCoder mixed
	byCall  mixed
)

func (b *byCoder) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	jsontest.Called("from", dec.StackPointer(), dec.InputOffset())
	return json.UnmarshalDecode(dec, (*mixed)(b))
}

func (b *byCoder) MarshalJSONTo(enc *jsontext.Encoder) error {
	jsontest.Called("to", enc.StackPointer(), enc.OutputOffset())
	return json.MarshalEncode(enc, (*mixed)(b))
}

func (b *byCall) UnmarshalJSON(text []byte) error {
	jsontest.Called("call", len(text))
	return json.Unmarshal(text, (*mixed)(b))
}

func (b *byCall) MarshalJSON() ([]byte, error) {
	jsontest.Called("call")
	return json.Marshal((*mixed)(b), json.Deterministic(true))
}

// mixedText returns an object of about that size, most of which lies in one of its members.
func mixedText(g *jsontest.Gen, depth, size int) string {
	if depth == 0 {
		return `{"Text":"` + strings.Repeat("é", size/2) + `"}`
	}
	var members []string
	keys := []string{"Plain", "List", "Map", "Coder", "Coders", "Call", "Raw", "Any", "other", "Number"}
	g.Shuffle(len(keys), func(a, b int) { keys[a], keys[b] = keys[b], keys[a] })
	keys = keys[:1+g.IntN(4)]
	large := g.IntN(len(keys))
	for k, key := range keys {
		value := mixedText(g, g.IntN(min(depth, 3)), g.IntN(200))
		if k == large {
			value = mixedText(g, depth-1, size)
		}
		switch key {
		case "List", "Coders":
			value = "[{}, " + value + ",{}]"
		case "Map":
			value = `{"a":{},"k":` + value + "}"
		case "Number":
			value = "1"
		}
		if g.OneIn(150) {
			value = jsontest.Pick(g, "[true]", "1.5", `{"a":1,"a":1}`, `{"Text":"","Text":""}`, "null")
		}
		members = append(members, fmt.Sprintf("%q:%s%s", key, jsontest.Pick(g, "", " "), value))
	}
	return "{" + strings.Join(members, jsontest.Pick(g, ",", " ,\n")) + "}"
}

func TestRandomMixturesOfMethods(t *testing.T) {
	forSeeds(t, 300, func(g *jsontest.Gen) error {
		doc, bits := mixedText(g, 1+g.IntN(10), jsontest.Pick(g, 0, 4<<10, 40<<10)), someOptions(g)
		var v mixed
		_ = std.Unmarshal([]byte(doc), &v)
		return errors.Join(
			checkUnmarshal(doc, bits, zero[mixed], zero[byCoder]),
			jsontest.CheckUnmarshal(lenient.Unmarshal, []byte(doc), jsontest.Pick(g, zero[mixed], zero[byCoder])),
			checkMarshal(&v, bits), checkMarshal((*byCoder)(&v), bits),
		)
	})
}
