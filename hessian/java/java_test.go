package java_test

import (
	"errors"
	"math"
	"math/big"
	"reflect"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/testkit/goldentest"
)

type fields = map[string]any

func object(class string, f fields) []byte {
	return must(hessian.Marshal(hessian.Object{Class: class, Fields: f}))
}

func handle(name string, f fields) []byte {
	return object("com.alibaba.com.caucho.hessian.io.java8."+name+"Handle", f)
}

// compact returns a class of no fields, and the long that follows it all the same.
func compact(class string, v int64) []byte {
	return must(hessian.Append(object(class, nil), v))
}

func TestInvalidInput(t *testing.T) {
	local := java.LocalDateTimeOf(time.Unix(0, 0))
	for name, data := range map[string][]byte{
		"decimal":           object("java.math.BigDecimal", fields{"value": "1,5"}),
		"no decimal":        object("java.math.BigDecimal", nil),
		"signum 2":          object("java.math.BigInteger", fields{"signum": 2, "mag": []int32{1}}),
		"signum 0":          object("java.math.BigInteger", fields{"signum": 0, "mag": []int32{1}}),
		"no magnitude":      object("java.math.BigInteger", fields{"signum": -1}),
		"uuid":              object("java.util.UUID", fields{"value": "f81d4fae-7dec-11d0-a765-00a0c91e6bfg"}),
		"half a uuid":       object("java.util.UUID", fields{"mostSigBits": 1}),
		"February 29":       handle("LocalDate", fields{"year": 2023, "month": 2, "day": 29}),
		"month 13":          handle("YearMonth", fields{"year": 2023, "month": 13}),
		"February 30":       handle("MonthDay", fields{"month": 2, "day": 30}),
		"year":              handle("Year", fields{"year": 1_000_000_000}),
		"hour 24":           handle("LocalTime", fields{"hour": 24}),
		"no date":           handle("LocalDateTime", nil),
		"instant":           handle("Instant", fields{"seconds": int64(math.MaxInt64)}),
		"negative nanos":    handle("Duration", fields{"nanos": -1}),
		"offset":            handle("ZoneOffset", fields{"seconds": 18*3600 + 1}),
		"no date and time":  handle("OffsetDateTime", nil),
		"no zone":           handle("ZonedDateTime", fields{"dateTime": local}),
		"a path for a zone": handle("ZonedDateTime", fields{"dateTime": local, "zoneId": "Asia/../UTC"}),
		"Go's zone Local":   handle("ZoneId", fields{"zoneId": "Local"}),
		"epoch day":         compact("java.time.LocalDate", math.MaxInt64),
		"nano of day":       compact("java.time.LocalTime", -1),
		"compact parts":     object("java.time.LocalDateTime", fields{"date": 0, "time": int64(24 * time.Hour)}),
	} {
		var v any
		var at *hessian.Error
		if err := hessian.Unmarshal(data, &v); !errors.As(err, &at) {
			t.Errorf("%s: got %v, %v", name, v, err)
		}
	}
}

func TestWrongClass(t *testing.T) {
	data := must(hessian.Marshal(java.Instant{Seconds: 1}))
	for _, target := range []any{
		new(java.Duration), new(java.Period), new(java.LocalTime), new(java.LocalDateTime), new(java.ZoneOffset),
		new(java.Locale), new(java.SQLDate), new(java.Calendar), new(big.Int), new(java.EnumSet[color]),
	} {
		if hessian.Unmarshal(data, target) == nil {
			t.Errorf("an Instant fills a %T", target)
		}
	}
}

