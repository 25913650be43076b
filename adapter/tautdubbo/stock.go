package tautdubbo

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	stock "github.com/apache/dubbo-go-hessian2"
	"github.com/apache/dubbo-go-hessian2/java_exception"
	"github.com/apache/dubbo-go-hessian2/java_sql_time"
	gost "github.com/dubbogo/gost/math/big"

	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// adoptStockTypes teaches taut what programs have registered with dubbo-go-hessian2,
// and those of that library's types whose fields are not their wire form.
func adoptStockTypes() {
	plan.SetForeign(plan.Foreign{TypeOf: stockType, MethodsOf: collectionMethods})
	plan.Substitute(func(r *stock.Rune) (any, error) { return charText(rune(*r)), nil }, unmarshalRune)
	plan.Substitute(marshalDecimal, unmarshalDecimal)
	plan.Substitute(func(n *gost.Integer) (any, error) { return n.Value(), nil }, unmarshalInteger)
	plan.Substitute(
		func(d *java_sql_time.Date) (any, error) { return java.SQLDate{Value: d.Time}, nil },
		func(d *java_sql_time.Date, decode func(any) error) error { return unmarshalSQL(&d.Time, decode) },
	)
	plan.Substitute(
		func(t *java_sql_time.Time) (any, error) { return java.SQLTime{Value: t.Time}, nil },
		func(t *java_sql_time.Time, decode func(any) error) error { return unmarshalSQL(&t.Time, decode) },
	)
}

// stockType returns the type that dubbo-go-hessian2 has for a class, or nil. Its registry
// is private, so it is shown an empty object, list and map of the class.
func stockType(class string) reflect.Type {
	e := stock.NewEncoder() // and not taut's, which could wait for the lock that the caller holds
	if e.Encode(class) != nil {
		return nil
	}
	name := e.Buffer()
	// The last byte is an empty string, for the name of an enum's constant.
	object := stockDecode("C" + string(name) + "\x90\x60\x00")
	if _, ok := object.(java_exception.Throwabler); ok {
		return nil // a java.Throwable keeps more of it
	}
	if t := reflect.TypeOf(object); t != nil && t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	if list, ok := stockDecode("\x70" + string(name)).(stock.JavaCollectionObject); ok {
		return reflect.TypeOf(list).Elem()
	}
	if t := reflect.TypeOf(stockDecode("M" + string(name) + "Z")); t != nil && t.Kind() == reflect.Map && t.Name() != "" {
		return t
	}
	return nil
}

// stockDecode returns what dubbo-go-hessian2 makes of data, or nil if it fails or panics.
func stockDecode(data string) any {
	defer func() { _ = recover() }()
	v, err := stock.NewDecoderSize([]byte(data), len(data)).Decode()
	if err != nil {
		return nil
	}
	return v
}

// collectionMethods makes a list of each struct that dubbo-go-hessian2 takes for a collection.
func collectionMethods(t reflect.Type) plan.Methods {
	if !reflect.PointerTo(t).Implements(reflect.TypeFor[stock.JavaCollectionObject]()) {
		return plan.Methods{}
	}
	ref := mem.RefTo(t)
	return plan.Methods{
		Marshal: func(p mem.Pointer) (any, error) {
			collection := ref.Pointer(p).(stock.JavaCollectionObject)
			// A copy is never nil, which is null, and never a reference to another list.
			elements := append([]any{}, collection.Get()...)
			if strings.HasSuffix(collection.JavaClassName(), "Set") {
				return java.Set[any](elements), nil
			}
			return elements, nil
		},
		Unmarshal: func(p mem.Pointer, decode func(any) error) error {
			var elements []any
			if err := decode(&elements); err != nil {
				return err
			}
			return setElements(ref.Pointer(p).(stock.JavaCollectionObject), elements)
		},
	}
}

// setElements turns a panic into an error, because Set has no other way to refuse an element.
func setElements(collection stock.JavaCollectionObject, elements []any) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%T refused the elements: %v", collection, cause)
		}
	}()
	collection.Set(elements)
	return nil
}

// charText returns a char as Hessian has it: a string, which may be half a surrogate pair.
func charText(r rune) string {
	if utf16.IsSurrogate(r) {
		return string(wire.AppendUnit(nil, r))
	}
	return string(r)
}

func unmarshalRune(r *stock.Rune, decode func(any) error) error {
	var text string
	if decode(&text) != nil {
		return decode((*rune)(r))
	}
	char, _ := utf8.DecodeRuneInString(text)
	if char = cmp.Or(wire.Surrogate(text), char); charText(char) != text {
		return fmt.Errorf("%.40q is not one character", text)
	}
	*r = stock.Rune(char)
	return nil
}

const classDecimal = "java.math.BigDecimal"

// decimalWire keeps a BigDecimal's text as it is, since gost's scale depends on the notation.
type decimalWire struct {
	Class string `hessian:",class"`
	Value string
}

func marshalDecimal(d *gost.Decimal) (any, error) { return decimalWire{classDecimal, d.String()}, nil }

func unmarshalDecimal(d *gost.Decimal, decode func(any) error) error {
	var w decimalWire
	if err := decode(&w); err != nil {
		return err
	}
	if w.Class != classDecimal {
		return fmt.Errorf("found class %.100q, want %s", w.Class, classDecimal)
	}
	err := d.FromString(w.Value)
	d.Value = w.Value
	return err
}

func unmarshalInteger(n *gost.Integer, decode func(any) error) error {
	var w struct {
		Class  string `hessian:",class"`
		Signum int32
		Mag    []int // dubbo-go-hessian2 writes the words as unsigned longs
	}
	if err := decode(&w); err != nil {
		return err
	}
	if w.Class != n.JavaClassName() {
		return fmt.Errorf("found class %.100q, want %s", w.Class, n.JavaClassName())
	}
	n.FromSignAndMag(w.Signum, w.Mag)
	return nil
}

func unmarshalSQL(t *time.Time, decode func(any) error) error {
	var v java.SQLTimestamp
	err := decode(&v)
	*t = v.Value
	return err
}
