package plan

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A StandIn says how the objects of a class carry the value that Java's program had: most
// are what a writeReplace method puts on the wire in the place of a collection.
type StandIn struct {
	Form Form
	// via is the field that leads to the object with the fields first and second, if that is another.
	via, first, second string
}

// Form is what the fields of a [StandIn] hold.
type Form uint8

// The forms.
const (
	// Wrapped has the value itself.
	Wrapped Form = iota
	// Scalar is Wrapped for a class with a meaning of its own, which only a scalar target does without.
	Scalar
	// Pairs has a list of keys and one of values.
	Pairs
	// Counted has a list of items, and one of how often each occurs.
	Counted
	// Duration has seconds and nanoseconds.
	Duration
	// Lost has nothing, since the collection writes its contents by a method that Hessian does not call,
	// or only the parts from which Guava would work them out.
	Lost
)

const (
	lite   = "com.alibaba.com.caucho.hessian.io."
	caucho = "com.caucho.hessian.io."
	guava  = "com.google.common.collect."
)

var (
	elements    = &StandIn{Form: Wrapped, first: "elements"}
	delegate    = &StandIn{Form: Wrapped, first: "delegate"}
	atomicArray = &StandIn{Form: Wrapped, first: "array"}
	handle      = &StandIn{Form: Wrapped, first: "_value"}
	pairs       = &StandIn{Form: Pairs, first: "keys", second: "values"}
	keysOfMap   = &StandIn{Form: Wrapped, via: "map", first: "keys"}
	valuesOfMap = &StandIn{Form: Wrapped, via: "map", first: "values"}
	value       = &StandIn{Form: Scalar, first: "value"}
	constant    = &StandIn{Form: Scalar, first: "name"}
	lost        = &StandIn{Form: Lost}
)

var standIns = map[string]*StandIn{
	caucho + "ByteHandle": handle, caucho + "ShortHandle": handle, caucho + "FloatHandle": handle,

	lite + "EnumSetHandler":                            {Form: Wrapped, first: "objects"},
	caucho + "EnumSetHandler":                          {Form: Wrapped, first: "objects"},
	"java.util.EnumSet$SerializationProxy":             elements,
	"java.util.concurrent.atomic.AtomicIntegerArray":   atomicArray,
	"java.util.concurrent.atomic.AtomicLongArray":      atomicArray,
	"java.util.concurrent.atomic.AtomicReferenceArray": atomicArray,
	"java.util.CollSer":                                lost,

	guava + "ImmutableList$SerializedForm":                elements,
	guava + "ImmutableSet$SerializedForm":                 elements,
	guava + "ImmutableSortedSet$SerializedForm":           elements,
	guava + "ImmutableAsList$SerializedForm":              {Form: Wrapped, first: "collection"},
	guava + "ImmutableEnumSet$EnumSerializedForm":         delegate,
	guava + "ImmutableEnumMap$EnumSerializedForm":         delegate,
	guava + "ImmutableMap$SerializedForm":                 pairs,
	guava + "ImmutableBiMap$SerializedForm":               pairs,
	guava + "ImmutableSortedMap$SerializedForm":           pairs,
	guava + "RegularImmutableBiMap$InverseSerializedForm": {Form: Pairs, via: "forward", first: "values", second: "keys"},
	guava + "ImmutableMultiset$SerializedForm":            {Form: Counted, first: "elements", second: "counts"},
	guava + "ImmutableSortedMultiset$SerializedForm":      {Form: Counted, first: "elements", second: "counts"},
	// Older releases write the views of a map as that map.
	guava + "RegularImmutableMap$KeySet$SerializedForm": keysOfMap,
	guava + "ImmutableMapKeySet$KeySetSerializedForm":   keysOfMap,
	guava + "RegularImmutableMap$Values$SerializedForm": valuesOfMap,
	guava + "ImmutableMapValues$SerializedForm":         valuesOfMap,

	"java.math.BigDecimal": value, "java.util.UUID": value, lite + "LocaleHandle": value, caucho + "LocaleHandle": value,
	"java.util.concurrent.atomic.AtomicInteger": value, "java.util.concurrent.atomic.AtomicLong": value,
	"java.util.Currency":          {Form: Scalar, first: "currencyCode"},
	"java.net.URI":                {Form: Scalar, first: "string"},
	lite + "java8.ZoneIdHandle":   {Form: Scalar, first: "zoneId"},
	lite + "java8.DurationHandle": {Form: Duration, first: "seconds", second: "nanos"},
}

