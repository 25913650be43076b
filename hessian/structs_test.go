package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

func TestWrittenNames(t *testing.T) {
	type user struct {
		ID       int32
		UserName string
		Tagged   bool `hessian:"other"`
		Omitted  bool `hessian:"-"`
		Émile    bool
		private  bool
	}
	checkEncode(t, user{ID: 1, UserName: "a", Omitted: true, private: true},
		wire(objectOf("user", "iD", 1, "userName", "a", "other", false, "émile", false)))
	checkDecode(t, wire(objectOf("user", "omitted", true, "-", true, "private", true, "other", false)), user{})
}

func TestMatchedNames(t *testing.T) {
	type user struct{ UserID int32 }
	for name, want := range map[string]int32{"userID": 1, "UserID": 1, "userid": 1, "userId": 0, "USERID": 0, "user": 0, "": 0} {
		for _, data := range [][]byte{wire(objectOf("t.User", name, 1)), wire(mapOf(name, 1))} {
			if want == 0 {
				checkRefused[user](t, data, "")
			} else {
				checkDecode(t, data, user{want})
			}
		}
	}
	type swapped struct {
		A int32 `hessian:"b"`
		B int32 `hessian:"a"`
	}
	checkBoth(t, swapped{1, 2}, wire(objectOf("swapped", "b", 1, "a", 2)))
	type alike struct{ URL, Url int32 } //nolint:revive // the two spellings are the point
	checkBoth(t, alike{1, 2}, wire(objectOf("alike", "uRL", 1, "url", 2)))
}

func TestUnknownFieldsAreSkipped(t *testing.T) {
	junk := listOf(mapOf("k", openList("[int", 1)), objectOf("t.Junk", "a", "中😀", "x", 0), []byte{1}, 1.5, hessiantest.Date(1))
	data := wire(listOf(objectOf("t.P", "before", junk, "x", 1, "after", nil), objectOf("t.Junk", "a", 1, "x", 0), objectOf("t.P")))
	checkDecode(t, data, []point{{1}, {}, {}})
}

func TestTargetIsReplaced(t *testing.T) {
	for name, decode := range decoders {
		got := accounts(1)[0]
		old := *got
		must(t, decode(wire(objectOf("t.Account", "tags", listOf("new"), "labels", mapOf("k", "v"), "home", mapOf("x", 9))), got))
		want := &account{Tags: []string{"new"}, Labels: map[string]string{"k": "v"}, Home: &point{9}}
		check(t, prefixed(name, errors.Join(hessiantest.Diff(got, want), hessiantest.Diff(&old, accounts(1)[0]))))
	}
}

type (
	// Base is exported so that it can be allocated when embedded by pointer.
	Base struct {
		ID   int32 `hessian:"id"`
		Name string
	}
	middle struct {
		Base
		Level int32
	}
	derived struct {
		middle
		Own bool
	}
	derivedByPointer struct {
		*Base
		Own bool
	}
)

func TestEmbeddedStructsAreFlattened(t *testing.T) {
	checkBoth(t, derived{middle{Base{1, "a"}, 2}, true}, wire(objectOf("derived", "id", 1, "name", "a", "level", 2, "own", true)))
	checkBoth(t, derivedByPointer{&Base{1, "a"}, true}, wire(objectOf("derivedByPointer", "id", 1, "name", "a", "own", true)))
	checkDecode(t, wire(mapOf("own", true)), derivedByPointer{Own: true})

	var got Base
	must(t, hessian.Unmarshal(marshaled(t, derivedByPointer{}), &got))
	check(t, hessiantest.Diff(got, Base{}))

	type hiding struct {
		Base
		Name string
	}
	checkDecode(t, wire(objectOf("t.Hiding", "name", "a")), hiding{Name: "a"})
	checkDecode(t, marshaled(t, hiding{Base{1, "inner"}, "outer"}), hiding{Base{ID: 1}, "outer"})
}

// Chain embeds itself.
type Chain struct {
	*Chain
	N int32
}

func TestStructThatEmbedsItself(t *testing.T) {
	checkDecode(t, marshaled(t, Chain{N: 1}), Chain{N: 1})
}

