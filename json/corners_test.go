package json_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

// cornerDocuments also seed the fuzzers.
var cornerDocuments = []string{
	``, ` `, `null`, `true`, `false`, `0`, `-0`, `1`, `300`, `1.5`, `1e999`, `""`, `"a"`, `"1"`, `"null"`, `"true"`, `"\"a\""`, `"QQ=="`,
	`"2024-01-02T03:04:05Z"`, `"\ud800"`, "\"\xff\"", `[]`, `[null]`, `[1,"a",2]`, `[[],{}]`, `[1e999,1]`, `{}`, `{"":0}`, `{"1":1,"1":null}`,
	`{"A":1,"a":2,"name":"x","H":3}`, `{"V":"1"}`, `{"V":null}`, `{"W":2,"H":[5],"D":9}`, ` { "v" : [ 1 , { "x" : "<\u2028>" } ] } `,
	`{"id":1,"name":"é\n","tags":["a"],"home":{"lines":[1,2]},"token":"\/\/4=\n"}`, `[1,]`, `{"A":1,}`, `{} {}`, `1 2`, `nul`, "\ufeff1",
}

func TestEveryKindIntoEveryType(t *testing.T) {
	for i, typ := range jsontest.Zoo() {
		for _, doc := range cornerDocuments {
			must(t, checkUnmarshal(doc, zeroOf(typ), filled(typ, uint64(i))))
			if !testing.Short() {
				must(t, checkUnmarshal(`{"V":`+doc+`}`, zeroOf(fieldOf(typ, "")), filled(fieldOf(typ, ",string"), uint64(i))))
			}
		}
	}
}

func TestInvalidTargets(t *testing.T) {
	for _, v := range []any{nil, 1, Box{}, (*Box)(nil), map[string]int{}, []int{1}, (*Echo)(nil)} {
		for _, doc := range []string{`{}`, `null`, `{`} {
			must(t, checkUnmarshal(doc, func() any { return v }))
		}
		must(t, checkMarshal(v))
	}
}

func TestStringOption(t *testing.T) {
	contents := append([]string{``, `1`, `-1`, `1.5`, `1e999`, `256`, `true`, `tru`, `truex`, `null`, `nul`, `"a"`, `"1"`, `"a`, `"a"b`, `"\'"`, `"\ud800"`, `"null"`, `[]`}, jsontest.BadNumbers...)
	for _, v := range []any{0, uint8(1), 1e21, float32(0.1), true, "<\"\\\u2028\xff>", std.Number("1"), new(5), new(new(5)), new("a"), []int{1}, time.Second} {
		typ := fieldOf(reflect.TypeOf(v), ",string")
		holder := reflect.New(typ)
		holder.Elem().Field(0).Set(reflect.ValueOf(v))
		must(t, checkMarshal(holder.Interface()))
		for _, s := range contents {
			must(t, checkUnmarshal(`[{"V":`+strconv.Quote(s)+`},{"V":null}]`, zeroOf(reflect.SliceOf(typ))))
		}
	}
}

func TestOmissionOfNearlyZeroValues(t *testing.T) {
	type padded struct {
		A int8
		F float64
		S string
	}
	minus := math.Copysign(0, -1)
	for _, v := range []any{
		minus, float32(minus), [1]float64{minus}, padded{F: minus}, padded{S: strings.Repeat("a", 9)[:0]}, []int{}, map[int]int{},
		[0]int{}, [1]int{}, new(0), [1]any{0}, time.Time{}, time.Time{}.In(time.FixedZone("", 3600)), &time.Time{}, std.RawMessage{},
	} {
		for _, tag := range []string{",omitempty", ",omitzero"} {
			holder := reflect.New(fieldOf(reflect.TypeOf(v), tag))
			holder.Elem().Field(0).Set(reflect.ValueOf(v))
			must(t, checkMarshal(holder.Interface()))
		}
	}
}

