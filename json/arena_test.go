package json_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/json"
)

// checkArena is checkUnmarshal in an arena, whose memory each target but the first finds used.
func checkArena(doc []byte, targets ...target) error {
	var arena json.Arena
	for _, target := range slices.Concat(targets, targets) {
		if err := jsontest.CheckUnmarshal(arena.Unmarshal, doc, target); err != nil {
			return fmt.Errorf("in an Arena: %w", err)
		}
		arena.Reset()
	}
	return nil
}

func TestArenaOnRandomInput(t *testing.T) {
	forSeeds(t, 240, func(g *jsontest.Gen) error {
		var arena json.Arena
		var texts memtest.Strings
		g.Ordinary = g.OneIn(2)
		types := []reflect.Type{g.Type(), g.Type()}
		for range 5 {
			var live []any
			var dumps []string
			unmarshal := func(doc []byte, v any) error {
				err := arena.Unmarshal(doc, v)
				live, dumps = append(live, v), append(dumps, jsontest.Dump(v))
				texts.Keep(v, nil)
				return err
			}
			for range 1 + g.IntN(3) {
				g.Noise = jsontest.Pick(g, 0, 0, 0.03, 0.2)
				typ := jsontest.Pick(g, types...)
				doc := g.Document(typ)
				if g.OneIn(6) {
					doc = g.Corrupt(doc)
				}
				if err := jsontest.CheckUnmarshal(unmarshal, doc, jsontest.Pick(g, zeroOf(typ), zeroOf(typ), filled(typ, g.Uint64()), zero[any])); err != nil {
					return err
				}
			}
			for i, v := range live {
				if err := jsontest.Diff(jsontest.Dump(v), dumps[i]); err != nil {
					return fmt.Errorf("after later calls, before Reset: %w", err)
				}
			}
			arena.Reset()
		}
		return texts.Check()
	})
}

// What a caller did to its values before Reset must not show in later ones.
func TestArenaForgetsRandomChanges(t *testing.T) {
	forSeeds(t, 150, func(g *jsontest.Gen) error {
		var arena json.Arena
		g.Ordinary = true
		typ := g.Type()
		for range 3 {
			doc, v := g.Document(typ), zeroOf(typ)()
			_ = arena.Unmarshal(doc, v) // the next call checks the error
			if err := errors.Join(jsontest.CheckUnmarshal(arena.Unmarshal, doc, zeroOf(typ)), spareCapacity(reflect.ValueOf(v))); err != nil {
				return err
			}
			_ = std.Unmarshal(g.Document(typ), v)
			arena.Reset()
		}
		return nil
	})
}

func TestArenaOnLongLists(t *testing.T) {
	var arena json.Arena
	for _, n := range []int{3, seeds.Scaled(600), 40, seeds.Scaled(1200), 0} {
		for _, target := range []target{zero[[]record], zero[[]*record], zero[any]} {
			must(t, jsontest.CheckUnmarshal(arena.Unmarshal, encoded(records(n)), target))
		}
		arena.Reset()
	}
}

func TestArenaLeavesTheCallersMemoryAlone(t *testing.T) {
	type message struct {
		Home   *address
		Labels map[string]int
		List   []*address
	}
	own := func() message {
		return message{&address{"a", []int{1}}, map[string]int{"a": 1}, []*address{{City: "a"}}}
	}
	var arena json.Arena
	doc, mine, got := encoded(own()), own(), new(message)
	must(t, errors.Join(arena.Unmarshal([]byte(`{"Home":{"city":"a"},"Labels":{"a":1},"List":[{}]}`), &mine), arena.Unmarshal(doc, got)))
	got.List[0], got.Home.Lines = mine.List[0], mine.Home.Lines
	for range 2 {
		arena.Reset()
		must(t, arena.Unmarshal([]byte(`{"Home":{"lines":[7]},"Labels":{"b":7},"List":[{"city":"b"}]}`), new(message)))
	}
	must(t, jsontest.Diff(jsontest.Dump(mine), jsontest.Dump(own())))
}

func TestWarmArenaAllocatesOnlyForStrings(t *testing.T) {
	type numbers struct {
		Home   *address
		Rank   *int
		Token  []byte
		Scores []float64
		Grid   [][]int
		ByID   map[int]*address
		Any    any
	}
	check := func(limit float64, doc []byte, v any) {
		t.Helper()
		var arena json.Arena
		memtest.CheckWarmArena(t, fmt.Sprintf("%T", v), limit, func() error {
			defer arena.Reset()
			reflect.ValueOf(v).Elem().SetZero()
			return arena.Unmarshal(doc, v)
		})
	}
	one := numbers{&address{Lines: []int{1}}, new(7), []byte("token"), make([]float64, 40), [][]int{{1}, {2, 3}}, map[int]*address{1: {}}, []any{1.5, []any{true}}}
	check(0, encoded(slices.Repeat([]numbers{one}, 300)), new([]*numbers))
	check(0, encoded(make([]float64, 20000)), new([]float64))
	check(0, []byte(`{"Kids":[{"Next":{}},{"Refs":[{},{}]}]}`), new(jsontest.Node))
	for _, v := range []any{new([]record), new([]*record), new(any)} {
		check(100, encoded(records(1000)), v)
	}
}

