package rfc3339

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/taut/taut/internal/kernel/mem"
)

// checkParse compares with package time, and reports whether Parse took all of text.
func checkParse(t *testing.T, text []byte) bool {
	got, next := Parse(mem.Data(append(text[:len(text):len(text)], make([]byte, Padding)...)), 0)
	if next == 0 {
		return false
	}
	var want time.Time
	if err := want.UnmarshalText(text[:next]); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("Parse(%q) = %v, want %v, %v", text, got, want, err)
	}
	return next == len(text)
}

func TestAgainstPackageTime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		moment := time.Unix(r.Int64N(330e9)-70e9, r.Int64N(1e9)).Truncate([]time.Duration{1, 1e3, 1e8, 1e9}[r.IntN(4)])
		moment = moment.In([]*time.Location{time.UTC, time.Local, time.FixedZone("", 60*(r.IntN(3000)-1500))}[r.IntN(3)])
		want, err := moment.MarshalText()
		var buf [Padding]byte
		got := buf[:Put(mem.Pointer(&buf), 0, &moment)]
		if _, offset := moment.Zone(); offset%60 != 0 && len(got) == 0 {
			continue
		}
		if string(got) != string(want) {
			t.Fatalf("%v is written as %q, want %q, %v", moment, got, want, err)
		}
		if err != nil {
			continue
		}
		if !checkParse(t, got) {
			t.Fatalf("Parse declined %q", got)
		}
		got[r.IntN(len(got))] = "0123456789:-T.Z/\xb0"[r.IntN(17)]
		checkParse(t, got)
	}
}

func TestLocalSetToUTC(t *testing.T) {
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = time.UTC
	if !checkParse(t, []byte("2024-02-29T23:59:59+00:00")) {
		t.Error("Parse declined")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("2024-02-29T23:59:59.123456789-03:30"))
	f.Add([]byte("1900-02-29T00:00:00Z"))
	f.Fuzz(func(t *testing.T, text []byte) { checkParse(t, text) })
}
