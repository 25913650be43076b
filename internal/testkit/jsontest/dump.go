package jsontest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Dump returns a text that is the same for equal values. Unlike
// [reflect.DeepEqual] it tells 0 from -0, and takes NaN to equal itself. It
// tells nil from empty, follows pointers, and ends on cycles.
func Dump(v any) string {
	d := dumper{open: map[visit]bool{}}
	d.value(reflect.ValueOf(v))
	return string(d.buf)
}

type visit struct {
	typ  reflect.Type
	addr uintptr
}

type dumper struct {
	buf  []byte
	open map[visit]bool // the references on the way from the root
}

func (d *dumper) text(s string) { d.buf = append(d.buf, s...) }

func (d *dumper) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		d.text("nil")
	case kind == reflect.Bool:
		d.buf = strconv.AppendBool(d.buf, v.Bool())
	case v.CanInt():
		d.buf = strconv.AppendInt(d.buf, v.Int(), 10)
	case v.CanUint():
		d.buf = strconv.AppendUint(d.buf, v.Uint(), 10)
	case v.CanFloat():
		d.buf = strconv.AppendFloat(d.buf, v.Float(), 'g', -1, 64)
	case v.CanComplex():
		d.text(fmt.Sprint(v.Complex()))
	case kind == reflect.String:
		d.text(strconv.Itoa(v.Len()) + "'" + v.String() + "'")
	case kind == reflect.Struct:
		d.record(v)
	case kind == reflect.Array:
		d.list(v)
	case v.IsNil():
		d.text("nil")
	case kind == reflect.Interface:
		d.text("(" + v.Elem().Type().String() + ")")
		d.value(v.Elem())
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		d.reference(v)
	default:
		d.text(kind.String())
	}
}

func (d *dumper) record(v reflect.Value) {
	if v.Type() == timeType && v.CanInterface() {
		t, _ := reflect.TypeAssert[time.Time](v)
		d.text(t.Format("2006-01-02T15:04:05.999999999Z07:00:00 ") + t.Location().String())
		return
	}
	d.text("{")
	for i := range v.NumField() {
		d.value(v.Field(i))
		d.text(" ")
	}
	d.text("}")
}

func (d *dumper) list(v reflect.Value) {
	d.text("[")
	for i := range v.Len() {
		d.value(v.Index(i))
		d.text(" ")
	}
	d.text("]")
}

func (d *dumper) reference(v reflect.Value) {
	if v.Kind() == reflect.Slice && v.Len() == 0 {
		d.text("[]")
		return
	}
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		d.text(strconv.Itoa(v.Len()) + "b'" + string(v.Bytes()) + "'")
		return
	}
	at := visit{v.Type(), v.Pointer()}
	if d.open[at] {
		d.text("cycle")
		return
	}
	d.open[at] = true
	defer delete(d.open, at)
	switch v.Kind() {
	case reflect.Pointer:
		d.text("&")
		d.value(v.Elem())
	case reflect.Slice:
		d.list(v)
	default:
		d.entries(v)
	}
}

func (d *dumper) entries(m reflect.Value) {
	d.text("map[")
	start := len(d.buf)
	var entries []string
	for k, v := range m.Seq2() {
		d.value(k)
		d.text(":")
		d.value(v)
		if m.Len() > 1 {
			entries = append(entries, string(d.buf[start:]))
			d.buf = d.buf[:start]
		}
	}
	slices.Sort(entries)
	d.text(strings.Join(entries, " ") + "]")
}

// references returns the first few pointers, maps and slices that v leads to,
// the slices at their full capacity.
func references(v any) []any {
	var found []any
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		if len(found) >= 24 || !v.IsValid() || v.IsZero() || v.Type() == timeType {
			return
		}
		switch v.Kind() {
		case reflect.Slice:
			v = v.Slice(0, v.Cap())
			fallthrough
		case reflect.Pointer, reflect.Map:
			if v.CanInterface() {
				found = append(found, v.Interface())
			}
		}
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			walk(v.Elem())
		case reflect.Struct:
			for i := range v.NumField() {
				walk(v.Field(i))
			}
		case reflect.Slice, reflect.Array:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		}
	}
	if root := reflect.ValueOf(v); root.Kind() == reflect.Pointer {
		walk(root.Elem())
	}
	return found
}

// DumpError describes the type, text and fields of each error in err's chain.
func DumpError(err error) string {
	if err == nil {
		return "nil"
	}
	var s strings.Builder
	fmt.Fprintf(&s, "%T(%s)", err, err.Error())
	switch e := any(err).(type) {
	case *json.SyntaxError:
		fmt.Fprintf(&s, " Offset=%d", e.Offset)
	case *json.UnmarshalTypeError:
		fmt.Fprintf(&s, " Offset=%d Struct=%s Field=%s Value=%s Type=%v", e.Offset, e.Struct, e.Field, e.Value, e.Type)
	case *json.InvalidUnmarshalError:
		fmt.Fprintf(&s, " Type=%v", e.Type)
	case *json.UnsupportedTypeError:
		fmt.Fprintf(&s, " Type=%v", e.Type)
	case *json.MarshalerError:
		fmt.Fprintf(&s, " Type=%v", e.Type)
	case *json.UnsupportedValueError:
		s.WriteString(" Str=" + e.Str)
		if e.Value.IsValid() {
			s.WriteString(" Value=" + e.Value.Type().String())
		}
		if e.Value.CanFloat() {
			fmt.Fprint(&s, " ", e.Value.Float())
		}
	}
	s.WriteString(v2ErrorFields(err))
	for _, sentinel := range []error{io.EOF, io.ErrUnexpectedEOF, errors.ErrUnsupported, ErrMethod, ErrIO} {
		if errors.Is(err, sentinel) {
			s.WriteString(" is " + sentinel.Error())
		}
	}
	if inner := errors.Unwrap(err); inner != nil {
		s.WriteString(" wraps " + DumpError(inner))
	}
	return s.String()
}
