package hessian_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
	"github.com/taut/taut/internal/testkit/memtest"
)

const maxDepth = 10000

func nested(open string, depth int, end string) []byte {
	return []byte(strings.Repeat(open, depth) + "N" + strings.Repeat(end, depth))
}

func TestNestingLimitWhenDecoding(t *testing.T) {
	type tree []tree
	type web map[string]web
	for name, c := range map[string]struct {
		head, open, end string
		typed           any
	}{
		"lists":      {"", "\x79", "", new(tree)},
		"open lists": {"", "W", "Z", new(tree)},
		"arrays":     {"\x71\x07[t.Node", "\x71\x90", "", new([]any)},
		"maps":       {"", "H\x04next", "Z", new(web)},
		"structs":    {"", "H\x04next", "Z", new(node)},
		"objects":    {"C\x06t.Node\x91\x04next", "\x60", "", new(node)},
		"skipped":    {"C\x03t.X\x91\x04next", "\x60", "", new(struct{})},
	} {
		for _, depth := range []int{maxDepth, maxDepth + 1, 10 * maxDepth} {
			data := append([]byte(c.head), nested(c.open, depth-strings.Count(c.head, "\x71"), c.end)...)
			for i, err := range []error{
				hessian.Unmarshal(data, new(any)), hessian.Unmarshal(data, c.typed), hessian.NewDecoder(bytes.NewReader(data)).Skip(),
			} {
				if (err == nil) != (depth <= maxDepth) || err != nil && len(err.Error()) > 4096 {
					t.Errorf("%s, %d deep, call %d: %.200v", name, depth, i, err)
				}
			}
		}
	}
}

func TestNestingLimitWhenEncoding(t *testing.T) {
	for name, wrap := range map[string]func(any) any{
		"lists":   func(v any) any { return []any{v} },
		"maps":    func(v any) any { return map[int]any{1: v} },
		"objects": func(v any) any { return &box[any]{v} },
	} {
		var v any
		for range maxDepth {
			v = wrap(v)
		}
		marshaled(t, v)
		if _, err := hessian.Marshal(wrap(v)); err == nil {
			t.Errorf("%s: no error past the limit", name)
		}
	}
}

// Each of these is flat on the wire, and deep or endless once references are followed.
func TestNestingThroughReferences(t *testing.T) {
	chain := listOf(listOf())
	for i := range 2 * maxDepth {
		chain.Items = append(chain.Items, listOf(chain.Items[i]))
	}
	handle := objectOf("com.caucho.hessian.io.ByteHandle", "_value", nil)
	handle.Values[0] = handle
	type byValue struct{ V *[1]byValue }
	loop := objectOf("t.Loop", "v", nil)
	loop.Values[0] = listOf(loop)
	for target, data := range map[any][]byte{
		new(box[any]): wire(objectOf("t.Box", "skipped", chain, "v", chain.Items[2*maxDepth])),
		new(any):      wire(handle),
		new(int8):     wire(handle),
		new(byValue):  wire(loop),
	} {
		if hessian.Unmarshal(data, target) == nil {
			t.Errorf("no error for %T", target)
		}
	}
}

func TestRunsOfClassesAndChunksAreNotNesting(t *testing.T) {
	checkDecode(t, append(bytes.Repeat([]byte("C\x01a\x90"), 2*maxDepth), 'T'), true)
	checkDecode(t, append(bytes.Repeat([]byte("R\x00\x00"), 2*maxDepth), 0), "")
}

func TestDeclaredLengthsAllocateNothing(t *testing.T) {
	memtest.SkipIfChecked(t)
	type tree []tree
	padding := bytes.Repeat([]byte("N"), 2000)
	for name, data := range map[string][]byte{
		"list":         fromHex("58 497fffffff 4e"),
		"shorter list": fromHex("58 4901000000 4e"),
		"typed list":   fromHex("56 055b6c6f6e67 4901000000 e0"),
		"fields":       fromHex("43 0161 4901000000 0162"),
		"string":       fromHex("53 ffff 61"),
		"binary":       fromHex("41 ffff 00"),
		// Each length fits what is left, but not together with the others.
		"nested lists": append(bytes.Repeat(append([]byte("X"), wire(len(padding))...), 500), padding...),
	} {
		for way, decode := range decoders {
			for _, target := range []any{new(any), new([]account), new(tree), new([]int64), new(string), new([]byte)} {
				_ = decode([]byte("N"), target) // makes the plan
				var err error
				// The least of a few runs leaves out a pool's first use.
				least, limit := math.MaxInt, 16<<10+int(reflect.TypeFor[account]().Size())*len(data)
				for try := 0; try < 10 && least > limit; try++ {
					least = min(least, int(memtest.Allocated(func() { err = decode(data, target) })))
				}
				if err == nil || least > limit {
					t.Errorf("%s, %s into %T: allocated %d bytes, with error %.100v", name, way, target, least, err)
				}
			}
		}
	}
}

