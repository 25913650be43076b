package hessian_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// checkScalar checks v alone, in an any, as a field, as an item and as a map's value,
// since each place may have its own fast path.
func checkScalar[T any](t *testing.T, v T, data []byte) {
	t.Helper()
	checkBoth(t, v, data)
	checkBoth[any](t, v, data)
	checkBoth(t, []any{v, v}, slices.Concat([]byte{0x7a}, data, data))
	checkBoth(t, map[string]T{"k": v}, slices.Concat([]byte("H\x01k"), data, []byte("Z")))
	checkBoth(t, box[T]{v}, slices.Concat([]byte("C\x05t.Box\x91\x01v\x60"), data))
	checkBoth(t, box[*T]{&v}, slices.Concat([]byte("C\x05t.Box\x91\x01v\x60"), data))
	checkDecode(t, slices.Concat([]byte{0x7a}, data, data), []T{v, v})
	if got := marshaled(t, []T{v, v}); !bytes.HasSuffix(got, slices.Concat(data, data)) {
		t.Errorf("a slice of two %.100x is %.200x", data, got)
	}
}

type box[T any] struct{ V T }

func (box[T]) JavaClassName() string { return "t.Box" }

// checkModelAgrees keeps the model honest with bytes that come from neither it nor the codec.
func checkModelAgrees(t *testing.T, v any, data []byte) {
	t.Helper()
	read, err := hessiantest.Read(data)
	check(t, prefixed("the model:", errors.Join(err, hessiantest.Diff(read, []any{v}), diffBytes(wire(v), data))))
}

func TestNullAndBooleans(t *testing.T) {
	checkBoth[any](t, nil, []byte("N"))
	checkScalar(t, true, []byte("T"))
	checkScalar(t, false, []byte("F"))
}

func TestIntBoundaries(t *testing.T) {
	for v, want := range map[int32]string{
		0: "90", -16: "80", 47: "bf", -17: "c7ef", 48: "c830", 255: "c8ff", 256: "c900", -256: "c700", -257: "c6ff",
		-2048: "c000", 2047: "cfff", -2049: "d3f7ff", 2048: "d40800", 65535: "d4ffff", 65536: "d50000",
		-262144: "d00000", 262143: "d7ffff", -262145: "49fffbffff", 262144: "4900040000",
		math.MinInt32: "4980000000", math.MaxInt32: "497fffffff",
	} {
		checkScalar(t, v, fromHex(want))
		checkModelAgrees(t, v, fromHex(want))
	}
}

func TestLongBoundaries(t *testing.T) {
	for v, want := range map[int64]string{
		0: "e0", -8: "d8", 15: "ef", -9: "f7f7", 16: "f810", -2048: "f000", 2047: "ffff", -2049: "3bf7ff", 2048: "3c0800",
		-262144: "380000", 262143: "3fffff", -262145: "59fffbffff", 262144: "5900040000",
		math.MinInt32: "5980000000", math.MaxInt32: "597fffffff",
		math.MinInt32 - 1: "4cffffffff7fffffff", math.MaxInt32 + 1: "4c0000000080000000",
		math.MinInt64: "4c8000000000000000", math.MaxInt64: "4c7fffffffffffffff",
	} {
		checkScalar(t, v, fromHex(want))
		checkModelAgrees(t, v, fromHex(want))
	}
}

