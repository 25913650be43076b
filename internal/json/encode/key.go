package encode

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
)

// keyPlan says how the keys of a map become names.
type keyPlan struct {
	typ reflect.Type
	ref mem.Ref
	// isPlain is set for strings and integers that use no text method.
	isPlain bool
	// repaired is set if names are sorted with their invalid UTF-8 replaced.
	repaired bool
}

// compileKey returns nil if a map with such keys is refused even when it is empty.
func compileKey(t reflect.Type) *keyPlan {
	kind := t.Kind()
	key := &keyPlan{typ: t, ref: mem.RefTo(t)}
	key.isPlain = kind == reflect.String && (!dialect.StringKeysUseText || !hasText(t)) ||
		kind >= reflect.Int && kind <= reflect.Uintptr && !hasText(t)
	key.repaired = dialect.SortsRepairedKey(t) || dialect.KeysAreValues && !key.isPlain
	if !key.isPlain && !hasText(t) && !dialect.KeysAreValues {
		return nil
	}
	return key
}

// These end the collection of a map, and are replaced by keyFailed, which knows where it starts.
type (
	noNameError     struct{ error } // a key is no string
	skippedKeyError struct{ error } // a key has a method that must not be called
)

func (e *Encoder) failKey(err error) (name string, ok bool) {
	e.err = err
	return "", false
}

// keyName returns the name for a key of the map of pl, or sets e.err.
func (e *Encoder) keyName(pl *plan, key reflect.Value) (name string, ok bool) {
	switch kind := key.Kind(); {
	case pl.collector.key.isPlain:
		return e.scalarName(key)
	case kind == reflect.Pointer && key.IsNil() && hasText(key.Type()):
		return "", true
	case !dialect.KeysAreValues:
		return e.textName(pl, key.Interface(), nil)
	}
	// Go 1.27 encodes a key as a value, but for some methods, and takes whatever gives a string.
	addressable := false
	for kind := key.Kind(); kind == reflect.Pointer || kind == reflect.Interface; kind = key.Kind() {
		held := key.Elem()
		if key.Type() == anyType && held.IsValid() && held.Type() == float64Type && math.Abs(held.Float()) <= math.MaxFloat64 {
			return e.failKey(noNameError{}) // a finite float64 in an any is never quoted
		}
		if wrapper := nilReceiver(key); wrapper != nil {
			held = reflect.ValueOf(wrapper)
		}
		key, addressable = held, kind == reflect.Pointer
	}
	if key.IsValid() && (key.Kind() != reflect.String || dialect.StringKeysUseText) {
		receiver := key
		if addressable {
			receiver = key.Addr()
		}
		if receiver.Type().NumMethod() > 0 {
			switch v := receiver.Interface(); v.(type) {
			case encoding.TextAppender, encoding.TextMarshaler:
				return e.textName(pl, v, key.Type())
			}
		}
	}
	return e.scalarName(key)
}

// scalarName returns the name for a key that uses no method. A number's is valid while its map is open.
func (e *Encoder) scalarName(key reflect.Value) (name string, ok bool) {
	if key.Kind() == reflect.String {
		return key.String(), true
	}
	start := len(e.entries.digits)
	room := slices.Grow(e.entries.digits, number.Padding)
	var end int
	switch kind := key.Kind(); {
	case key.CanInt():
		end = number.PutInt(mem.Data(room), start, key.Int())
	case key.CanUint():
		end = number.PutUint(mem.Data(room), start, key.Uint())
	case kind == reflect.Float32:
		end = number.PutFloat32(mem.Data(room), start, float32(key.Float()))
	case kind == reflect.Float64:
		end = number.PutFloat64(mem.Data(room), start, key.Float())
	default:
		return e.otherName(key)
	}
	if end < 0 {
		e.notFinite(key.Type(), key.Float(), 0)
		return "", false
	}
	e.entries.digits = room[:end]
	return mem.StringOf(room[start:end]), true
}

func (e *Encoder) otherName(key reflect.Value) (name string, ok bool) {
	switch key.Kind() {
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return e.failKey(&json.UnsupportedTypeError{Type: key.Type()})
	case reflect.Slice:
		if elem := key.Type().Elem(); elem.Kind() == reflect.Uint8 && !key.IsNil() && !hasMarshaler(reflect.PointerTo(elem)) {
			return base64.StdEncoding.EncodeToString(key.Bytes()), true
		}
	}
	return e.failKey(noNameError{})
}

// textName calls the text method of a key. In Go 1.27 errors name the pointer to t.
func (e *Encoder) textName(pl *plan, receiver any, t reflect.Type) (name string, ok bool) {
	if e.SkipMethods && isUsers(reflect.TypeOf(receiver)) {
		return e.failKey(skippedKeyError{})
	}
	m := marshalText
	if _, ok := receiver.(encoding.TextAppender); ok && dialect.AppendText {
		m = appendText
	}
	text, err := e.callText(m, receiver)
	switch {
	case err == nil:
	case dialect.TimeIsBuiltIn && t == timeType:
		e.timeFailed(err)
	case dialect.ErrorsNamePointer:
		e.methodFailed(reflect.PointerTo(t), m, err)
	default:
		e.fail(fmt.Errorf("json: encoding error for type %q: %q", pl.typ.String(), err.Error()))
	}
	return string(text), err == nil
}