// checkLinear decodes inputs of two sizes and encodes the results. Either may be
// refused, but what they allocate and write must grow no faster than the input.
func checkLinear[T any](t *testing.T, name string, input func(n int) []byte) {
	t.Helper()
	cost := func(n int) (perByte float64) {
		data := input(n)
		var out []byte
		total := memtest.Allocated(func() {
			if v := new(T); hessian.Unmarshal(data, v) == nil {
				out, _ = hessian.Marshal(v)
			}
		})
		return float64(total+int64(len(out))) / float64(len(data))
	}
	// Four times the input makes a quadratic cost four times as much for each byte.
	const small, cheap = 1000, 500
	if before, after := cost(small), cost(4*small); after > 2*before && after > cheap {
		t.Errorf("%s: the cost for each byte of input grows from %.0f to %.0f bytes", name, before, after)
	}
}

// repeated returns a list that holds v n times.
func repeated(v any, n int) *hessiantest.List { return listOf(slices.Repeat([]any{v}, n)...) }

func longText(n int) string { return strings.Repeat("a", 4*n) }

func TestSharedValuesCostNothing(t *testing.T) {
	const n = 3000
	numbers := repeated(1, n)
	for _, shared := range []any{numbers, typedList("[int", numbers.Items...), mapOf("k", longText(n)), objectOf("t.Node", "name", longText(n)), objectOf("t.X", "f", longText(n))} {
		data := wire(repeated(shared, n))
		var v any
		must(t, hessian.Unmarshal(data, &v))
		if out := marshaled(t, v); len(out) > 2*len(data) {
			t.Errorf("%d bytes became %d", len(data), len(out))
		}
	}
}

func TestDoublingAtEachLevel(t *testing.T) {
	type twins struct{ A, B *[1]twins }
	l, o := listOf(1), objectOf("t.Twins")
	for range 60 {
		l, o = listOf(l, l), objectOf("t.Twins", "a", listOf(o), "b", listOf(o))
	}
	var v any
	must(t, hessian.Unmarshal(wire(l), &v))
	must(t, diffBytes(marshaled(t, v), wire(l)))
	if hessian.Unmarshal(wire(o), new(twins)) == nil {
		t.Error("2^60 copies were made")
	}
}

func TestCopiesAreCharged(t *testing.T) {
	o := objectOf("t.Box", "v", longText(250))
	checkDecode(t, wire(repeated(o, 500)), slices.Repeat([]box[string]{{longText(250)}}, 500))
	if hessian.Unmarshal(wire(repeated(o, 5000)), new([]box[string])) == nil {
		t.Error("11 KB became 5 MB")
	}
}

func TestReferencesCostLinearTime(t *testing.T) {
	checkLinear[[]box[string]](t, "structs by value", func(n int) []byte { return wire(repeated(objectOf("t.Box", "v", longText(n)), n)) })
	checkLinear[any](t, "enums", func(n int) []byte { return wire(repeated(objectOf("t.Suit", "name", longText(n)), n)) })
	checkLinear[any](t, "handles", func(n int) []byte {
		return wire(repeated(objectOf("com.caucho.hessian.io.ByteHandle", "_value", longText(n)), n))
	})
	checkLinear[[][1]string](t, "arrays", func(n int) []byte { return wire(repeated(listOf(longText(n)), n)) })
	checkLinear[any](t, "a list with a long type", func(n int) []byte { return wire(repeated(typedList(longText(n), 1), n)) })
	checkLinear[any](t, "a map with a long type", func(n int) []byte { return wire(repeated(typedMap(longText(n)), n)) })
	checkLinear[any](t, "a list that becomes a binary", func(n int) []byte {
		return wire(repeated(typedList("[byte", repeated(1, 2*n).Items...), n))
	})
	checkLinear[box[[]any]](t, "each level of a skipped value", func(n int) []byte {
		levels := listOf(listOf(longText(n)))
		for i := range n {
			levels.Items = append(levels.Items, openList("", levels.Items[i]))
		}
		return wire(objectOf("t.Box", "skipped", levels.Items[n], "v", levels))
	})
}

func TestRepeatedNamesCostLinearTime(t *testing.T) {
	instances := func(class, field string, n int) []byte {
		return slices.Concat([]byte("C"), wire(class, 1, field), []byte("X"), wire(n), bytes.Repeat([]byte("\x60N"), n))
	}
	checkLinear[any](t, "a field's name in maps", func(n int) []byte { return instances("t.X", longText(n), n) })
	checkLinear[[]hessian.Object](t, "a field's name in objects", func(n int) []byte { return instances("t.X", longText(n), n) })
	checkLinear[[]hessian.Object](t, "a class's name", func(n int) []byte { return instances(longText(n), "f", n) })
	checkLinear[any](t, "many fields that never come", func(n int) []byte {
		return slices.Concat([]byte("C"), wire("t.X", n), make([]byte, n), bytes.Repeat([]byte{0x60}, n))
	})
}

// numbersOrAny tries one type and then another.
type numbersOrAny struct{ Value any }

