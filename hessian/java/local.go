package java

import (
	"cmp"
	"fmt"
	"time"
)

const (
	maxYear       = 999_999_999
	minEpochDay   = -365_243_219_162 // the first day of the year -maxYear
	maxEpochDay   = 365_241_780_471  // the last day of maxYear
	secondsPerDay = 24 * 60 * 60
)

func inRange[T ~int | ~int32 | ~int64](name string, v, lowest, highest T) error {
	if v < lowest || v > highest {
		return fmt.Errorf("%s %d is out of range", name, int64(v))
	}
	return nil
}

// LocalDate is java.time.LocalDate. The zero value is null.
type LocalDate struct {
	Year  int
	Month time.Month
	Day   int
}

type localDateWire struct {
	header
	Day, Month, Year int32
}

// LocalDateOf returns the date of t in t's location.
func LocalDateOf(t time.Time) LocalDate {
	year, month, day := t.Date()
	return LocalDate{year, month, day}
}

// In returns the start of the day in loc, as time.Date finds it.
func (d LocalDate) In(loc *time.Location) time.Time { return LocalDateTime{Date: d}.In(loc) }

// Time returns the start of the day in UTC.
func (d LocalDate) Time() time.Time { return d.In(time.UTC) }

func (d LocalDate) check() error {
	lastDay := time.Date(d.Year, d.Month+1, 0, 0, 0, 0, 0, time.UTC).Day()
	return cmp.Or(YearMonth{d.Year, d.Month}.check(), inRange("day", d.Day, 1, lastDay))
}

func (d *LocalDate) setEpochDay(day int64) error {
	if err := inRange("epoch day", day, minEpochDay, maxEpochDay); err != nil {
		return err
	}
	*d = LocalDateOf(time.Unix(day*secondsPerDay, 0).UTC())
	return nil
}

// MarshalHessian implements hessian.Marshaler.
func (d LocalDate) MarshalHessian() (any, error) {
	if d == (LocalDate{}) {
		return nil, nil
	}
	return localDateWire{header{classLocalDate}, int32(d.Day), int32(d.Month), int32(d.Year)}, d.check()
}

// UnmarshalHessian reads both the handle and the compact form.
func (d *LocalDate) UnmarshalHessian(decode func(any) error) error {
	var w struct {
		localDateWire
		EpochDay *int64
	}
	if err := read(decode, &w, classLocalDate, classCompactDate); err != nil {
		return err
	}
	if w.EpochDay != nil {
		return d.setEpochDay(*w.EpochDay)
	}
	return store(d, LocalDate{int(w.Year), time.Month(w.Month), int(w.Day)})
}

// LocalTime is java.time.LocalTime. The zero value is midnight.
type LocalTime struct {
	Hour, Minute, Second, Nano int
}

type localTimeWire struct {
	header
	Nano, Second, Minute, Hour int32
}

// LocalTimeOf returns the time of day of t in t's location.
func LocalTimeOf(t time.Time) LocalTime {
	hour, minute, second := t.Clock()
	return LocalTime{hour, minute, second, t.Nanosecond()}
}

// SinceMidnight returns the time of day as a duration.
func (t LocalTime) SinceMidnight() time.Duration {
	return time.Duration((t.Hour*60+t.Minute)*60+t.Second)*time.Second + time.Duration(t.Nano)
}

func (t LocalTime) check() error {
	return cmp.Or(inRange("hour", t.Hour, 0, 23), inRange("minute", t.Minute, 0, 59),
		inRange("second", t.Second, 0, 59), inRange("nanosecond", t.Nano, 0, 1e9-1))
}

func (t *LocalTime) setNanoOfDay(nano int64) error {
	if err := inRange("nanosecond of the day", nano, 0, secondsPerDay*1e9-1); err != nil {
		return err
	}
	*t = LocalTimeOf(time.Unix(0, nano).UTC())
	return nil
}

// MarshalHessian implements hessian.Marshaler.
func (t LocalTime) MarshalHessian() (any, error) {
	return localTimeWire{header{classLocalTime}, int32(t.Nano), int32(t.Second), int32(t.Minute), int32(t.Hour)}, t.check()
}

// UnmarshalHessian reads both the handle and the compact form.
func (t *LocalTime) UnmarshalHessian(decode func(any) error) error {
	var w struct {
		localTimeWire
		NanoOfDay *int64
	}
	if err := read(decode, &w, classLocalTime, classCompactTime); err != nil {
		return err
	}
	if w.NanoOfDay != nil {
		return t.setNanoOfDay(*w.NanoOfDay)
	}
	return store(t, LocalTime{int(w.Hour), int(w.Minute), int(w.Second), int(w.Nano)})
}

// LocalDateTime is java.time.LocalDateTime. The zero value is null.
type LocalDateTime struct {
	Date  LocalDate
	Clock LocalTime
}

type localDateTimeWire struct {
	header
	Time LocalTime
	Date LocalDate
}

// LocalDateTimeOf returns the date and time of day of t in t's location.
func LocalDateTimeOf(t time.Time) LocalDateTime {
	return LocalDateTime{LocalDateOf(t), LocalTimeOf(t)}
}

// In returns that date and time in loc, as time.Date finds it. The zero value gives the zero time.
func (t LocalDateTime) In(loc *time.Location) time.Time {
	if t == (LocalDateTime{}) {
		return time.Time{}
	}
	d, c := t.Date, t.Clock
	return time.Date(d.Year, d.Month, d.Day, c.Hour, c.Minute, c.Second, c.Nano, loc)
}

// Time returns that date and time in UTC.
func (t LocalDateTime) Time() time.Time { return t.In(time.UTC) }

func (t LocalDateTime) check() error { return cmp.Or(t.Date.check(), t.Clock.check()) }

// MarshalHessian implements hessian.Marshaler.
func (t LocalDateTime) MarshalHessian() (any, error) {
	if t == (LocalDateTime{}) {
		return nil, nil
	}
	return localDateTimeWire{header{classLocalDateTime}, t.Clock, t.Date}, t.check()
}

// UnmarshalHessian reads both the handle and the compact form.
func (t *LocalDateTime) UnmarshalHessian(decode func(any) error) error {
	var w localDateTimeWire
	err := read(decode, &w, classLocalDateTime)
	if err == nil {
		return store(t, LocalDateTime{w.Date, w.Time})
	}
	var compact struct {
		header
		Date, Time int64
	}
	if read(decode, &compact, classCompactDateTime) != nil {
		return err
	}
	return cmp.Or(t.Date.setEpochDay(compact.Date), t.Clock.setNanoOfDay(compact.Time))
}