func TestDoubleBoundaries(t *testing.T) {
	for v, want := range map[float64]string{
		0: "5b", 1: "5c", -1: "5dff", 2: "5d02", -128: "5d80", 127: "5d7f", -129: "5eff7f", 128: "5e0080",
		-32768: "5e8000", 32767: "5e7fff", 32768: "5f01f40000", -32769: "5ffe0bfc18", 12.25: "5f00002fda",
		0.001: "5f00000001", -0.5: "5ffffffe0c", 0.009000000000000001: "5f00000009", 0.009: "443f826e978d4fdf3b",
		2147483: "5f7ffffd78", 2147484: "444140624e00000000", 1 << 31: "4441e0000000000000", math.Pi: "44400921fb54442d18",
		math.MaxFloat64: "447fefffffffffffff", math.SmallestNonzeroFloat64: "440000000000000001",
		math.Inf(1): "447ff0000000000000", math.Inf(-1): "44fff0000000000000",
	} {
		checkScalar(t, v, fromHex(want))
		checkModelAgrees(t, v, fromHex(want))
	}
	checkScalar(t, math.NaN(), fromHex("447ff8000000000000"))
	checkEncode(t, math.Copysign(0, -1), fromHex("5b"))
	checkDecode(t, fromHex("443fb99999a0000000"), float32(0.1))
	checkBoth(t, float32(0.1), wire(0.1))

	// Java's cast saturates, and Go's depends on the machine.
	for _, mills := range []float64{math.MaxInt32, math.MaxInt32 + 1, math.MinInt32, math.MinInt32 - 1} {
		checkScalar(t, 0.001*mills, wire(0.001*mills))
	}
}

func TestThousandthsAreMultiplied(t *testing.T) {
	var values []float64
	var items []any
	for n := -5000.0; n < 5000; n++ {
		values, items = append(values, 0.001*n, n/1000), append(items, 0.001*n, n/1000)
	}
	checkBoth(t, values, wire(typedList("[double", items...)))
}

func TestDateBoundaries(t *testing.T) {
	for ms, want := range map[int64]string{
		0: "4b00000000", 1: "4a0000000000000001", -1: "4affffffffffffffff", 1000: "4a00000000000003e8",
		60000: "4b00000001", -60000: "4bffffffff", 894621091000: "4a000000d04b9284b8", 894621060000: "4b00e3838f",
		60000 * math.MaxInt32: "4b7fffffff", 60000 * math.MinInt32: "4b80000000", 60000 << 31: "4a0000753000000000",
		math.MaxInt64: "4a7fffffffffffffff", math.MinInt64: "4a8000000000000000",
	} {
		checkScalar(t, time.UnixMilli(ms), fromHex(want))
		checkModelAgrees(t, hessiantest.Date(ms), fromHex(want))
	}
	checkBoth(t, time.Time{}, []byte("N"))
	checkEncode(t, time.Unix(60, 999_999).In(time.FixedZone("", 3600)), fromHex("4b00000001"))
	checkEncode(t, time.Unix(0, -1), fromHex("4affffffffffffffff"))

	var at time.Time
	must(t, hessian.Unmarshal(fromHex("4b00000001"), &at))
	if at.Location() != time.Local {
		t.Errorf("the location is %v, want Local", at.Location())
	}
}

func TestEveryByteCode(t *testing.T) {
	// The list is reference 0, and its first items define type 0 and 17 classes.
	var head []byte
	for i := range 17 {
		head = slices.Concat(head, []byte("C"), wire("t.C"+strconv.Itoa(i), 1, "f"))
	}
	head = slices.Concat([]byte{0x7a}, head, wire(typedList("t.List")))
	tails := [][]byte{
		bytes.Repeat([]byte{0x90}, 10), []byte("\x90Z"), []byte("Z"), bytes.Repeat([]byte{1}, 1100), make([]byte, 10), []byte("\x01c\x90N"), fromHex("0000 20"),
	}
	for code := range 256 {
		legal := false
		for _, tail := range tails {
			// Some length makes a whole value, if any can start with the code.
			for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, code & 15, code & 31, 258, 514, 770} {
				if n > len(tail) {
					continue
				}
				data := slices.Concat(head, []byte{byte(code)}, tail[:n])
				values, modelErr := hessiantest.Read(data)
				if modelErr != nil || len(values) != 1 {
					if err := hessian.Unmarshal(data, new(any)); err == nil {
						t.Fatalf("code %02x with %x was accepted", code, tail[:n])
					}
					continue
				}
				legal = true
				checkShared(t, data, hessiantest.Generic(values[0])[0])
			}
		}
		if want := !strings.ContainsRune("@EGPZ", rune(code)); legal != want {
			t.Errorf("code %02x starts a value: %t, want %t", code, legal, want)
		}
	}
}

