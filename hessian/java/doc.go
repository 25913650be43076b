// Package java holds the types of Java's own library for package hessian.
// Importing it registers them, so that they are also found from an interface:
//
//	Java                                 Go
//	BigInteger                           big.Int
//	BigDecimal                           BigDecimal
//	UUID, Locale, Currency, Class        the same names
//	AtomicInteger, AtomicLong, Calendar  the same names
//	java.sql.Date, Time, Timestamp       SQLDate, SQLTime, SQLTimestamp
//	java.time                            the same names; ZoneId is ZoneID
//	Set, EnumSet                         Set, EnumSet; in an interface a Set is a []any
//	List, an array                       List, Array, where a plain slice would be the other
//	any Throwable                        Throwable, which is an error
//
// An interface receives a pointer to each of these, except that it receives a UUID by value.
// A time.Time field reads every type here that has a Time method.
//
// Values are written as hessian-lite writes them. Caucho's library has other
// forms for three classes: they are always read, and [CauchoUUID],
// [CauchoLocale] and [CauchoCalendar] write them.
//
// A value that Java could not hold, such as February 30, is an error both in
// reading and in writing. Where a type's zero value means nothing in Java, it is
// written as null, like the zero time.Time.
package java
