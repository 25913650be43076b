package java

import (
	"cmp"
	"strings"
	"time"
)

// OffsetTime is java.time.OffsetTime.
type OffsetTime struct {
	Clock  LocalTime
	Offset ZoneOffset
}

type offsetTimeWire struct {
	header
	ZoneOffset ZoneOffset
	LocalTime  LocalTime
}

// OffsetTimeOf returns the time of day and the offset of t.
func OffsetTimeOf(t time.Time) OffsetTime { return OffsetTime{LocalTimeOf(t), ZoneOffsetOf(t)} }

// On returns that time on the given date.
func (t OffsetTime) On(d LocalDate) time.Time {
	return LocalDateTime{d, t.Clock}.In(t.Offset.Location())
}

// MarshalHessian implements hessian.Marshaler.
func (t OffsetTime) MarshalHessian() (any, error) {
	return offsetTimeWire{header{classOffsetTime}, t.Offset, t.Clock}, nil
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (t *OffsetTime) UnmarshalHessian(decode func(any) error) error {
	var w offsetTimeWire
	if err := read(decode, &w, classOffsetTime); err != nil {
		return err
	}
	*t = OffsetTime{w.LocalTime, w.ZoneOffset}
	return nil
}

// OffsetDateTime is java.time.OffsetDateTime. The zero value is null.
type OffsetDateTime struct {
	DateTime LocalDateTime
	Offset   ZoneOffset
}

type offsetDateTimeWire struct {
	header
	Offset   ZoneOffset
	DateTime LocalDateTime
}

// OffsetDateTimeOf returns t with the offset that its location has then.
func OffsetDateTimeOf(t time.Time) OffsetDateTime {
	return OffsetDateTime{LocalDateTimeOf(t), ZoneOffsetOf(t)}
}

// Time returns the instant, in a location with the same offset.
func (t OffsetDateTime) Time() time.Time { return t.DateTime.In(t.Offset.Location()) }

func (t OffsetDateTime) check() error { return t.DateTime.check() }

// MarshalHessian implements hessian.Marshaler.
func (t OffsetDateTime) MarshalHessian() (any, error) {
	if t == (OffsetDateTime{}) {
		return nil, nil
	}
	return offsetDateTimeWire{header{classOffsetDateTime}, t.Offset, t.DateTime}, t.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (t *OffsetDateTime) UnmarshalHessian(decode func(any) error) error {
	var w offsetDateTimeWire
	if err := read(decode, &w, classOffsetDateTime); err != nil {
		return err
	}
	return store(t, OffsetDateTime{w.DateTime, w.Offset})
}

// ZonedDateTime is java.time.ZonedDateTime. The zero value is null.
type ZonedDateTime struct {
	DateTime LocalDateTime
	Offset   ZoneOffset
	Zone     ZoneID
}

type zonedDateTimeWire struct {
	offsetDateTimeWire
	Zone string `hessian:"zoneId"`
}

// ZonedDateTimeOf returns t with its zone. The zone keeps its name if that is UTC
// or like Asia/Shanghai. Others, such as Local or CST, would mean nothing or
// something else to Java, and are replaced by their offset.
func ZonedDateTimeOf(t time.Time) ZonedDateTime {
	offset, zone := ZoneOffsetOf(t), ZoneID{t.Location().String()}
	fixed, keep := zone.fixed()
	if keep {
		keep = fixed == offset
	} else if strings.Contains(zone.ID, "/") && isRegion(zone.ID) {
		// Java would move the instant to suit a name that has another offset.
		loc := region(zone.ID)
		keep = loc == nil || ZoneOffsetOf(t.In(loc)) == offset
	}
	if !keep {
		zone.ID = offset.String()
	}
	return ZonedDateTime{LocalDateTimeOf(t), offset, zone}
}

// Time returns the instant, which follows from the offset alone. Its location is
// the zone, if this machine knows it and agrees on the offset; otherwise it is a
// fixed one with the zone's name.
func (t ZonedDateTime) Time() time.Time {
	if t == (ZonedDateTime{}) {
		return time.Time{}
	}
	at := t.DateTime.In(time.FixedZone(t.Zone.ID, t.Offset.Seconds))
	if loc, err := t.Zone.Location(); err == nil && ZoneOffsetOf(at.In(loc)) == t.Offset {
		return at.In(loc)
	}
	return at
}

func (t ZonedDateTime) check() error { return cmp.Or(t.DateTime.check(), t.Zone.check()) }

// MarshalHessian implements hessian.Marshaler.
func (t ZonedDateTime) MarshalHessian() (any, error) {
	if t == (ZonedDateTime{}) {
		return nil, nil
	}
	return zonedDateTimeWire{offsetDateTimeWire{header{classZonedDateTime}, t.Offset, t.DateTime}, t.Zone.ID}, t.check()
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (t *ZonedDateTime) UnmarshalHessian(decode func(any) error) error {
	var w zonedDateTimeWire
	if err := read(decode, &w, classZonedDateTime); err != nil {
		return err
	}
	return store(t, ZonedDateTime{w.DateTime, w.Offset, ZoneID{w.Zone}})
}
