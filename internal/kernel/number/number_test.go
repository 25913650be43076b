package number

import (
	"encoding/json"
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
)

var rounds = flag.Int("rounds", 100_000, "random numbers for each property")

func formatted[T any](put func(mem.Pointer, int, T) int, v T) string {
	var buf [2 * Padding]byte
	n := put(mem.Pointer(&buf), 0, v)
	if n < 0 || !mem.IsZero(mem.Pointer(&buf[Padding]), Padding) {
		return ""
	}
	return string(buf[:n])
}

func checkFormat[T any](t *testing.T, put func(mem.Pointer, int, T) int, v T) {
	want, _ := json.Marshal(v) // nothing, for NaN and the infinities
	if got := formatted(put, v); got != string(want) {
		t.Helper()
		t.Fatalf("%T %v is written as %q, want %q", v, v, got, want)
	}
}

// checkParse compares with strconv, and reports whether ParseFloat took all of text.
func checkParse(t *testing.T, text string) bool {
	p := mem.Data(append([]byte(text+","), make([]byte, Padding)...))
	if v, next := ParseUint(p, 0); next != 0 && strconv.FormatUint(v, 10) != text[:next] {
		t.Fatalf("ParseUint(%q) = %d, %d", text, v, next)
	}
	f, next := ParseFloat(p, 0)
	if next == 0 {
		return false
	}
	want, err := strconv.ParseFloat(text[:next], 64)
	if err != nil || !json.Valid([]byte(text[:next])) || math.Float64bits(f) != math.Float64bits(want) {
		t.Fatalf("ParseFloat(%q) = %v, %d; want %v, %v", text, f, next, want, err)
	}
	want, err = strconv.ParseFloat(text[:next], 32)
	if narrow, ok := Narrow(f); ok && (err != nil || float64(narrow) != want) {
		t.Fatalf("%q narrows to %v, want %v, %v", text, narrow, want, err)
	}
	return next == len(text)
}

func TestIntegers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	check := func(v uint64) {
		checkFormat(t, PutUint, v)
		checkFormat(t, PutInt, int64(v))
		checkFormat(t, PutInt, -int64(v))
		checkParse(t, strconv.FormatUint(v, 10))
	}
	for _, power := range powers {
		check(power - 1)
		check(power)
	}
	check(1 << 63)
	check(math.MaxUint64)
	for range *rounds {
		check(r.Uint64() >> r.IntN(64))
	}
}

func TestFloats(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	tried, taken := 0, 0
	check := func(f float64) {
		checkFormat(t, PutFloat64, f)
		checkFormat(t, PutFloat32, float32(f))
		tried++
		if checkParse(t, formatted(PutFloat64, f)) {
			taken++
		}
	}
	around := func(f float64) {
		check(f)
		check(-math.Nextafter(f, 0))
		check(math.Nextafter(f, math.Inf(1)))
	}
	for e := -1075; e <= 1024; e++ {
		around(math.Ldexp(1, e))
		around(math.Pow10(e / 3))
	}
	for small := range 1000 {
		check(math.Float64frombits(uint64(small)))
		check(float64(math.Float32frombits(uint32(small))))
	}
	for range *rounds {
		check(math.Float64frombits(r.Uint64()))
		check(float64(math.Float32frombits(r.Uint32())))
		check(float64(r.Int64()>>r.IntN(64)) / math.Pow10(r.IntN(24)))
	}
	if taken < tried*9/10 {
		t.Errorf("ParseFloat took only %d of %d numbers", taken, tried)
	}
}

func TestParseNearHalfway(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range *rounds / 10 {
		for _, precision := range []int{24, 53} {
			odd := r.Uint64()>>(63-precision) | 1<<precision | 1
			half := new(big.Float).SetMantExp(new(big.Float).SetUint64(odd), r.IntN(80)-60)
			checkParse(t, half.Text('e', 14+r.IntN(6)))
			checkParse(t, half.Text('f', r.IntN(25)))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"0", "-0", "01", "1.", "-", ".5", "1e", "1e+", "1E-7", "0e999", "1e99999", "1.7976931348623159e308",
		"0.00000000000000000000001", "0.00000000000000000000", "18446744073709551616", "9007199254740993",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkParse(t, text) })
}

func TestPutText(t *testing.T) {
	r, taken := rand.New(rand.NewPCG(1, 1)), 0
	const alphabet = "0000123456789....-e/: \x00\x8a\xae\xb0\xff"
	for range *rounds {
		text := make([]byte, r.IntN(10))
		for i := range text {
			text[i] = alphabet[r.IntN(len(alphabet)>>r.IntN(2))]
		}
		var out [Padding]byte
		if end := PutText(mem.Pointer(&out), 0, string(text)); end > 0 {
			if taken++; string(out[:end]) != string(text) || !json.Valid(text) {
				t.Fatalf("%q is written as %q", text, out[:end])
			}
		}
	}
	if taken < *rounds/100 {
		t.Errorf("only %d texts were taken", taken)
	}
}