func TestInvalidValues(t *testing.T) {
	for _, v := range []any{
		java.LocalDate{Year: 2023, Month: 2, Day: 29}, java.LocalDate{Year: math.MaxInt, Month: 1, Day: 1},
		java.LocalTime{Minute: 60}, java.LocalDateTime{Clock: java.LocalTime{Hour: 1}}, java.YearMonth{Year: 2024},
		java.MonthDay{Month: 4, Day: 31}, java.Instant{Nanos: 1e9}, java.Duration{Nanos: -1}, java.ZoneID{ID: "+8 hours"},
		java.OffsetTime{Offset: java.ZoneOffset{Seconds: 1e6}}, java.OffsetDateTime{Offset: java.ZoneOffset{Seconds: 1}},
		java.ZonedDateTime{Zone: java.ZoneID{ID: "UTC"}}, java.Throwable{Suppressed: []*java.Throwable{nil}},
	} {
		if _, err := hessian.Marshal(v); err == nil {
			t.Errorf("%#v is written", v)
		}
	}
}

func TestZeroIsNull(t *testing.T) {
	for _, v := range []any{
		java.LocalDate{}, java.LocalDateTime{}, java.YearMonth{}, java.MonthDay{}, java.ZoneID{}, java.OffsetDateTime{},
		java.ZonedDateTime{}, java.SQLDate{}, java.SQLTime{}, java.SQLTimestamp{}, java.Calendar{},
		java.EnumSet[color]{}, java.Set[int](nil),
	} {
		if data, err := hessian.Marshal(v); string(data) != "N" {
			t.Errorf("%T is %q, %v", v, data, err)
		}
		if timed, ok := v.(interface{ Time() time.Time }); ok && !timed.Time().IsZero() {
			t.Errorf("the time of a zero %T is %v", v, timed.Time())
		}
	}
}

func TestLocale(t *testing.T) {
	for text, tag := range map[string]string{
		"": "und", "en": "en", "_US": "und-US", "zh_CN_#Hans": "zh-Hans-CN", "sr__#Latn": "sr-Latn", "de__POSIX": "de-POSIX",
		"th_TH_#u-nu-thai": "th-TH-u-nu-thai", "zh_TW_#Hant_x-java": "zh-Hant-TW-x-java", "sl_IT_nedis_rozaj": "sl-IT-nedis-rozaj",
	} {
		if l := java.ParseLocale(text); l.String() != text || l.LanguageTag() != tag {
			t.Errorf("%q gives %q and %q", text, l, l.LanguageTag())
		}
	}
}

func TestSets(t *testing.T) {
	want := map[string]bool{"a": true, "b": true}
	if got := must(java.Members(java.SetOf(want))); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	if m, err := java.Members(java.Set[any]{nil, []any{}}); err == nil {
		t.Errorf("a list is a key of %v", m)
	}

	data := must(hessian.Marshal(java.Set[color]{"RED"}))
	var got java.EnumSet[color]
	if err := hessian.Unmarshal(data, &got); err != nil || got.Class != "interop.Color" || len(got.Values) != 1 {
		t.Errorf("a HashSet gives %v, %v", got, err)
	}
	if got.Class = ""; string(must(hessian.Marshal(got))) != string(data) {
		t.Error("an EnumSet without a class is not written as a Set")
	}
}

// FuzzDecode checks that what is accepted can be converted, and written again.
func FuzzDecode(f *testing.F) {
	for _, library := range goldentest.Libraries {
		streams := goldentest.Load(f, goldenDir, library)
		for _, c := range allCases(library) {
			var first any
			if data := streams[c.Name]; hessian.Unmarshal(data, &first) == nil {
				f.Add(data)
			} else if library == "lite4" {
				f.Add(must(hessian.Marshal(c.Values[0])))
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var v any
		if hessian.Unmarshal(data, &v) != nil {
			return
		}
		switch v := v.(type) {
		case *java.BigDecimal:
			_, _ = v.Rat()
			if decimal(v.String()) != *v {
				t.Errorf("%v changes as text", v)
			}
		case *java.Throwable:
			_, _ = v.Trace(), errors.Is(v, errors.ErrUnsupported)
			return // its fields may hold anything
		case interface{ Time() time.Time }:
			v.Time()
		case hessian.Marshaler:
		default:
			return
		}
		if _, err := hessian.Marshal(v); err != nil {
			t.Errorf("cannot write %v: %v", v, err)
		}
	})
}
