package java

import (
	"fmt"
	"slices"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/hessian/plan"
)

const (
	lite   = "com.alibaba.com.caucho.hessian.io."
	caucho = "com.caucho.hessian.io."

	classBigDecimal     = "java.math.BigDecimal"
	classBigInteger     = "java.math.BigInteger"
	classUUID           = "java.util.UUID"
	classLocale         = lite + "LocaleHandle"
	classCauchoLocale   = caucho + "LocaleHandle"
	classCalendar       = lite + "CalendarHandle"
	classCauchoCalendar = caucho + "CalendarHandle"
	classEnumSet        = lite + "EnumSetHandler"
	classSQLDate        = "java.sql.Date"
	classSQLTime        = "java.sql.Time"
	classSQLTimestamp   = "java.sql.Timestamp"
	classThrowable      = "java.lang.Throwable"
	classStackElement   = "java.lang.StackTraceElement"

	classLocalDate      = lite + "java8.LocalDateHandle"
	classLocalTime      = lite + "java8.LocalTimeHandle"
	classLocalDateTime  = lite + "java8.LocalDateTimeHandle"
	classInstant        = lite + "java8.InstantHandle"
	classDuration       = lite + "java8.DurationHandle"
	classPeriod         = lite + "java8.PeriodHandle"
	classYear           = lite + "java8.YearHandle"
	classYearMonth      = lite + "java8.YearMonthHandle"
	classMonthDay       = lite + "java8.MonthDayHandle"
	classZoneOffset     = lite + "java8.ZoneOffsetHandle"
	classZoneID         = lite + "java8.ZoneIdHandle"
	classOffsetTime     = lite + "java8.OffsetTimeHandle"
	classOffsetDateTime = lite + "java8.OffsetDateTimeHandle"
	classZonedDateTime  = lite + "java8.ZonedDateTimeHandle"

	// Lite's compact mode writes these three under their own names.
	classCompactDate     = "java.time.LocalDate"
	classCompactTime     = "java.time.LocalTime"
	classCompactDateTime = "java.time.LocalDateTime"
)

func init() {
	plan.Substitute(marshalBigInteger, unmarshalBigInteger)
	plan.Substitute(marshalThrowable, unmarshalThrowable)

	register[BigDecimal](classBigDecimal)
	register[BigInteger](classBigInteger)
	register[UUID](classUUID)
	register[Locale](classCauchoLocale, classLocale, "java.util.Locale")
	register[Currency]("java.util.Currency")
	register[Class]("java.lang.Class")
	register[AtomicInteger]("java.util.concurrent.atomic.AtomicInteger")
	register[AtomicLong]("java.util.concurrent.atomic.AtomicLong")
	register[SQLDate](classSQLDate)
	register[SQLTime](classSQLTime)
	register[SQLTimestamp](classSQLTimestamp)
	register[Calendar](classCauchoCalendar, classCalendar, "java.util.Calendar")
	register[EnumSet[Enum]](classEnumSet)
	register[Throwable](classThrowable)
	register[StackTraceElement](classStackElement)

	register[LocalDate](classLocalDate, classCompactDate)
	register[LocalTime](classLocalTime, classCompactTime)
	register[LocalDateTime](classLocalDateTime, classCompactDateTime)
	register[Instant](classInstant, "java.time.Instant")
	register[Duration](classDuration, "java.time.Duration")
	register[Period](classPeriod, "java.time.Period")
	register[Year](classYear, "java.time.Year")
	register[YearMonth](classYearMonth, "java.time.YearMonth")
	register[MonthDay](classMonthDay, "java.time.MonthDay")
	register[ZoneOffset](classZoneOffset, "java.time.ZoneOffset")
	register[ZoneID](classZoneID, "java.time.ZoneId")
	register[OffsetTime](classOffsetTime, "java.time.OffsetTime")
	register[OffsetDateTime](classOffsetDateTime, "java.time.OffsetDateTime")
	register[ZonedDateTime](classZonedDateTime, "java.time.ZonedDateTime")
}

// register makes all the classes decode to T. An object may have a handle's
// class, but an array of such objects is named for the real one.
func register[T any](classes ...string) {
	for _, class := range classes {
		hessian.Register[T](class)
	}
}

// header starts the wire form of each type that has methods of its own.
type header struct {
	Class string `hessian:",class"`
}

func (h *header) class() string { return h.Class }

// read decodes an object of one of the classes into w. Without the check, an
// object of another class would pass as a zero, or an Instant as a Duration.
func read(decode func(any) error, w interface{ class() string }, classes ...string) error {
	if err := decode(w); err != nil {
		return err
	}
	if !slices.Contains(classes, w.class()) {
		return fmt.Errorf("found class %.100q, want %s", w.class(), classes[0])
	}
	return nil
}

// store sets *dst to v, if Java could hold v.
func store[T interface{ check() error }](dst *T, v T) error {
	if err := v.check(); err != nil {
		return err
	}
	*dst = v
	return nil
}

// textWire is the wire form of the classes that travel as one string.
type textWire struct {
	header
	Value string
}

// readText decodes such an object, and parses its string into *dst.
func readText[T any](decode func(any) error, dst *T, parse func(string) (T, error), classes ...string) error {
	var w textWire
	if err := read(decode, &w, classes...); err != nil {
		return err
	}
	v, err := parse(w.Value)
	if err == nil {
		*dst = v
	}
	return err
}