// StandInFor returns how a class of these fields stands for another value, or nil.
func StandInFor(class string, fields []string) *StandIn {
	has := func(name string) bool { return name == "" || slices.Contains(fields, name) }
	switch in := standIns[class]; {
	case in != nil && (in.via != "" && has(in.via) || has(in.first) && has(in.second)):
		return in
	case len(fields) == 1 && fields[0] == constant.first: // an enum
		return constant
	case strings.HasPrefix(class, guava) && (strings.HasSuffix(class, "SerializedForm") || len(fields) == 0 && strings.HasSuffix(class, "Multimap")):
		return lost
	}
	return nil
}

// anyKey is an any that is the key of a map.
type anyKey any

// Holder returns the plan of a struct that takes the fields of in, for the target pl. By the form,
// that struct has pl's type alone, two slices, or an int64 and an int32.
// If in is nil, it returns the plan of a slice of pl's keys.
func (s *Set) Holder(pl *Plan, in *StandIn) *Plan {
	holder, ok := pl.holders.Load(in)
	if !ok {
		holder = s.ofType(holderType(pl, in))
		pl.holders.Store(in, holder)
	}
	return holder.(*Plan)
}

func holderType(pl *Plan, in *StandIn) reflect.Type {
	if in == nil {
		return keysType(pl)
	}
	field := func(goName, name string, t reflect.Type) reflect.StructField {
		return reflect.StructField{Name: goName, Type: t, Tag: reflect.StructTag(`hessian:"` + name + `"`)}
	}
	two := func(first, second reflect.Type) reflect.Type {
		return reflect.StructOf([]reflect.StructField{field("First", in.first, first), field("Second", in.second, second)})
	}
	var t reflect.Type
	switch {
	case in.Form == Duration:
		t = two(reflect.TypeFor[int64](), reflect.TypeFor[int32]())
	case in.Form == Wrapped, in.Form == Scalar, in.Form == Counted && pl.TakesList():
		t = reflect.StructOf([]reflect.StructField{field("First", in.first, pl.Type)})
	case pl.Decode == Map:
		t = two(keysType(pl), reflect.SliceOf(pl.Elem.Type))
	default:
		t = two(reflect.SliceOf(pl.Elem.Type), reflect.TypeFor[[]int32]())
	}
	if in.via != "" {
		t = reflect.StructOf([]reflect.StructField{field("Via", in.via, t)})
	}
	return t
}

func keysType(pl *Plan) reflect.Type {
	if pl.Key.Decode == Any {
		return reflect.TypeFor[[]anyKey]()
	}
	return reflect.SliceOf(pl.Key.Type)
}

// TakesList reports whether pl is that of a map which serves as a set.
func (pl *Plan) TakesList() bool { return pl.Decode == Map && (pl.IsSet || pl.Elem.Decode == Bool) }

// DurationOf returns the parts of a java.time.Duration as one, and whether they are valid and fit.
func DurationOf(seconds int64, nanos int32) (d time.Duration, fits bool) {
	const most = math.MaxInt64 / int64(time.Second)
	// Next to a limit the product may wrap, and the sum wrap back. The sign tells whether it has.
	d = time.Duration(seconds)*time.Second + time.Duration(nanos)
	return d, nanos >= 0 && nanos < 1e9 && seconds >= -most-1 && seconds <= most && (d < 0) == (seconds < 0)
}
