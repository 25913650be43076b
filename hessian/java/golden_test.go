package java_test

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/testkit/goldentest"
)

const goldenDir = "../testdata/golden"

type color string

type orderException struct {
	java.Throwable
	Code  int32
	Order string
}

// libraryArrays is written with lists of no type, with which Java fills its arrays.
type libraryArrays struct {
	Decimals []*java.BigDecimal
	Integers []*big.Int
	Dates    []*java.LocalDate
}

func init() {
	hessian.Register[color]("interop.Color")
	hessian.Register[libraryArrays]("interop.LibraryArrays")
}

func TestGoldenLibrary(t *testing.T) {
	for _, library := range goldentest.Libraries {
		goldentest.Run(t, goldenDir, library, allCases(library))
	}
}

func allCases(library string) []goldentest.Case {
	return slices.Concat(libraryCases(library), exceptionCases(), timeCases(), collectionCases())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func decimal(s string) java.BigDecimal { return must(java.ParseBigDecimal(s)) }

func integer(s string) *big.Int {
	n, _ := new(big.Int).SetString(s, 10)
	return n
}

// libraryCases and exceptionCases are those of interop/java's LibraryCases.java.
func libraryCases(library string) []goldentest.Case {
	at := time.UnixMilli(1700000040123)
	uuid := must(java.ParseUUID("f81d4fae-7dec-11d0-a765-00a0c91e6bf6"))
	china, hans := java.Locale{Language: "zh", Country: "CN"}, java.Locale{Language: "zh", Script: "Hans", Country: "CN"}
	english, posix := java.Locale{Language: "en"}, java.Locale{Language: "en", Country: "US", Variant: "POSIX"}

	own := []goldentest.Case{
		{Name: "uuid", Values: []any{uuid}},
		{Name: "locales", Values: []any{china, english, java.Locale{}, posix}},
		{Name: "locale-script", Values: []any{hans}},
		{Name: "calendar", Values: []any{java.Calendar{Value: at}}},
	}
	if library == "caucho" {
		type locale = java.CauchoLocale
		own = []goldentest.Case{
			{Name: "uuid", Values: []any{java.CauchoUUID(uuid)}, NoEcho: true},
			{Name: "locales", Values: []any{locale(china), locale(english), locale{}, locale(posix)}, NoEcho: true},
			{Name: "calendar", Values: []any{java.CauchoCalendar{Value: at}}, NoEcho: true},
		}
	}
	return append(own, []goldentest.Case{
		{Name: "big-decimals", Values: []any{
			java.BigDecimal{}, decimal("0.00"), decimal("12.50"), decimal("-1e-6"), decimal(".00000010"), decimal("1e3"),
			decimal("-123456789012345678901234567890.123456789"), decimal("1E+999999999"),
		}},
		{
			Name: "big-integers", Inexact: true, // Go leaves out the caches
			Values: []any{
				integer("0"), integer("1"), integer("-1"), integer("2147483648"), integer("4294967296"),
				integer("-18446744073709551615"), integer("123456789012345678901234567890"),
			},
			Equal: func(got, want any) bool { return got.(*big.Int).Cmp(want.(*big.Int)) == 0 },
		},
		{Name: "number-arrays", Inexact: true, Values: []any{
			libraryArrays{Decimals: []*java.BigDecimal{new(decimal("1.5")), nil}, Integers: []*big.Int{integer("77")}},
		}},
		{Name: "currency", Values: []any{java.Currency{Code: "EUR"}}},
		{Name: "class", Values: []any{java.Class{Name: "java.lang.String"}}},
		{Name: "atomics", Values: []any{java.AtomicInteger{Value: 7}, java.AtomicLong{Value: 1 << 40}}},
		{Name: "sql", Values: []any{java.SQLDate{Value: at}, java.SQLTime{Value: at}, java.SQLTimestamp{Value: at}}},
		{Name: "set", Values: []any{java.Set[string]{"a", "b"}}},
		{Name: "enum-sets", Inexact: true, Values: []any{
			java.EnumSet[color]{Class: "interop.Color", Values: []color{"RED", "BLUE"}},
			java.EnumSet[java.Enum]{Class: "interop.Color", Values: []java.Enum{}},
		}},
	}...)
}

func exceptionCases() []goldentest.Case {
	full := &java.Throwable{
		Class: "interop.OrderException", Message: "out of stock",
		Fields:     map[string]any{"code": int32(409), "order": "A-1"},
		Cause:      &java.Throwable{Class: "java.io.IOException", Message: "disk"},
		Suppressed: []*java.Throwable{{Class: "java.lang.IllegalArgumentException", Message: "closing"}},
		Stack: []java.StackTraceElement{
			{Class: "shop.Orders", Method: "place", File: "Orders.java", Line: 42},
			{Class: "shop.Native", Method: "call", Line: -2},
		},
	}
	embedded := &orderException{*full, 409, "A-1"}
	embedded.Fields = nil
	first := &java.Throwable{Class: "java.lang.RuntimeException", Message: "first"}
	first.Cause = &java.Throwable{Class: "java.lang.RuntimeException", Message: "second", Cause: first}

	// Go writes null for no cause, and not a reference.
	return []goldentest.Case{
		{Name: "exception", Values: []any{java.Throwable{Class: "java.lang.IllegalStateException"}}, Inexact: true},
		{Name: "full-exception", Values: []any{full}, Inexact: true},
		{Name: "embedded-exception", Values: []any{embedded}, Inexact: true},
		{
			Name: "embedded-without-stack", Inexact: true,
			Values: []any{&orderException{Throwable: java.Throwable{Class: full.Class, Message: "bare", Cause: full.Cause}}},
			Equal:  func(got, want any) bool { return got.(*orderException).Trace() == want.(*orderException).Trace() },
		},
		{Name: "cyclic-exception", Values: []any{first}, Inexact: true},
		{
			Name: "invocation-target", Inexact: true,
			Values: []any{&java.Throwable{Class: "java.lang.reflect.InvocationTargetException", Cause: full.Cause}},
			Equal:  func(got, want any) bool { return got.(*java.Throwable).Trace() == want.(*java.Throwable).Trace() },
		},
		{Name: "remote-exception", Inexact: true, Values: []any{
			&java.Throwable{Class: "java.rmi.RemoteException", Message: "call", Fields: map[string]any{"detail": full.Cause}},
		}},
		{Name: "go-error", Values: []any{java.NewThrowable(fmt.Errorf("reading: %w", io.EOF))}, Inexact: true},
	}
}

// timeCases are those of interop/java's TimeCases.java.
func timeCases() []goldentest.Case {
	at := time.Date(2024, 2, 29, 13, 14, 15, 123456789, time.FixedZone("Asia/Shanghai", 8*3600))
	date, clock, local := java.LocalDateOf(at), java.LocalTimeOf(at), java.LocalDateTimeOf(at)
	firstDay, lastDay := java.LocalDate{Year: -999999999, Month: 1, Day: 1}, java.LocalDate{Year: 999999999, Month: 12, Day: 31}
	lastNano := java.LocalTime{Hour: 23, Minute: 59, Second: 59, Nano: 999999999}
	newYork := func(hours int) any {
		return java.ZonedDateTimeOf(time.Date(2023, 11, 5, 1, 30, 0, 0, time.FixedZone("America/New_York", hours*3600)))
	}
	// Most inexact ones are where Java writes a reference to a part that it has written before.
	return []goldentest.Case{
		{Name: "local-dates", Values: []any{date, java.LocalDate{Year: 1969, Month: 12, Day: 31}, firstDay, lastDay}},
		{Name: "local-times", Values: []any{clock, java.LocalTime{}, lastNano}},
		{Name: "local-date-times", Values: []any{
			local, java.LocalDateTime{Date: firstDay}, java.LocalDateTime{Date: lastDay, Clock: lastNano},
		}},
		{Name: "repeated-date", Values: []any{date, date, local}, Inexact: true},
		{Name: "instants", Values: []any{
			java.Instant{}, java.InstantOf(time.Unix(-1, 5)),
			java.Instant{Seconds: -31557014167219200}, java.Instant{Seconds: 31556889864403199, Nanos: 999999999},
		}},
		{Name: "durations", Values: []any{
			java.Duration{}, java.DurationOf(-1500 * time.Millisecond), java.Duration{Seconds: math.MaxInt64, Nanos: 999999999},
		}},
		{Name: "period", Values: []any{java.Period{Years: 1, Months: -2, Days: 3}}},
		{Name: "partial-dates", Values: []any{java.Year{Value: 2024}, java.YearMonth{Year: 2024, Month: 2}, java.MonthDay{Month: 2, Day: 29}}},
		{Name: "zone-offsets", Values: []any{java.ZoneOffset{}, java.ZoneOffsetOf(at), java.ZoneOffset{Seconds: -18 * 3600}}},
		{Name: "zone-ids", Values: []any{java.ZoneID{ID: "Asia/Shanghai"}, java.ZoneID{ID: "UTC"}, java.ZoneID{ID: "GMT+08:00"}}},
		{Name: "offset-time", Values: []any{java.OffsetTimeOf(at)}},
		{Name: "offset-date-time", Values: []any{java.OffsetDateTimeOf(at)}},
		{Name: "zoned-date-times", Inexact: true, Values: []any{
			java.ZonedDateTimeOf(at), java.ZonedDateTimeOf(at.In(time.FixedZone("CST", 8*3600))),
		}},
		{Name: "repeated-hour", Values: []any{newYork(-4), newYork(-5)}, Inexact: true},
		{Name: "date-array", Values: []any{libraryArrays{Dates: []*java.LocalDate{&date, nil}}}, Inexact: true},
	}
}