func TestWidthsOfGoIntegers(t *testing.T) {
	type named int16
	for _, v := range []any{int8(5), int16(5), int32(5), uint8(5), uint16(5), named(5)} {
		checkEncode(t, v, fromHex("95"))
	}
	for _, v := range []any{5, int64(5), uint(5), uint32(5), uint64(5), time.Duration(5)} {
		checkEncode(t, v, fromHex("e5"))
	}
	checkUnencodable(t, box[uint64]{math.MaxInt64 + 1}, "v")
}

type integer interface {
	int8 | int16 | int32 | int64 | int | uint8 | uint16 | uint32 | uint64 | uint
}

func checkRange[T integer](t *testing.T, low, high int64) {
	t.Helper()
	for _, v := range []int64{low - 1, low, low + 1, 0, high - 1, high, high + 1} {
		forms := []any{v}
		if v == int64(int32(v)) {
			forms = append(forms, int32(v))
		}
		if v > -1<<53 && v < 1<<53 {
			forms = append(forms, float64(v))
		}
		for _, form := range forms {
			if v >= low && v <= high {
				checkDecode(t, wire(form), T(v))
				checkDecode(t, wire(objectOf("t.Box", "v", listOf(form))), box[[]T]{[]T{T(v)}})
			} else {
				checkRefused[box[T]](t, wire(objectOf("t.Box", "v", form)), "v")
				checkRefused[[]T](t, wire(listOf(0, form)), "[1]")
			}
		}
	}
	for _, v := range []float64{0.5, math.NaN(), math.Inf(1), math.Inf(-1), 1 << 64, -1e19} {
		checkRefused[T](t, wire(v), "")
	}
}

func TestNumbersConvertOnlyIfTheyFit(t *testing.T) {
	checkRange[int8](t, math.MinInt8, math.MaxInt8)
	checkRange[int16](t, math.MinInt16, math.MaxInt16)
	checkRange[int32](t, math.MinInt32, math.MaxInt32)
	checkRange[int64](t, math.MinInt64, math.MaxInt64)
	checkRange[int](t, math.MinInt, math.MaxInt)
	checkRange[uint8](t, 0, math.MaxUint8)
	checkRange[uint16](t, 0, math.MaxUint16)
	checkRange[uint32](t, 0, math.MaxUint32)
	checkRange[uint64](t, 0, math.MaxInt64)
	checkRange[uint](t, 0, min(math.MaxUint, math.MaxInt64))
	checkRefused[int64](t, wire(float64(1<<63)), "")

	checkDecode(t, wire(listOf(3, int64(1<<53))), []float64{3, 1 << 53})
	checkDecode(t, wire(listOf(3, int64(1<<24), math.Inf(1))), []float32{3, 1 << 24, float32(math.Inf(1))})
	checkRefused[float64](t, wire(int64(1<<53+1)), "")
	checkRefused[float64](t, wire(int64(math.MaxInt64)), "")
	checkRefused[float32](t, wire(1<<24+1), "")
	checkRefused[float32](t, wire(1e300), "")
}

func TestOtherKindsNeverConvert(t *testing.T) {
	values := map[string]any{
		"bool": true, "int": 1, "long": int64(1), "double": 1.0, "string": "1", "binary": []byte("1"), "date": hessiantest.Date(1),
		"list": listOf(), "map": mapOf(), "object": objectOf("t.Other"),
	}
	for target, accepted := range map[any]string{
		new(bool): "bool", new(int32): "int long double", new(uint64): "int long double", new(float64): "int long double",
		new(string): "string", new([]byte): "binary list", new(time.Time): "date", new([]string): "list",
		new(map[string]int): "map object", new(point): "map object", new(*point): "map object", new(shape): "",
	} {
		for kind, v := range values {
			err := hessian.Unmarshal(wire(v), target)
			if want := slices.Contains(strings.Fields(accepted), kind); want != (err == nil) {
				t.Errorf("%s into %T: error %v, want accepted = %t", kind, target, err, want)
			}
		}
		must(t, hessian.Unmarshal([]byte("N"), target))
		if !reflect.ValueOf(target).Elem().IsZero() {
			t.Errorf("null left a value in %T", target)
		}
	}
}