type (
	namedByValue   struct{ X int32 }
	namedByPointer struct{ X int32 }
	namedTwice     struct{ X int32 }
	renamed        struct{ X int32 }
	replacement    struct{ X int32 }
)

func (namedByValue) JavaClassName() string    { return "t.ByValue" }
func (*namedByPointer) JavaClassName() string { return "t.ByPointer" }
func (namedTwice) JavaClassName() string      { return "t.Method" }

func TestClassNames(t *testing.T) {
	hessian.Register[*namedTwice]("t.Registered")
	for class, v := range map[string]any{"t.ByValue": &namedByValue{1}, "t.ByPointer": namedByPointer{1}, "t.Registered": namedTwice{1}} {
		checkEncode(t, v, wire(objectOf(class, "x", 1)))
	}
	checkDecode[any](t, wire(objectOf("t.Registered", "x", 1)), &namedTwice{1})
	checkDecode(t, wire(objectOf("t.AnotherClass", "x", 1)), namedByValue{1})
}

func TestOnlyRegisteredClassesAreBuilt(t *testing.T) {
	for _, v := range []any{namedByValue{1}, struct{ X int32 }{1}, hessian.Object{Class: "point", Fields: map[string]any{"x": int32(1)}}} {
		checkDecode[any](t, marshaled(t, v), map[string]any{"x": int32(1)})
	}
}

var registrations int

func TestRegisterAtAnyTime(t *testing.T) {
	registrations++ // fresh names under -count
	first, second := fmt.Sprint("t.First", registrations), fmt.Sprint("t.Second", registrations)
	data := wire(listOf(objectOf(first, "x", 1), typedList("["+first)))
	checkDecode[any](t, data, []any{map[string]any{"x": int32(1)}, []any{}})
	marshaled(t, box[[]renamed]{[]renamed{{1}}})

	hessian.Register[renamed](first)
	checkBoth[any](t, []any{&renamed{1}, []*renamed{}}, data)
	hessian.Register[renamed](second)
	checkEncode(t, box[[]renamed]{[]renamed{{1}}}, wire(objectOf("t.Box", "v", typedList("["+second, objectOf(second, "x", 1)))))
	checkDecode[any](t, data, []any{&renamed{1}, []*renamed{}})
	hessian.Register[replacement](first)
	checkDecode[any](t, data, []any{&replacement{1}, []*replacement{}})
}

func TestManyClasses(t *testing.T) {
	var objects []hessian.Object
	var want []any
	for i := range 140 {
		class := "t.Many" + strconv.Itoa(i%70)
		objects, want = append(objects, hessian.Object{Class: class, Fields: map[string]any{"x": true}}), append(want, objectOf(class, "x", true))
	}
	data := wire(listOf(want...))
	if !bytes.Contains(data, fromHex("6f54 4fa054")) {
		t.Fatal("the 17th class is not 4f a0")
	}
	checkDecode(t, data, objects)
	for i := range objects {
		want[i] = objects[i]
	}
	checkEncode(t, want, data)
}

func TestClassAndRestFields(t *testing.T) {
	type open struct {
		Class string         `hessian:",class"`
		Rest  map[string]any `hessian:",rest"`
		Known int32
	}
	rest := map[string]any{"z": "last", "a": []any{&point{1}}}
	checkBoth(t, open{"t.Sub", rest, 1}, wire(objectOf("t.Sub", "known", 1, "a", listOf(objectOf("t.P", "x", 1)), "z", "last")))
	checkEncode(t, open{Known: 1}, wire(objectOf("open", "known", 1)))
	checkDecode(t, wire(mapOf("known", 1, "other", true)), open{Rest: map[string]any{"other": true}, Known: 1})

	// One class name with other fields needs a definition of its own.
	checkEncode(t,
		[]any{hessian.Object{Class: "t.O", Fields: map[string]any{"a": nil}}, hessian.Object{Class: "t.O", Fields: map[string]any{"b": nil}}},
		wire(listOf(objectOf("t.O", "a", nil), objectOf("t.O", "b", nil))))
	checkBoth(t, hessian.Object{Class: "t.P", Fields: map[string]any{"x": int32(1)}}, wire(objectOf("t.P", "x", 1)))
}

