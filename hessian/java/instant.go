package java

import (
	"cmp"
	"fmt"
	"time"

	"github.com/taut/taut/internal/hessian/plan"
)

// Instant.MIN and Instant.MAX, which time.Time can hold.
const (
	minInstant = -31_557_014_167_219_200
	maxInstant = 31_556_889_864_403_199
)

// secondsWire is the wire form of both Instant and Duration.
type secondsWire struct {
	header
	Nanos   int32
	Seconds int64
}

// Instant is java.time.Instant. The zero value is the start of 1970 in UTC.
type Instant struct {
	Seconds int64 // since then
	Nanos   int32 // 0 to 999,999,999
}

// InstantOf returns t as an Instant.
func InstantOf(t time.Time) Instant { return Instant{t.Unix(), int32(t.Nanosecond())} }

// Time returns the instant in UTC.
func (i Instant) Time() time.Time { return time.Unix(i.Seconds, int64(i.Nanos)).UTC() }

func (i Instant) check() error {
	return cmp.Or(inRange("epoch second", i.Seconds, minInstant, maxInstant), Duration(i).check())
}

// MarshalHessian implements hessian.Marshaler.
func (i Instant) MarshalHessian() (any, error) {
	return secondsWire{header{classInstant}, i.Nanos, i.Seconds}, i.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (i *Instant) UnmarshalHessian(decode func(any) error) error {
	var w secondsWire
	if err := read(decode, &w, classInstant); err != nil {
		return err
	}
	return store(i, Instant{w.Seconds, w.Nanos})
}

// Duration is java.time.Duration: the sum of its two fields.
type Duration struct {
	Seconds int64
	Nanos   int32 // 0 to 999,999,999, also in a negative duration
}

// DurationOf returns d as a Duration.
func DurationOf(d time.Duration) Duration {
	seconds, nanos := int64(d/time.Second), int32(d%time.Second)
	if nanos < 0 {
		return Duration{seconds - 1, nanos + 1e9}
	}
	return Duration{seconds, nanos}
}

// Duration returns d as a time.Duration. It fails beyond that type's 292 years.
func (d Duration) Duration() (time.Duration, error) {
	if err := d.check(); err != nil {
		return 0, err
	}
	duration, fits := plan.DurationOf(d.Seconds, d.Nanos)
	if !fits {
		return 0, fmt.Errorf("%d seconds overflow time.Duration", d.Seconds)
	}
	return duration, nil
}

func (d Duration) check() error { return inRange("nanosecond", d.Nanos, 0, 1e9-1) }

// MarshalHessian implements hessian.Marshaler.
func (d Duration) MarshalHessian() (any, error) {
	return secondsWire{header{classDuration}, d.Nanos, d.Seconds}, d.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (d *Duration) UnmarshalHessian(decode func(any) error) error {
	var w secondsWire
	if err := read(decode, &w, classDuration); err != nil {
		return err
	}
	return store(d, Duration{w.Seconds, w.Nanos})
}

// Period is java.time.Period. Each field may be negative.
type Period struct {
	Years, Months, Days int32
}

type periodWire struct {
	header
	Days, Months, Years int32
}

// MarshalHessian implements hessian.Marshaler.
func (p Period) MarshalHessian() (any, error) {
	return periodWire{header{classPeriod}, p.Days, p.Months, p.Years}, nil
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (p *Period) UnmarshalHessian(decode func(any) error) error {
	var w periodWire
	if err := read(decode, &w, classPeriod); err != nil {
		return err
	}
	*p = Period{w.Years, w.Months, w.Days}
	return nil
}