func TestKeyMatching(t *testing.T) {
	type folded struct {
		Ab, AB, Kelvin, Mass, Été, Σας int
		Snake                          int `json:"a_b"`
		Sign                           int `json:"a@[1"`
	}
	type ascii struct {
		Ab, AB, Kelvin, Mass int
		Snake                int `json:"a_b"`
		Sign                 int `json:"a@[1"`
	}
	for _, key := range []string{
		"KELVIN", "mass", "Ab", "AB", "ab", "aB", `\u0041B`, "A", "Abc", "", "Ab ", `Ab\u0000`, "\u212aelvin", `\u212AELVIN`, "Maſſ", "maß",
		"éTÉ", "ete", "σασ", "ΣΑΣ", "A_B", "a-b", "a\x7fb", "A@[1", "a`{1", "Ab\xff",
	} {
		must(t, checkUnmarshal(`{"`+key+`":1}`, zero[folded], zero[ascii]))
		must(t, checkUnmarshal(`{"Ab":2,"`+key+`":1,"Mass":3}`, zero[folded], zero[ascii]))
		must(t, checkUnmarshal(`{"Ab":2,"AB":3,"kelvin":4,"MASS":5,"`+key+`":1,"A_b":6,"`+key+`":7}`, zero[ascii]))
	}
}

func TestDuplicateKeysMerge(t *testing.T) {
	values := []string{`null`, `[]`, `[{"W":1},{"W":2},{"W":3}]`, `[{"H":4}]`, `[{},null,{},{"D":5}]`, `{"W":6}`, `{"k":{"W":7}}`, `{"k":{"H":8},"H":9}`}
	for i, a := range values {
		for j, b := range values {
			for k := (i + j) % stride(); k < len(values); k += stride() {
				must(t, checkUnmarshal(`{"V":`+a+`,"U":[{"D":1}],"V":`+b+`,"V":`+values[k]+`}`,
					zero[struct{ V, U []Box }], zero[struct{ V, U []*Box }], zero[struct{ V [2]Box }], zero[struct{ V *Box }],
					zero[struct{ V map[string]*Box }], zero[struct{ V any }], zero[map[string][]Box]))
			}
		}
	}
}

// selfPointer returns a pointer to an interface that holds that pointer.
func selfPointer() any {
	var self any
	self = &self
	return self
}

func TestTargetsThatHoldData(t *testing.T) {
	targets := []target{
		func() any { return new([]Box{{1, 2, 3}, {4, 5, 6}}[:0]) },
		func() any { return new([]*Box{{1, 2, 3}, {4, 5, 6}}[:1]) },
		func() any { return &[3]Box{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}} },
		func() any { return &map[string]Box{"W": {1, 2, 3}, "kept": {}} },
		func() any { return &map[string]any{"W": new(1), "kept": 1} },
		func() any { return &[]any{&Box{1, 2, 3}, Box{1, 2, 3}} },
		func() any { return new(any(&Box{1, 2, 3})) },
		func() any { return new(any(new(&Box{1, 2, 3}))) },
		func() any { return new(any(new(any(new(1))))) },
		func() any { return new(any((*Box)(nil))) },
		func() any { return new(any(map[string]any{"kept": 1})) },
		func() any { return new(any(new(Echo("earlier")))) },
		func() any { return new(fmt.Stringer(new(time.Second))) },
		func() any { return new(std.RawMessage("[ earlier and long enough ]")) },
		func() any { b := &Box{1, 2, 3}; return &[]*Box{b, b} },
	}
	if !referenceIsV2 { // which overflows its stack
		targets = append(targets, selfPointer)
	}
	for _, doc := range []string{`null`, `7`, `[]`, `{}`, `[{"W":0}]`, `[null,{"H":0}]`, `[{"W":9},{"H":9},{},{}]`, `{"W":8}`, `{"W":{"H":0}}`, `[{"W":0},`, `{"W":8}x`} {
		must(t, checkUnmarshal(doc, targets...))
	}
}

func TestMapKeyOrder(t *testing.T) {
	large := map[string]int{}
	for i := range 700 {
		large[strings.Repeat("prefix", i%4)+strconv.Itoa(i*7919%1000)] = i
	}
	for _, v := range []any{
		large, map[int]int{-10: 0, -9: 0, 0: 0, 9: 0, 10: 0}, map[uint64]int{math.MaxUint64: 0, 2: 0}, map[int64]int{math.MinInt64: 0, 1: 0},
		map[string]int{"": 0, "\x00": 0, "\x00\x00": 0, "\n": 0, "\"": 0, "<": 0, "=": 0, "B": 0, "a": 0, "é": 0, "\uffff": 0, "😀": 0, "\xff": 0},
		map[string]any{"12345678": 0, "12345678\x00": 0, "123456789": map[string]any{"b": 0, "a": map[string]string{"d": "", "c": ""}}},
		map[float64]int{1.5: 0, -2: 0, 1e21: 0}, map[bool]int{}, map[bool]int(nil),
	} {
		must(t, checkMarshal(v))
	}
}

