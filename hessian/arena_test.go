package hessian_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/seeds"
)

// inArena decodes data in the arena and without one, and compares values, sharing and errors.
func inArena(arena *hessian.Arena, data []byte, typ reflect.Type) (got, want any, err error) {
	got, want = reflect.New(typ).Interface(), reflect.New(typ).Interface()
	gotErr, wantErr := arena.Unmarshal(data, got), hessian.Unmarshal(data, want)
	if err = hessiantest.DiffShared(got, want); fmt.Sprintf("%T %[1]v", gotErr) != fmt.Sprintf("%T %[1]v", wantErr) {
		err = fmt.Errorf("error %q, want %q", fmt.Sprint(gotErr), fmt.Sprint(wantErr))
	}
	return got, want, prefixed(fmt.Sprintf("in an Arena, %.300x into %.600v:", data, typ), err)
}

func checkArena(arena *hessian.Arena, data []byte, typ reflect.Type) error {
	_, _, err := inArena(arena, data, typ)
	return err
}

func checkManyResets(g *hessiantest.Gen, input func(*hessiantest.Gen) ([]byte, reflect.Type)) error {
	var arena hessian.Arena
	var texts memtest.Strings
	var inputs [3][]byte
	var types [3]reflect.Type
	for i := range inputs {
		inputs[i], types[i] = input(g)
	}
	for range 5 {
		var got, want [3]any
		for i := range 1 + g.IntN(3) {
			k := g.IntN(len(inputs))
			data := hessiantest.Pick(g, inputs[k], inputs[k], inputs[k], g.Damage(inputs[k]))
			var err error
			if got[i], want[i], err = inArena(&arena, data, hessiantest.Pick(g, types[k], types[k], reflect.TypeFor[any]())); err != nil {
				return err
			}
			texts.Keep(got[i], nil)
		}
		if err := hessiantest.DiffShared(got, want); err != nil {
			return fmt.Errorf("after later calls, before Reset: %w", err)
		}
		arena.Reset()
	}
	return texts.Check()
}

func TestRandomInputInAnArena(t *testing.T) {
	forSeeds(t, 150, func(g *hessiantest.Gen) error { return checkManyResets(g, randomInput) })
}

func TestCoveredInputInAnArena(t *testing.T) {
	forSeeds(t, 90, func(g *hessiantest.Gen) error { return checkManyResets(g, coveredInput) })
}

// What a caller did to its values before Reset must neither show in later ones, nor be undone in its own.
func TestArenaForgetsChanges(t *testing.T) {
	var arena hessian.Arena
	own := accounts(1)[0]
	for _, n := range []int{3, seeds.Scaled(600), 40, seeds.Scaled(1200), 1} {
		all := accounts(n)
		all[n/2] = new(account)
		got, _, err := inArena(&arena, marshaled(t, all), reflect.TypeFor[[]*account]())
		must(t, errors.Join(err, spareCapacity(reflect.ValueOf(got))))
		for _, a := range *got.(*[]*account) {
			if a.Labels != nil {
				a.Labels["added"] = "by the caller"
			}
			*a = *own
		}
		arena.Reset()
	}
	must(t, hessiantest.Diff(own, accounts(1)[0]))
}

func TestWarmArenaAllocatesOnlyForStrings(t *testing.T) {
	check := func(limit float64, source, v any) {
		t.Helper()
		var arena hessian.Arena
		data := marshaled(t, source)
		memtest.CheckWarmArena(t, fmt.Sprintf("%T into %T", source, v), limit, func() error {
			defer arena.Reset()
			return arena.Unmarshal(data, v)
		})
	}
	textless := make([]*account, 300)
	for i := range textless {
		textless[i] = &account{
			Token: []byte("token"), Home: &point{1}, Scores: make([]float64, 40),
			Extra: []any{int32(1000), 1.5, time.UnixMilli(1), []byte{1}, map[any]any{int64(i): []int32{1}}},
		}
	}
	check(0, textless, new([]*account))
	check(0, textless, new(any))
	check(0, make([]float64, 20000), new([]float64))
	for _, v := range []any{new([]account), new(any), new([]map[string]any)} {
		check(100, accounts(1000), v)
	}
}

