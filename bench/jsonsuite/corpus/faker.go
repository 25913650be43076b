package corpus

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

// faker makes up field values.
type faker struct{ *rand.Rand }

func newFaker() *faker { return &faker{rand.New(rand.NewPCG(1, 2))} }

var (
	vocabulary = strings.Fields(`a an the of to in for with on by is was not from after before account address
		archive backup balance batch billing cache cancelled carrier checkout cluster configuration connection
		customer database delivery device discount endpoint expired export failed gateway identity inventory invoice
		job key limit member migration network notification order owner package payment pending permission policy
		queue quota refund region replica request retry schedule session shipment storage subscription team timeout
		token transaction update upstream user version warehouse worker zone`)
	firstNames = strings.Fields("Ada Alexander Amara Bo Carlos Chloe Dmitri Elizabeth Fatima Hiroshi Ian José Li Maria Noah Priya Sam Zoë")
	lastNames  = strings.Fields("Anderson Brown Chen Fernandez Ivanova Kim Kowalski Müller Nguyen O'Brien Okafor Patel Smith Tanaka Wu")
)

func pick[T any](f *faker, choices ...T) T { return choices[f.IntN(len(choices))] }

// list returns between least and most items.
func list[T any](f *faker, least, most int, item func() T) []T {
	items := make([]T, least+f.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return items
}

// maybe returns v with the given chance, and the zero value otherwise.
func maybe[T any](f *faker, chance float64, v T) (zero T) {
	if f.Float64() < chance {
		return v
	}
	return zero
}

// skewed returns a number in [1, limit), with each count of digits as likely.
func (f *faker) skewed(limit float64) int { return int(math.Pow(limit, f.Float64())) }

func (f *faker) price() float64 { return float64(99+f.skewed(2e5)) / 100 }
func (f *faker) word() string   { return pick(f, vocabulary...) }
func (f *faker) name() string   { return pick(f, firstNames...) + " " + pick(f, lastNames...) }

func (f *faker) words(least, most int) string {
	return strings.Join(list(f, least, most, f.word), " ")
}

func (f *faker) email() string {
	return fmt.Sprintf("%s.%s%d@example.%s", f.word(), f.word(), f.skewed(1e3), pick(f, "com", "org", "net"))
}

func (f *faker) hex(digits int) string {
	return string(list(f, digits, digits, func() byte { return "0123456789abcdef"[f.IntN(16)] }))
}

func (f *faker) uuid() string {
	return strings.Join([]string{f.hex(8), f.hex(4), f.hex(4), f.hex(4), f.hex(12)}, "-")
}

func (f *faker) path() string {
	return fmt.Sprintf("/%s/%d", strings.Join(list(f, 1, 3, f.word), "/"), f.skewed(1e7))
}

// instant returns a time in 2024, in UTC, that is a multiple of unit.
func (f *faker) instant(unit time.Duration) time.Time {
	offset := time.Duration(f.Int64N(int64(365 * 24 * time.Hour)))
	return time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC).Add(offset).Truncate(unit)
}