func (v *numbersOrAny) UnmarshalHessian(decode func(any) error) error {
	if numbers := []int32(nil); decode(&numbers) == nil {
		v.Value = numbers
		return nil
	}
	return decode(&v.Value)
}

// digits makes a value of its own from a list, as a BigInteger does.
type digits struct{ Text string }

func (v *digits) UnmarshalHessian(decode func(any) error) error {
	var w box[[]rune]
	err := decode(&w)
	v.Text = string(w.V)
	return err
}

func TestCopiesByCustomTypesCostLinearTime(t *testing.T) {
	checkLinear[[]*digits](t, "objects that share one list", func(n int) []byte {
		shared, all := repeated(1, 2*n), listOf()
		for range n {
			all.Items = append(all.Items, objectOf("t.Box", "v", shared))
		}
		return wire(all)
	})
}

// twice decodes each level of its value two times.
type twice struct{}

func (*twice) UnmarshalHessian(decode func(any) error) error {
	_ = decode(new([1]twice))
	return decode(new([1]twice))
}

func TestAttemptsOfCustomTypesCostLinearTime(t *testing.T) {
	checkLinear[[]numbersOrAny](t, "a late mismatch", func(n int) []byte {
		return wire(repeated(listOf(append(repeated(1, n).Items, "text")...), n))
	})
	checkLinear[[]numbersOrAny](t, "an early mismatch", func(n int) []byte { return wire(repeated(repeated(true, n), n)) })
	if hessian.Unmarshal(nested("\x79", 60, ""), new(twice)) == nil {
		t.Error("2^60 attempts were made")
	}
}

// twoLists tries two types of list, each of itself.
type twoLists struct{}

var twoListsCalls int

func (*twoLists) UnmarshalHessian(decode func(any) error) error {
	if twoListsCalls++; decode(new([]twoLists)) == nil {
		return nil
	}
	return decode(new([]*twoLists))
}

func TestRetriesOfASmallInputEndSoon(t *testing.T) {
	twoListsCalls = 0
	if err := hessian.Unmarshal(append(bytes.Repeat([]byte{0x79}, 60), 0x90), new(twoLists)); err == nil || twoListsCalls > 3000 {
		t.Errorf("got %.200v after %d calls", err, twoListsCalls)
	}
}

// variant tries a string, a map and a list.
type variant struct {
	text string
	list []variant
}

func (v *variant) UnmarshalHessian(decode func(any) error) error {
	if decode(&v.text) == nil || decode(new(map[string]variant)) == nil {
		return nil
	}
	return decode(&v.list)
}

func TestInputWithoutReferencesIsWithinTheLimits(t *testing.T) {
	const depth, n = 200, 1000
	text := longText(250)
	for _, list := range []func(string, ...any) *hessiantest.List{openList, typedList} {
		deep := list("", repeated(text, n).Items...)
		for range depth - 1 {
			deep = list("", deep)
		}
		var v variant
		must(t, hessian.Unmarshal(wire(deep), &v))
		for range depth - 1 {
			v = v.list[0]
		}
		if len(v.list) != n || v.list[n-1].text != text {
			t.Errorf("got %d strings", len(v.list))
		}
	}

	// Each object has one or two bytes, and long names.
	const count = 30000
	for _, fields := range [][]any{{0}, {1, longText(60)}} {
		item := append([]byte{0x60}, bytes.Repeat([]byte("N"), len(fields)-1)...)
		data := slices.Concat([]byte("C"), wire(longText(60)), wire(fields...), []byte("X"), wire(count), bytes.Repeat(item, count))
		check(t, hessian.Unmarshal(data, new(any)))
		check(t, hessian.Unmarshal(data, new([]hessian.Object)))
	}
}

// large is a list of large items, or nothing.
type large struct{}

func (*large) UnmarshalHessian(decode func(any) error) error {
	_ = decode(new([][128]int64))
	return nil
}

func TestFailedAttemptsAreChargedForTheirMemory(t *testing.T) {
	memtest.SkipIfChecked(t)
	data := wire(repeated(repeated(true, 1000), 1000))
	if total := memtest.Allocated(func() { _ = hessian.Unmarshal(data, new([]large)) }); total > 16<<20 {
		t.Errorf("%d bytes of input allocated %d", len(data), total)
	}
}

func TestKeptClassesTakeLittleMemory(t *testing.T) {
	memtest.SkipIfChecked(t)
	for _, fields := range []int{2000, 400} {
		before := memtest.LiveHeap()
		for i := range 400 {
			data := slices.Concat([]byte("C"), wire("t.X"+strconv.Itoa(i), fields), make([]byte, fields), []byte{0x60})
			if hessian.Unmarshal(data, new(hessian.Object)) == nil {
				t.Fatal("an object without its values was accepted")
			}
		}
		if kept := memtest.LiveHeap() - before; kept > 5<<19 {
			t.Errorf("classes of %d fields keep %d bytes", fields, kept)
		}
	}
}