func TestStructsOfEverySize(t *testing.T) {
	type empty struct{}
	checkBoth(t, empty{}, wire(objectOf("empty")))
	checkDecode(t, marshaled(t, []*empty{{}, nil, {}}), []*empty{{}, nil, {}})
	checkDecode(t, marshaled(t, make([]empty, 100)), make([]empty, 100))
	checkDecode(t, marshaled(t, box[[0]int]{}), box[[0]int]{})

	// An interface holds these in its pointer word.
	checkEncode(t, box[*point]{&point{1}}, wire(objectOf("t.Box", "v", objectOf("t.P", "x", 1))))
	checkEncode(t, []any{box[map[int8]bool]{map[int8]bool{1: true}}}, wire(listOf(objectOf("t.Box", "v", mapOf(1, true)))))
	checkEncode(t, box[*point]{}, wire(objectOf("t.Box", "v", nil)))
	checkEncode(t, [1]*point{{1}}, wire(typedList("[t.P", objectOf("t.P", "x", 1))))

	fields, o := make([]reflect.StructField, 300), objectOf("t.Wide")
	for i := range fields {
		fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: reflect.TypeFor[int64]()}
	}
	wide := reflect.New(reflect.StructOf(fields))
	for i := range slices.Backward(fields) {
		wide.Elem().Field(i).SetInt(math.MaxInt64 - int64(i))
		o.Names, o.Values = append(o.Names, "f"+strconv.Itoa(i)), append(o.Values, math.MaxInt64-int64(i))
	}
	check(t, decodesTo(wire(o), wide.Interface(), hessiantest.Diff))
	check(t, decodesTo(marshaled(t, wide.Interface()), wide.Interface(), hessiantest.Diff))
}

type (
	shape  interface{ area() int32 }
	square struct{ Side int32 }
	moment struct{ Seconds int64 }
)

func (s *square) area() int32    { return s.Side * s.Side }
func (m moment) Time() time.Time { return time.Unix(m.Seconds, 0) }

func TestInterfaceTargets(t *testing.T) {
	hessian.Register[square]("t.Square")
	s := &square{2}
	o := objectOf("t.Square", "side", 2)
	checkShared(t, wire(listOf(o, nil, o)), []shape{s, nil, s})
	checkBoth(t, box[shape]{s}, wire(objectOf("t.Box", "v", o)))
	checkEncode(t, box[shape]{(*square)(nil)}, wire(objectOf("t.Box", "v", nil)))
	checkRefused[[]shape](t, wire(listOf(o, objectOf("t.P", "x", 1))), "[1]")
	checkRefused[shape](t, wire(objectOf("t.Unknown")), "")
}

func TestTimeFromRegisteredClass(t *testing.T) {
	hessian.Register[moment]("t.Moment")
	o := objectOf("t.Moment", "seconds", 5)
	checkDecode(t, wire(listOf(o, o)), []time.Time{time.Unix(5, 0), time.Unix(5, 0)})
	checkRefused[time.Time](t, wire(objectOf("t.P", "x", 1)), "")
}

type throwable struct {
	Class         string `hessian:",class"`
	DetailMessage string
}

func (e *throwable) Error() string { return e.DetailMessage }

func TestUnknownExceptionsBecomeTheRegisteredThrowable(t *testing.T) {
	hessian.Register[throwable]("java.lang.Throwable")
	full, bare := objectOf("t.Oops", "detailMessage", "no", "stackTrace", listOf()), objectOf("t.Oops", "detailMessage", "no")
	checkDecode[any](t, wire(full), &throwable{"t.Oops", "no"})
	checkDecode[error](t, wire(full), &throwable{"t.Oops", "no"})
	checkDecode[error](t, wire(bare), &throwable{"t.Oops", "no"})
	checkDecode[any](t, wire(bare), map[string]any{"detailMessage": "no"})
}