// A keeper's methods keep their receiver, as one that interns or registers values does.
type keeper struct{ Text string }

type textKeeper keeper

var keepers = map[*keeper]string{}

func (k *keeper) UnmarshalJSON(data []byte) error {
	if _, again := keepers[k]; again || k.Text != "" {
		return errors.New("the receiver has been used before")
	}
	k.Text = string(data)
	keepers[k] = k.Text
	return nil
}

func (k *textKeeper) UnmarshalText(data []byte) error { return (*keeper)(k).UnmarshalJSON(data) }

func TestArenaNeverReusesAReceiver(t *testing.T) {
	type inner[T any] struct {
		N int
		V [1]T
	}
	for _, c := range []struct {
		doc    string
		target target
	}{
		{`["?","?","?"]`, zero[[]*keeper]},
		{`["?","?","?"]`, zero[[]keeper]},
		{`["?","?\n"]`, zero[[]textKeeper]},
		{`["?","?\n"]`, zero[[]*textKeeper]},
		{`[["?"],["?"]]`, zero[[][]keeper]},
		{`{"a":"?","b":"?"}`, zero[map[string]*keeper]},
		{`{"a":["?"]}`, zero[map[string][]keeper]},
		{`[{"V":["?"]}]`, zero[[]inner[keeper]]},
		{`[{"V":["?"]}]`, zero[[]*inner[textKeeper]]},
		{`{"V":[{"V":["?"]}]}`, zero[inner[*inner[keeper]]]},
	} {
		var arena json.Arena
		for round := range 40 {
			if err := arena.Unmarshal([]byte(strings.ReplaceAll(c.doc, "?", fmt.Sprint(round))), c.target()); err != nil {
				t.Errorf("%T: %v", c.target(), err)
				break
			}
			arena.Reset()
		}
		for k, want := range keepers {
			if k.Text != want {
				t.Errorf("%T: a receiver of %s now holds %q", c.target(), want, k.Text)
				break
			}
		}
		clear(keepers)
	}
}

// onArenaCall is what the method of a callback runs.
var onArenaCall func(c *callback, data []byte) error

type callback struct{ Got []*record }

func (c *callback) UnmarshalJSON(data []byte) error { return onArenaCall(c, data) }

// interrupted has a method call within lists and maps that are still being built.
type interrupted struct {
	Before []*record
	Groups map[string][]struct {
		Tags  []string
		Inner *callback
		Homes []*address
	}
	After []*record
}

var interruptedDocument = fmt.Appendf(nil, `{"Before":%[1]s,"Groups":{"a\n":[%[2]s,%[2]s],"b":[%[2]s]},"After":%[1]s}`, encoded(records(3)),
	fmt.Sprintf(`{"Tags":["a\t","b"],"Inner":%s,"Homes":[{"lines":[1,2]},{}]}`, encoded(records(2))))

func TestArenaCalledFromMethod(t *testing.T) {
	var arena, other json.Arena
	onArenaCall = func(c *callback, data []byte) error { return std.Unmarshal(data, &c.Got) }
	want := new(interrupted)
	must(t, std.Unmarshal(interruptedDocument, want))
	for name, inner := range map[string]func([]byte, any) error{"the same": arena.Unmarshal, "another": other.Unmarshal, "no": json.Unmarshal} {
		onArenaCall = func(c *callback, data []byte) error {
			if inner(data[:len(data)-1], new(any)) == nil || inner(data, new([]map[string]bool)) == nil {
				return errors.New("a bad input was accepted")
			}
			return inner(data, &c.Got)
		}
		for range 3 {
			got := new(interrupted)
			if err := errors.Join(arena.Unmarshal(interruptedDocument, got), jsontest.Diff(jsontest.Dump(got), jsontest.Dump(want))); err != nil {
				t.Errorf("%s arena: %v", name, err)
			}
			arena.Reset()
			other.Reset()
		}
	}
}

func TestArenaAfterPanicInMethod(t *testing.T) {
	var arena json.Arena
	for round := range 4 {
		var earlier []*record
		must(t, arena.Unmarshal(churnDocument, &earlier))
		onArenaCall = func(*callback, []byte) error { panic("in a method") }
		if p := recovered(func() { _ = arena.Unmarshal(interruptedDocument, new(interrupted)) }); p != "in a method" {
			t.Fatalf("recovered %v", p)
		}
		must(t, jsontest.Diff(string(encoded(earlier)), string(churnDocument)))
		if round%2 == 0 {
			arena.Reset()
		}
		onArenaCall = func(c *callback, data []byte) error { return std.Unmarshal(data, &c.Got) }
		must(t, jsontest.CheckUnmarshal(arena.Unmarshal, interruptedDocument, zero[interrupted]))
	}
}
