package decode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/model"
	"github.com/taut/taut/internal/plancache"
	"github.com/taut/taut/internal/slab"
)

// decodeFunc reads the value at or after index i into the memory at p. It returns
// the index after the value, or a negative one to end decoding.
type decodeFunc func(d *Decoder, pl *plan, p mem.Pointer, i int) int

// plan says how to decode into one type.
type plan struct {
	decode decodeFunc
	op     op
	size   int
	elem   *plan      // of a pointer, list or map, or inside a quoted value
	kind   *slab.Kind // where a pointer's target, a slice's elements or a map's entries are made
	length int        // of an array
	object object     // of a struct
	keyed  keyed      // of a map

	typ reflect.Type
	ref mem.Ref

	nullClears      bool // null sets the value to nil
	mismatchIsInert bool // a value that has no fast path only ever causes an error
	isText          bool // it has UnmarshalText
	methodsHidden   bool // it has methods that are out of reach
	takesContainers bool // encoding/json decodes arrays or objects into it
	callsUser       bool // user code gets the value's address
	holdsPinned     bool // user code gets addresses within its elements or entries
	quoted          bool // it has the string option
}

// op names the plans that the loop over a struct's fields runs without a call.
type op uint8

const (
	opCall op = iota
	opString
	opInt64
	opFloat64
	opBool
	opNilable  // null does nothing if its first word is nil
	opEmbedded // a field behind an embedded pointer
)

func (pl *plan) clear(p mem.Pointer) {
	if !mem.IsZero(p, pl.size) {
		pl.ref.Value(p).SetZero()
	}
}

// pinned reports whether user code may learn an address within a value of pl.
func (pl *plan) pinned() bool {
	for i := range pl.object.fields {
		if f := &pl.object.fields[i]; f.hops == nil && f.plan.pinned() {
			return true
		}
	}
	return pl.callsUser || pl.length > 0 && pl.elem.pinned()
}

var (
	plans plancache.Cache[*plan]
	// shared is guarded by plans, which runs one compileTarget at a time.
	shared = compiler{done: map[variant]*plan{}}
)

// compileTarget returns the plan of a pointer type, and nil for any other.
func compileTarget(t reflect.Type) *plan {
	if t.Kind() != reflect.Pointer {
		return nil
	}
	pl := shared.compile(t, false)
	for _, finish := range shared.later {
		finish()
	}
	shared.later = nil
	return pl
}

type compiler struct {
	done  map[variant]*plan
	later []func() // steps that need the plans of a recursive type to be whole
	slots int      // how many of a Decoder's leaps have been given out
}

// variant is a type, and whether the methods of its pointer are in reach.
type variant struct {
	typ     reflect.Type
	methods bool
}

var (
	unmarshalerType     = reflect.TypeFor[json.Unmarshaler]()
	textUnmarshalerType = reflect.TypeFor[encoding.TextUnmarshaler]()
	numberType          = reflect.TypeFor[json.Number]()
	timeType            = reflect.TypeFor[time.Time]()
	rawType             = reflect.TypeFor[json.RawMessage]()
)

func newPlan(t reflect.Type) *plan {
	return &plan{decode: decodeForeign, size: int(t.Size()), typ: t, ref: mem.RefTo(t)}
}

// inPlace returns the plan for a field or element of type t.
func (c *compiler) inPlace(t reflect.Type) *plan { return c.compile(t, t.Name() != "") }

func (c *compiler) compile(t reflect.Type, methods bool) *plan {
	methods = (methods || dialect.MethodsAlways) && reflect.PointerTo(t).NumMethod() > 0
	if pl := c.done[variant{t, methods}]; pl != nil {
		return pl
	}
	pl := newPlan(t)
	c.done[variant{t, methods}] = pl
	switch {
	case t == numberType:
		pl.decode = decodeNumber
	case methods && compileMethods(pl):
	default:
		pl.methodsHidden = !methods && t.Name() != "" && reflect.PointerTo(t).NumMethod() > 0
		c.compileKind(pl)
	}
	return pl
}

// compileMethods reports whether the type of pl decodes itself.
func compileMethods(pl *plan) bool {
	switch pointer := reflect.PointerTo(pl.typ); {
	case pl.typ == timeType:
		pl.decode = decodeTime
	case pl.typ == rawType:
		pl.decode = decodeRaw
	case dialect.HasV2Unmarshaler(pointer):
		pl.callsUser = true
	case pointer.Implements(unmarshalerType):
		pl.decode, pl.callsUser = decodeUnmarshaler, true
	case pointer.Implements(textUnmarshalerType):
		kind := pl.typ.Kind()
		pl.decode, pl.callsUser, pl.isText = decodeText, true, true
		pl.nullClears = dialect.NullClearsText && (kind == reflect.Map || kind == reflect.Slice)
	default:
		return false
	}
	return true
}

var scalars = map[reflect.Kind]decodeFunc{
	reflect.Bool:    decodeBool,
	reflect.Int:     decodeInt[int],
	reflect.Int8:    decodeInt[int8],
	reflect.Int16:   decodeInt[int16],
	reflect.Int32:   decodeInt[int32],
	reflect.Int64:   decodeInt[int64],
	reflect.Uint:    decodeInt[uint],
	reflect.Uint8:   decodeInt[uint8],
	reflect.Uint16:  decodeInt[uint16],
	reflect.Uint32:  decodeInt[uint32],
	reflect.Uint64:  decodeInt[uint64],
	reflect.Uintptr: decodeInt[uintptr],
	reflect.Float32: decodeFloat32,
	reflect.Float64: decodeFloat64,
	reflect.String:  decodeString,
}

func opOf(t reflect.Type) op {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return opString
	case kind == reflect.Bool:
		return opBool
	case kind == reflect.Float64:
		return opFloat64
	case model.IsInteger(kind) && t.Size() == 8:
		return opInt64
	}
	return opCall
}

func (c *compiler) compileKind(pl *plan) {
	t := pl.typ
	pl.mismatchIsInert = true
	if kind := t.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface {
		pl.op = opNilable
	}
	switch t.Kind() {
	case reflect.Struct:
		c.compileStruct(pl)
	case reflect.Map:
		c.compileMap(pl)
	case reflect.Array:
		pl.decode, pl.length, pl.elem = decodeArray, t.Len(), c.inPlace(t.Elem())
	case reflect.Slice:
		pl.decode, pl.nullClears, pl.elem = decodeSlice, true, c.inPlace(t.Elem())
		if t.Elem().Kind() == reflect.Uint8 {
			pl.decode = decodeBytes
		}
		c.addKind(pl)
	case reflect.Pointer:
		pl.decode, pl.nullClears, pl.elem = decodePointer, true, c.compile(t.Elem(), t.Name() == "")
		c.addKind(pl)
	case reflect.Interface:
		pl.decode = decodeInterface
		if t.NumMethod() == 0 {
			pl.decode = decodeAny
		}
	default:
		if decode, ok := scalars[t.Kind()]; ok {
			pl.decode, pl.op = decode, opOf(t)
		}
	}
}

// addKind gives a pointer or a slice its slabs. An arena does not reuse what decodes itself.
func (c *compiler) addKind(pl *plan) {
	c.later = append(c.later, func() {
		t := pl.elem.typ
		if pl.holdsPinned = pl.elem.pinned(); pl.holdsPinned || t == timeType || t == rawType {
			pl.kind = slab.NewUnsharedKind(t)
		} else {
			pl.kind = slab.NewKind(t)
		}
	})
}

func (pl *plan) isPointer() bool { return pl.typ.Kind() == reflect.Pointer }
