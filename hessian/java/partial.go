package java

import (
	"cmp"
	"time"
)

// Year is java.time.Year.
type Year struct {
	Value int
}

type yearWire struct {
	header
	Year int32
}

func (y Year) check() error { return inRange("year", y.Value, -maxYear, maxYear) }

// MarshalHessian implements hessian.Marshaler.
func (y Year) MarshalHessian() (any, error) {
	return yearWire{header{classYear}, int32(y.Value)}, y.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (y *Year) UnmarshalHessian(decode func(any) error) error {
	var w yearWire
	if err := read(decode, &w, classYear); err != nil {
		return err
	}
	return store(y, Year{int(w.Year)})
}

// YearMonth is java.time.YearMonth. The zero value is null.
type YearMonth struct {
	Year  int
	Month time.Month
}

type yearMonthWire struct {
	header
	Month, Year int32
}

func (m YearMonth) check() error {
	return cmp.Or(Year{m.Year}.check(), inRange("month", m.Month, time.January, time.December))
}

// MarshalHessian implements hessian.Marshaler.
func (m YearMonth) MarshalHessian() (any, error) {
	if m == (YearMonth{}) {
		return nil, nil
	}
	return yearMonthWire{header{classYearMonth}, int32(m.Month), int32(m.Year)}, m.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (m *YearMonth) UnmarshalHessian(decode func(any) error) error {
	var w yearMonthWire
	if err := read(decode, &w, classYearMonth); err != nil {
		return err
	}
	return store(m, YearMonth{int(w.Year), time.Month(w.Month)})
}

// MonthDay is java.time.MonthDay. The zero value is null.
type MonthDay struct {
	Month time.Month
	Day   int
}

type monthDayWire struct {
	header
	Day, Month int32
}

func (d MonthDay) check() error {
	const leapYear = 2000
	return LocalDate{leapYear, d.Month, d.Day}.check()
}

// MarshalHessian implements hessian.Marshaler.
func (d MonthDay) MarshalHessian() (any, error) {
	if d == (MonthDay{}) {
		return nil, nil
	}
	return monthDayWire{header{classMonthDay}, int32(d.Day), int32(d.Month)}, d.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (d *MonthDay) UnmarshalHessian(decode func(any) error) error {
	var w monthDayWire
	if err := read(decode, &w, classMonthDay); err != nil {
		return err
	}
	return store(d, MonthDay{time.Month(w.Month), int(w.Day)})
}
