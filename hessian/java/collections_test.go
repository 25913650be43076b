package java_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/testkit/goldentest"
)

type setFields struct {
	Colors java.Set[color]
	Names  map[string]struct{}
}

func init() { hessian.Register[setFields]("interop.SetFields") }

// collectionCases are those of interop/java's CollectionCases.java.
func collectionCases() []goldentest.Case {
	type ints = map[string]int32
	shared := map[string]string{"k": "v"}
	// Pointers as keys are never deeply equal.
	sameEntry := func(got, want any) bool {
		return reflect.DeepEqual(onlyEntry(got.(map[any]any)), onlyEntry(want.(map[any]any)))
	}
	return []goldentest.Case{
		{Name: "guava-lists", Inexact: true, Values: []any{
			[]string{"a", "b", "c"}, []any{}, [2]string{"b", "a"}, &[]string{"a", "b"}, []string{"a", "a", "b"}, []int32{1},
		}},
		{Name: "guava-sets", Inexact: true, Values: []any{
			java.Set[string]{"a", "b"}, map[string]struct{}{"a": {}}, []string{"a", "b"}, []any{"a", "b"}, []color{"RED", "BLUE"},
		}},
		{Name: "guava-maps", Inexact: true, Values: []any{
			ints{"a": 1, "b": 2}, map[any]any{}, map[string]any{"a": int32(1), "b": int32(2)}, map[int32]string{1: "a", 2: "b"},
			map[color]int32{"RED": 1, "BLUE": 2}, map[string][]int64{"k": {1}},
		}},
		{Name: "shared-guava-map", Inexact: true, Values: []any{[]map[string]string{shared, shared}}},
		{Name: "set-fields", Inexact: true, NoEcho: true, Values: []any{setFields{java.Set[color]{"RED", "BLUE"}, map[string]struct{}{"a": {}}}}},
		{Name: "list-keys", Equal: sameEntry, Values: []any{map[any]any{&[]any{int32(1)}: "list"}}},
		{Name: "unregistered-keys", Equal: sameEntry, Values: []any{
			map[any]any{&hessian.Object{Class: "interop.Size", Fields: map[string]any{"name": "S"}}: int32(3)},
		}},
	}
}

func onlyEntry(m map[any]any) (entry []any) {
	for key, value := range m {
		entry = append(entry, key, value)
	}
	return entry
}

// reads checks that the first values of a golden stream decode into the types of wants, and equal them.
func reads(t *testing.T, name string, wants ...any) {
	t.Helper()
	for _, library := range goldentest.Libraries {
		data, ok := goldentest.Load(t, goldenDir, library)[name]
		d := hessian.NewDecoder(strings.NewReader(string(data)))
		for i := 0; i < len(wants) && (ok || library == "lite4"); i++ {
			got := reflect.New(reflect.TypeOf(wants[i]))
			if err := d.Decode(got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), wants[i]) {
				t.Errorf("%s, %s, value %d: got %#v, %v; want %#v", library, name, i, got.Elem(), err, wants[i])
			}
		}
	}
}

func TestCollectionsFillWhatCanHoldThem(t *testing.T) {
	type set = map[string]bool
	reads(t, "guava-lists", set{"a": true, "b": true, "c": true}, set{}, []any{"b", "a"}, java.Set[string]{"a", "b"}, map[string]int{"a": 2, "b": 1})
	reads(t, "guava-sets", []string{"a", "b"}, set{"a": true}, map[any]struct{}{"a": {}, "b": {}}, [2]string{"a", "b"}, set{"RED": true, "BLUE": true})
	reads(t, "set", set{"a": true, "b": true})
	reads(t, "enum-sets", java.Set[color]{"RED", "BLUE"}, []string{})
	reads(t, "unregistered-keys", map[string]int{"S": 3})
	reads(t, "unregistered-keys", hessian.Object{Fields: map[string]any{"S": int32(3)}})
}

func TestLibraryClassesFillGoScalars(t *testing.T) {
	reads(t, "big-decimals", "0", "0.00", new("12.50"))
	reads(t, "enums", "RED", "BLUE", "RED", []string{"GREEN", "BLUE", "GREEN"})
	reads(t, "locales", "zh_CN")
	reads(t, "currency", "EUR")
	reads(t, "zone-ids", "Asia/Shanghai")
	reads(t, "atomics", 7, int64(1)<<40)
	reads(t, "durations", time.Duration(0), -1500*time.Millisecond)

	for _, d := range []time.Duration{1<<63 - 1, -1 << 63, -1} {
		var got time.Duration
		if err := hessian.Unmarshal(must(hessian.Marshal(java.DurationOf(d))), &got); err != nil || got != d {
			t.Errorf("got %v, %v; want %v", got, err, d)
		}
	}
	for _, d := range []java.Duration{{Seconds: 9223372036, Nanos: 854775808}, {Seconds: -9223372037, Nanos: 145224191}, {Seconds: 1 << 40}} {
		if hessian.Unmarshal(must(hessian.Marshal(d)), new(time.Duration)) == nil {
			t.Errorf("%+v was taken for a time.Duration", d)
		}
	}
}

func TestCausesInOtherFields(t *testing.T) {
	for _, name := range []string{"invocation-target", "remote-exception"} {
		var err error
		if err := hessian.Unmarshal(goldentest.Load(t, goldenDir, "lite4")[name], &err); err != nil {
			t.Fatal(err)
		}
		cause, ok := errors.AsType[*java.Throwable](errors.Unwrap(err))
		if !ok || cause.Message != "disk" || !strings.Contains(err.(*java.Throwable).Trace(), "Caused by: java.io.IOException: disk") { //nolint:errorlint // it is not wrapped
			t.Errorf("%s: the cause is %v", name, errors.Unwrap(err))
		}
	}

	a, b := &java.Throwable{Message: "a"}, &java.Throwable{Message: "b"}
	a.Fields, b.Fields = map[string]any{"target": b}, map[string]any{"target": a}
	var chain []string
	for err := error(a); err != nil && len(chain) < 5; err = errors.Unwrap(err) {
		chain = append(chain, strings.TrimPrefix(err.Error(), "java.lang.RuntimeException: "))
	}
	if !slices.Equal(chain, []string{"a", "b"}) {
		t.Errorf("a cycle unwraps as %q", chain)
	}
}