// The second of each map is written by the shape of the first.
func TestMapsWithCodeOfTheirOwn(t *testing.T) {
	for _, v := range []any{
		map[string][]string{"b": nil, "a": {}, "c": {"<", "é\xff", strings.Repeat("x", 5000)}},
		map[string]bool{"b": true, "a": false}, map[string]int{"b": -1, "a": 0}, map[string]int64{"b": math.MinInt64, "a": 7},
		map[string]float64{"b": 1e21, "a": -0.5}, map[string]float64{"b": math.NaN(), "a": 1},
		map[string]std.RawMessage{"b": nil, "a": []byte(` [1, "<"] `)}, map[string]std.RawMessage{"a": []byte(`[`)},
	} {
		must(t, checkMarshal([]any{v, v}))
	}
}

func TestNumberEdges(t *testing.T) {
	for _, n := range append(jsontest.Numbers, jsontest.BadNumbers...) {
		must(t, checkMarshal(std.Number(n)))
		for _, v := range []any{0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0, std.Number("")} {
			typ := reflect.TypeOf(v)
			must(t, errors.Join(
				checkUnmarshal(n, zeroOf(typ)),
				checkUnmarshal(`[`+n+`, 1,"`+n+`"]`, zeroOf(reflect.SliceOf(typ))),
				checkUnmarshal(`{"V":"`+n+`"}`, zeroOf(fieldOf(typ, ",string"))),
			))
		}
		must(t, checkUnmarshal(`{"a":[`+n+`],"b":`+n+`}`, zero[any], zero[struct{ A, B any }]))
	}
	for _, f := range append([]float64{math.NaN(), math.Inf(1)}, jsontest.Floats...) {
		must(t, checkFloat(f))
		must(t, checkFloat(math.Nextafter(f, 0)))
		must(t, checkFloat(-math.Nextafter(f, math.Inf(1))))
	}
}

func checkFloat(f float64) error {
	return errors.Join(checkMarshal(f), checkMarshal(float32(f)), checkMarshal([]any{f}))
}

func TestRandomNumbers(t *testing.T) {
	forSeeds(t, 10000, func(g *jsontest.Gen) error {
		return errors.Join(checkFloat(g.Float()), checkUnmarshal(g.Number(), zero[float64], zero[float32], zero[int64]))
	})
}

func TestTimeEdges(t *testing.T) {
	for _, s := range jsontest.Times {
		must(t, checkUnmarshal(`"`+s+`"`, zero[time.Time], zero[*time.Time]))
		must(t, checkUnmarshal(`{"A":"`+s+`","B":1}`, zero[struct {
			A time.Time
			B int
		}]))
		must(t, checkUnmarshal(`{"`+s+`":1}`, zero[map[time.Time]int]))
	}
	for _, year := range []int{-1, 0, 1, 999, 1969, 2000, 9999, 10000} {
		for _, zone := range []int{0, 1, -1, 59, -60, 5*3600 + 2700, 24*3600 - 1, 24 * 3600, -24 * 3600, 100 * 3600} {
			for _, nanos := range []int{0, 1, 120e6, 999999999} {
				must(t, checkMarshal(new(time.Date(year, 12, 31, 23, 59, 59, nanos, time.FixedZone("zone", zone)))))
			}
		}
	}
	must(t, checkMarshal(new(time.Now())))
}

type chain struct{ Next *chain }

type nestedList []nestedList

type nestedMap map[string]nestedMap

func TestCycles(t *testing.T) {
	ring := &chain{&chain{}}
	ring.Next.Next = ring
	m := map[string]any{}
	m["self"] = m
	s := []any{nil}
	s[0] = s
	list := nestedList{nil}
	list[0] = list
	typed := nestedMap{}
	typed["self"] = typed
	type holder struct{ V any }
	h := &holder{}
	h.V = h
	for _, v := range []any{ring, m, s, list, typed, h} {
		must(t, checkMarshal(v))
	}
	if !referenceIsV2 { // which overflows its stack
		must(t, checkMarshal(selfPointer()))
	}

	// Sharing is not a cycle, even at the depth where the search for cycles starts.
	shared := &Box{}
	prefix := []any{nil, nil}
	prefix[1] = prefix[:1]
	var deep any = []any{shared, shared, prefix}
	for range 1100 {
		deep = []any{deep}
	}
	must(t, checkMarshal(deep))
}

