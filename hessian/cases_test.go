package hessian_test

import (
	"slices"
	"testing"
	"time"
)

// The bytes in hex were written by hessian-lite 4.0.5.

func TestSurrogatesAmongOtherText(t *testing.T) {
	checkBoth[any](t, []any{"中😀文", int32(7)}, fromHex("7a04e4b8adeda0bdedb880e6968797"))
}

func TestNullWrappersFillNumbers(t *testing.T) {
	type n struct {
		D float64
		I *int32
		Z int32
	}
	checkDecode(t, fromHex("4303742e4e93017a0169016460934e4e"), n{Z: 3})
}

func TestListInGenericField(t *testing.T) {
	data := fromHex("4303742e52910464617461607a4303742e5091017861916192")
	checkDecode(t, data, struct{ Data any }{[]any{&point{1}, &point{2}}})
}

func TestArrayOfEnums(t *testing.T) {
	data := fromHex("73045b742e454303742e4591046e616d656001416001425191")
	checkBoth(t, []letter{letterA, letterB, letterA}, data)
	checkDecode(t, data, []letterName{"A", "B", "A"})
	a := &letterStruct{"A"}
	checkShared(t, data, []*letterStruct{a, {"B"}, a})
}

func TestOneEmptyListInFieldsOfTwoTypes(t *testing.T) {
	type l struct {
		A []string
		B []*point
		C []string
	}
	data := fromHex("4303742e4c93016301620161604e701f6a6176612e7574696c2e436f6c6c656374696f6e7324456d7074794c6973745191")
	checkDecode(t, data, l{A: []string{}, B: []*point{}})
}

func TestShortDateEndsTheMessage(t *testing.T) {
	checkDecode(t, fromHex("4303742e4491026174604b01b05516"), struct{ At time.Time }{time.UnixMilli(1700000040000)})
}

func TestFieldsInAnyOrder(t *testing.T) {
	type abc struct{ A, B, C int32 }
	data := wire(listOf(
		objectOf("t.Abc", "a", 1, "b", 2, "c", 3), objectOf("t.Abc", "c", 3, "b", 2, "a", 1),
		objectOf("t.Abc", "b", 2, "c", 3, "a", 1), objectOf("t.Abc", "a", 1, "b", 2),
	))
	checkDecode(t, data, []abc{{1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 0}})
}

func TestLastOfTwoFieldsWithOneNameWins(t *testing.T) {
	checkDecode(t, wire(objectOf("t.P", "x", 1, "x", 2)), point{2})
	checkDecode(t, wire(objectOf("t.P", "x", 1, "x", nil)), point{})
	checkDecode[any](t, wire(objectOf("t.Unknown", "x", 1, "x", 2)), map[string]any{"x": int32(2)})
	twice := objectOf("t.Account",
		"name", "a", "tags", listOf("a", "b"), "labels", mapOf("a", "b"), "home", objectOf("t.P", "x", 1), "extra", 1, "token", []byte{1}, "id", 1,
		"name", nil, "tags", listOf("c"), "labels", mapOf("c", "d"), "home", nil, "extra", nil, "token", nil, "id", nil)
	checkDecode(t, wire(twice), account{Tags: []string{"c"}, Labels: map[string]string{"c": "d"}})
	type pair struct{ A, B int32 }
	twice = objectOf("t.X", "p", objectOf("t.Pair", "a", 1), "p", objectOf("t.Pair", "b", 2))
	checkDecode(t, wire(twice), struct{ P pair }{pair{B: 2}})
}

func TestExceptionIsItsOwnCause(t *testing.T) {
	type exception struct {
		DetailMessage string
		Cause         *exception
	}
	o := objectOf("t.Failure", "detailMessage", "no", "cause", nil)
	o.Values[1] = o
	want := &exception{DetailMessage: "no"}
	want.Cause = want
	checkShared(t, wire(o), want)
}

// Lite's compact mode writes a long after a class of no fields.
func TestCompactDatesAndTimes(t *testing.T) {
	date := slices.Concat([]byte("C"), wire("java.time.LocalDate", 0), []byte{0x60}, wire(int64(19000)))
	clock := slices.Concat([]byte("C"), wire("java.time.LocalTime", 0), []byte{0x61}, wire(int64(5e12)))
	type compact struct{ EpochDay, NanoOfDay int64 }
	checkDecode(t, slices.Concat([]byte{0x7b}, date, clock, fromHex("60 e1")), []compact{{19000, 0}, {0, 5e12}, {1, 0}})

	skipped := slices.Concat([]byte("H"), wire("a"), date, wire("b"), clock, wire("x", 4), []byte("Z"))
	checkDecode(t, skipped, point{4})
}

func TestCauchoHandlesGiveTheirNumber(t *testing.T) {
	const prefix = "com.caucho.hessian.io."
	b, s, f := objectOf(prefix+"ByteHandle", "_value", -3), objectOf(prefix+"ShortHandle", "_value", 300), objectOf(prefix+"FloatHandle", "_value", 0.5)
	checkDecode(t, wire(b), int8(-3))
	checkDecode(t, wire(listOf(s, b, s)), []int16{300, -3, 300})
	checkDecode(t, wire(f), new(float32(0.5)))
	checkDecode[any](t, wire(listOf(b, s, f, b)), []any{int32(-3), int32(300), 0.5, int32(-3)})
	checkRefused[int8](t, wire(s), "_value")
}
