package java

import "encoding/binary"

// CauchoUUID is a [UUID] that is written for Caucho's library, which would read
// lite's form as all zeros.
type CauchoUUID UUID

// MarshalHessian implements hessian.Marshaler.
func (u CauchoUUID) MarshalHessian() (any, error) {
	return struct {
		header
		MostSigBits, LeastSigBits int64
	}{header{classUUID}, int64(binary.BigEndian.Uint64(u[:8])), int64(binary.BigEndian.Uint64(u[8:]))}, nil
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (u *CauchoUUID) UnmarshalHessian(decode func(any) error) error {
	return (*UUID)(u).UnmarshalHessian(decode)
}

// CauchoLocale is a [Locale] that is written for Caucho's library.
type CauchoLocale Locale

// MarshalHessian implements hessian.Marshaler.
func (l CauchoLocale) MarshalHessian() (any, error) {
	return textWire{header{classCauchoLocale}, Locale(l).String()}, nil
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (l *CauchoLocale) UnmarshalHessian(decode func(any) error) error {
	return (*Locale)(l).UnmarshalHessian(decode)
}

// CauchoCalendar is a [Calendar] that is written for Caucho's library.
type CauchoCalendar Calendar

// MarshalHessian implements hessian.Marshaler.
func (c CauchoCalendar) MarshalHessian() (any, error) {
	return Calendar(c).wire(classCauchoCalendar), nil
}

// UnmarshalHessian implements hessian.Unmarshaler.
func (c *CauchoCalendar) UnmarshalHessian(decode func(any) error) error {
	return (*Calendar)(c).UnmarshalHessian(decode)
}