func TestDepthLimit(t *testing.T) {
	for _, depth := range []int{10000, 10001} {
		arrays, objects := nest("[", "", "]", depth), nest(`{"Next":`, "null", "}", depth)
		must(t, checkUnmarshal(arrays, zero[any], zero[nestedList], zero[std.RawMessage], zero[int]))
		must(t, checkUnmarshal(objects, zero[any], zero[chain], zero[nestedMap], zero[Box]))
		must(t, checkUnmarshal(`{"Sum":`+nest("[", "", "]", depth-1)+`}`, zero[Bill], zero[Box], zero[struct{ Sum any }]))
		must(t, checkCompact([]byte(arrays)))
		must(t, checkMarshal(std.RawMessage(arrays)))
		must(t, checkMarshal([]std.RawMessage{[]byte(arrays)}))
		must(t, checkStream(script{data: []byte(arrays + objects), steps: decodeSteps(3)}))

		var c *chain
		for range depth {
			c = &chain{c}
		}
		must(t, checkMarshal(c))
	}
}

// reentrant calls the codec from inside the codec.
type reentrant struct{ Kids []reentrant }

func (r reentrant) MarshalJSON() ([]byte, error) { return json.Marshal(map[string]any{"k": r.Kids}) }

func (r *reentrant) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &struct{ K *[]reentrant }{&r.Kids})
}

func TestMethodsThatCallTheCodec(t *testing.T) {
	v := []reentrant{{[]reentrant{{}, {[]reentrant{{}}}}}, {}}
	must(t, checkMarshal(&v))
	must(t, checkUnmarshal(encoded(v), zero[[]reentrant]))
	must(t, checkUnmarshal(`[{"k":[{"k":1}]},{}]`, zero[[]reentrant]))
}

type panicking struct{}

func (panicking) MarshalJSON() ([]byte, error) { panic(jsontest.ErrMethod) }
func (*panicking) UnmarshalJSON([]byte) error  { panic(jsontest.ErrMethod) }

func recovered(f func()) (p any) {
	defer func() { p = recover() }()
	f()
	return nil
}

func TestPanicsReachTheCaller(t *testing.T) {
	for _, f := range []func(){
		func() { _, _ = json.Marshal(map[string]any{"a": []any{1, panicking{}}}) },
		func() {
			_ = json.Unmarshal([]byte(`{"a":[{"S":"text","P":1}]}`), new(map[string][]struct{ P panicking }))
		},
	} {
		if p := recovered(f); p != any(jsontest.ErrMethod) {
			t.Errorf("recovered %v, want %v", p, jsontest.ErrMethod)
		}
		must(t, checkMarshal(records(3)))
		must(t, checkUnmarshal(encoded(records(3)), zero[[]record]))
	}
}

type (
	hiddenInner struct{ N int }
	hiddenOuter struct{ *hiddenInner }
)

func TestErrorNamesTheNilEmbeddedPointer(t *testing.T) {
	must(t, checkUnmarshal(`{"N":1}`, func() any { return &struct{ *hiddenOuter }{new(hiddenOuter)} }))
}

func TestBadNumberWithStringOption(t *testing.T) {
	bad := json.Number(".5")
	must(t, checkMarshal(struct {
		N json.Number `json:",string"`
	}{bad}))
	must(t, checkMarshal(struct {
		N *json.Number `json:",string"`
	}{&bad}))
}

// logged puts its calls on the record of a comparison.
type logged struct{}

func (logged) MarshalJSON() ([]byte, error) {
	jsontest.Called("logged.MarshalJSON")
	return []byte("1"), nil
}

func TestBadTimeKeyRepeatsNoCall(t *testing.T) {
	for _, bad := range []time.Time{time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), time.Unix(0, 0).In(time.FixedZone("", 25*3600))} {
		must(t, checkMarshal([]any{logged{}, map[time.Time]int{bad: 1}}))
		must(t, checkMarshal([]any{logged{}, map[time.Time]int{bad: 1, {}: 2}}))
	}
}