func TestArenaNeverReusesAReceiver(t *testing.T) {
	var kept map[*hook]any
	onUnmarshal = func(h *hook, decode func(any) error) error {
		if _, again := kept[h]; again {
			return errors.New("the receiver has been used before")
		}
		err := decode(&h.Got)
		kept[h] = memtest.Clone(h.Got)
		return err
	}
	boxed := func(v any) any { return objectOf("t.Box", "v", v) }
	for typ, around := range map[reflect.Type]func(v any) any{
		reflect.TypeFor[[]*hook]():              func(v any) any { return listOf(v) },
		reflect.TypeFor[[]hook]():               func(v any) any { return listOf(v) },
		reflect.TypeFor[[][]hook]():             func(v any) any { return listOf(listOf(v)) },
		reflect.TypeFor[map[string]*hook]():     func(v any) any { return mapOf("a", v) },
		reflect.TypeFor[[]box[hook]]():          func(v any) any { return listOf(boxed(v)) },
		reflect.TypeFor[*box[[1]hook]]():        func(v any) any { return boxed(listOf(v)) },
		reflect.TypeFor[*box[[]hook]]():         func(v any) any { return boxed(listOf(v)) },
		reflect.TypeFor[box[*box[box[hook]]]](): func(v any) any { return boxed(boxed(boxed(v))) },
	} {
		// What the method decodes is part of its value.
		for name, value := range map[string]func(round int) any{
			"a string": func(round int) any { return strconv.Itoa(round) },
			"a list": func(round int) any {
				return listOf(1000+round, objectOf("t.P", "x", round), mapOf("k", []byte{byte(round)}))
			},
		} {
			var arena hessian.Arena
			var err error
			kept = map[*hook]any{}
			for round := 0; round < 40 && err == nil; round++ {
				err = arena.Unmarshal(wire(around(value(round))), reflect.New(typ).Interface())
				arena.Reset()
			}
			for h, want := range kept {
				if err == nil {
					err = prefixed("a receiver has changed at Got", hessiantest.Diff(h.Got, want))
				}
			}
			check(t, prefixed(fmt.Sprintf("%v of %s:", typ, name), err))
		}
	}
}

// interrupted has a method call within lists and maps that are still being built.
type interrupted struct {
	Before []*node
	Groups map[string][]box[[]hook]
	After  []*node
}

func interruptedInput() []byte {
	shared := objectOf("t.Node", "name", "shared", "any", listOf(1.5, "text"))
	group := func() any { return openList("", objectOf("t.Box", "v", openList("", listOf(shared), "b"))) }
	return wire(objectOf("t.I", "before", openList("", shared), "groups", mapOf("a", group(), "b", group()), "after", listOf(shared, objectOf("t.Node", "next", shared))))
}

func decodeHook(h *hook, decode func(any) error) error { return decode(&h.Got) }

func TestArenaCalledFromMethod(t *testing.T) {
	var arena, other hessian.Arena
	data, innerData, want := interruptedInput(), marshaled(t, accounts(3)), new(interrupted)
	onUnmarshal = decodeHook
	must(t, hessian.Unmarshal(data, want))
	for name, inner := range map[string]func([]byte, any) error{"the same": arena.Unmarshal, "another": other.Unmarshal, "no": hessian.Unmarshal} {
		for range 3 {
			var results [][]*account
			onUnmarshal = func(h *hook, decode func(any) error) error {
				if inner(innerData[:len(innerData)-1], new(any)) == nil {
					return errors.New("a bad input was accepted")
				}
				results = append(results, nil)
				return errors.Join(inner(innerData, &results[len(results)-1]), decode(&h.Got))
			}
			got := new(interrupted)
			err := errors.Join(arena.Unmarshal(data, got), hessiantest.Diff(got, want))
			check(t, prefixed(name+" arena:", errors.Join(err, hessiantest.Diff(results, slices.Repeat([][]*account{accounts(3)}, 4)))))
			arena.Reset()
			other.Reset()
		}
	}
}

func TestArenaAfterPanicInMethod(t *testing.T) {
	var arena hessian.Arena
	for round := range 4 {
		var earlier []*account
		must(t, arena.Unmarshal(marshaled(t, accounts(3)), &earlier))
		onUnmarshal = func(h *hook, decode func(any) error) error {
			_ = decode(&h.Got)
			panic("in a method")
		}
		if err := memtest.Catch(func() { _ = arena.Unmarshal(interruptedInput(), new(interrupted)) }); fmt.Sprint(err) != "panic: in a method" {
			t.Fatalf("got %v", err)
		}
		must(t, hessiantest.Diff(earlier, accounts(3)))
		if round%2 == 0 {
			arena.Reset()
		}
		onUnmarshal = decodeHook
		must(t, checkArena(&arena, interruptedInput(), reflect.TypeFor[interrupted]()))
	}
}
