//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"encoding"
	std "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
	"time"
)

// placeProbe writes where it stands, in a way that mode picks.
type placeProbe struct {
	mode  int
	calls *int
}

func (p placeProbe) MarshalJSONTo(enc *jsontext.Encoder) error {
	*p.calls++
	quoted, _ := jsonv2.GetOption(enc.Options(), jsonv2.StringifyNumbers)
	place := fmt.Sprint(enc.StackDepth(), enc.StackPointer(), " ", enc.OutputOffset(), quoted)
	switch p.mode {
	case 0:
		return nil
	case 1:
		return errors.Join(enc.WriteToken(jsontext.True), enc.WriteToken(jsontext.String("")))
	case 2:
		return fmt.Errorf("wrapped: %w", enc.WriteValue([]byte("[x")))
	case 3, 4, 5:
		return errors.ErrUnsupported
	case 6, 7, 8:
		return jsonv2.MarshalEncode(enc, []any{strings.Repeat(place, 400), jsontext.Value("\"\xff<\"")})
	}
	return enc.WriteToken(jsontext.String(place))
}

type probedRecord struct {
	A     any        `json:",omitempty"`
	Probe placeProbe `json:"<p>"`
	Inner struct {
		N      int
		Quoted *placeProbe `json:",string"`
	}
	B    any            `json:",omitempty"`
	Rest map[string]any `json:",embed"`
}

func probedValue(r *rand.Rand, depth int, calls *int) any {
	probe, inner := placeProbe{r.IntN(100), calls}, func() any { return probedValue(r, depth-1, calls) }
	switch kind := r.IntN(10); {
	case kind == 0:
		return probe
	case kind == 1:
		return []placeProbe{probe, probe}
	case kind == 2 || depth == 0:
		return []any{1, nil, `a":\`, "é\xff\u2028", []int{}, struct{}{}, make([]int, 900), std.RawMessage("[\"\xff\"]")}[r.IntN(8)]
	case kind < 5:
		return map[string]any{"a/": inner(), `b"`: inner(), []string{"é", "\xff", "\u2028"}[r.IntN(3)]: inner()}
	case kind < 7:
		v := &probedRecord{A: inner(), Probe: probe, B: inner()}
		if kind == 6 {
			v.Inner.Quoted, v.Rest = &probe, map[string]any{"x": inner(), "y": inner()}
		}
		return v
	}
	return []any{inner(), inner(), inner(), inner()}[:1+r.IntN(4)]
}

func TestMarshalJSONToSeesItsPlace(t *testing.T) {
	for seed := uint64(0); seed < 400 && !t.Failed(); seed++ {
		sameEncoding(t, fmt.Sprint("seed ", seed), func(_ marshalFunc, calls *int) any {
			return probedValue(rand.New(rand.NewPCG(seed, 0)), 3, calls)
		})
	}
}

type appendedKey int

func (k appendedKey) AppendText(b []byte) ([]byte, error) {
	if k < 0 {
		return nil, errors.ErrUnsupported
	}
	return fmt.Appendf(b, "\xff%d", int(k)), nil
}

type (
	selfEmbedding struct{ *SelfHolder }
	SelfHolder    struct{ Self selfEmbedding }
	selfFallback  struct {
		Rest map[string]selfFallback `json:",embed"`
	}
	rawFallback struct {
		A    int             `json:",omitzero"`
		Rest *jsontext.Value `json:",embed"`
	}
)

func TestEncodingV2KeysAndTags(t *testing.T) {
	holder, rest := new(SelfHolder), map[string]selfFallback{}
	holder.Self.SelfHolder, rest["a"] = holder, selfFallback{rest}
	values := []any{
		map[float64]int{1.5: 1, -2: 2, 1e21: 3}, map[float32]int{float32(math.Inf(1)): 1}, map[bool]int{}, map[bool]int{true: 1},
		map[appendedKey]int{1: 1, 20: 2}, map[appendedKey]int{-1: 1}, map[*appendedKey]int{nil: 1, new(appendedKey(2)): 2},
		map[*int]int{new(1): 1}, map[*int]int{nil: 1}, map[*[]byte]int{{1}: 1}, map[chan int]int{nil: 1},
		map[any]int{"a": 1, 2: 2, float32(3): 3, appendedKey(4): 4, new("\xff"): 5}, map[any]int{1.5: 1}, map[any]int{nil: 1},
		map[encoding.TextMarshaler]int{netip.IPv6Loopback(): 1}, map[time.Time]int{time.Unix(1e12, 0): 1},
		holder, selfFallback{rest}, selfFallback{map[string]selfFallback{"b": {}, "a": {map[string]selfFallback{}}}},
		rawFallback{}, time.Unix(0, 0).In(time.FixedZone("", 61)),
	}
	for _, raw := range []string{"", " { } ", `{"a" : "<", "a":[1]}`, "[]", `{"a"}`, "{} x"} {
		values = append(values, rawFallback{0, new(jsontext.Value(raw))}, rawFallback{1, new(jsontext.Value(raw))})
	}
	for i, v := range values {
		sameEncoding(t, fmt.Sprintf("%d: %T", i, v), func(marshalFunc, *int) any { return v })
		sameEncoding(t, fmt.Sprintf("%d: nested %T", i, v), func(marshalFunc, *int) any { return map[string]any{"k": []any{1, v}} })
	}
}
