package java

import "time"

// SQLDate is java.sql.Date, to the millisecond. The zero value is null.
type SQLDate struct {
	Value time.Time
}

// Time returns the instant.
func (s SQLDate) Time() time.Time { return s.Value }

// MarshalHessian implements hessian.Marshaler.
func (s SQLDate) MarshalHessian() (any, error) { return sqlWireOf(classSQLDate, s.Value), nil }

// UnmarshalHessian reads any of java.util.Date and its java.sql subclasses.
func (s *SQLDate) UnmarshalHessian(decode func(any) error) error { return readSQL(decode, &s.Value) }

// SQLTime is java.sql.Time, to the millisecond. The zero value is null.
type SQLTime struct {
	Value time.Time
}

// Time returns the instant.
func (s SQLTime) Time() time.Time { return s.Value }

// MarshalHessian implements hessian.Marshaler.
func (s SQLTime) MarshalHessian() (any, error) { return sqlWireOf(classSQLTime, s.Value), nil }

// UnmarshalHessian reads any of java.util.Date and its java.sql subclasses.
func (s *SQLTime) UnmarshalHessian(decode func(any) error) error { return readSQL(decode, &s.Value) }

// SQLTimestamp is java.sql.Timestamp, to the millisecond. The zero value is null.
type SQLTimestamp struct {
	Value time.Time
}

// Time returns the instant.
func (s SQLTimestamp) Time() time.Time { return s.Value }

// MarshalHessian implements hessian.Marshaler.
func (s SQLTimestamp) MarshalHessian() (any, error) {
	return sqlWireOf(classSQLTimestamp, s.Value), nil
}

// UnmarshalHessian reads any of java.util.Date and its java.sql subclasses.
func (s *SQLTimestamp) UnmarshalHessian(decode func(any) error) error {
	return readSQL(decode, &s.Value)
}

type sqlWire struct {
	header
	Value time.Time
}

func sqlWireOf(class string, t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return sqlWire{header{class}, t}
}

func readSQL(decode func(any) error, t *time.Time) error {
	var w sqlWire
	err := read(decode, &w, classSQLTimestamp, classSQLDate, classSQLTime)
	if err != nil && (w.Class != "" || decode(&w.Value) != nil) {
		return err
	}
	*t = w.Value
	return nil
}

// Calendar is java.util.Calendar. Only its instant travels, to the millisecond,
// and not its zone. The zero value is null.
type Calendar struct {
	Value time.Time
	Class string // empty for GregorianCalendar
}

type calendarWire struct {
	header
	Date time.Time
	Type *Class
}

// Time returns the instant.
func (c Calendar) Time() time.Time { return c.Value }

// MarshalHessian implements hessian.Marshaler.
func (c Calendar) MarshalHessian() (any, error) { return c.wire(classCalendar), nil }

func (c Calendar) wire(handle string) any {
	if c.Value.IsZero() {
		return nil
	}
	w := calendarWire{header: header{handle}, Date: c.Value}
	if c.Class != "" {
		w.Type = &Class{c.Class}
	}
	return w
}

// UnmarshalHessian reads both lite's handle and Caucho's.
func (c *Calendar) UnmarshalHessian(decode func(any) error) error {
	var w calendarWire
	if err := read(decode, &w, classCalendar, classCauchoCalendar); err != nil {
		return err
	}
	*c = Calendar{Value: w.Date}
	if w.Type != nil {
		c.Class = w.Type.Name
	}
	return nil
}
