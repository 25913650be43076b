// Package fake makes up field values for synthetic benchmark inputs.
package fake

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// Faker makes up field values.
type Faker struct{ *rand.Rand }

// New returns a Faker that gives the same values in every run.
func New() *Faker { return &Faker{rand.New(rand.NewPCG(1, 2))} }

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

// Pick returns one of the choices.
func Pick[T any](f *Faker, choices ...T) T { return choices[f.IntN(len(choices))] }

// List returns between least and most items.
func List[T any](f *Faker, least, most int, item func() T) []T {
	items := make([]T, least+f.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return items
}

// Maybe returns v with the given chance, and the zero value otherwise.
func Maybe[T any](f *Faker, chance float64, v T) (zero T) {
	if f.Float64() < chance {
		return v
	}
	return zero
}

// Skewed returns a number in [1, limit), with each count of digits as likely.
func (f *Faker) Skewed(limit float64) int { return int(math.Pow(limit, f.Float64())) }

// Price returns an amount with two decimals.
func (f *Faker) Price() float64 { return float64(99+f.Skewed(2e5)) / 100 }

// Word returns a word such as services use.
func (f *Faker) Word() string { return Pick(f, vocabulary...) }

// Name returns a person's name, which may not be ASCII.
func (f *Faker) Name() string { return Pick(f, firstNames...) + " " + Pick(f, lastNames...) }

// LastName returns a family name, which may not be ASCII.
func (f *Faker) LastName() string { return Pick(f, lastNames...) }

// Words returns between least and most words, with spaces between them.
func (f *Faker) Words(least, most int) string {
	return strings.Join(List(f, least, most, f.Word), " ")
}

// Email returns an address at an example domain.
func (f *Faker) Email() string {
	return fmt.Sprintf("%s.%s%d@example.%s", f.Word(), f.Word(), f.Skewed(1e3), Pick(f, "com", "org", "net"))
}

// Hex returns so many hexadecimal digits.
func (f *Faker) Hex(digits int) string {
	return string(List(f, digits, digits, func() byte { return "0123456789abcdef"[f.IntN(16)] }))
}

// UUID returns an identifier in the usual five groups.
func (f *Faker) UUID() string {
	return strings.Join([]string{f.Hex(8), f.Hex(4), f.Hex(4), f.Hex(4), f.Hex(12)}, "-")
}

// Path returns the path of a URL, which ends in a number.
func (f *Faker) Path() string {
	return "/" + strings.Join(List(f, 1, 3, f.Word), "/") + "/" + strconv.Itoa(f.Skewed(1e7))
}

// Instant returns a time in 2024, in UTC, that is a multiple of unit.
func (f *Faker) Instant(unit time.Duration) time.Time {
	offset := time.Duration(f.Int64N(int64(365 * 24 * time.Hour)))
	return time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC).Add(offset).Truncate(unit)
}
