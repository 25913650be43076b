package decode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
	"github.com/taut/taut/internal/kernel/plancache"
	"github.com/taut/taut/internal/kernel/slab"
)

// decodeFunc reads the value at or after index i into the memory at p. It returns
// the index after the value, or a negative one to end decoding.
type decodeFunc func(d *Decoder, pl *plan, p mem.Pointer, i int) int

// plan says how to decode into one type.
type plan struct {
	decode decodeFunc
	op     op
	size   int
	elem   *plan      // of a pointer, list or map; of a quoted value without its quotes; of a value whose method declines
	kind   *slab.Kind // where a pointer's target, a slice's elements or a map's entries are made
	length int        // of an array
	object object     // of a struct
	keyed  keyed      // of a map

	typ reflect.Type
	ref mem.Ref

	method        method // of the user's, if the type decodes itself
	nullClears    bool   // null sets the value to nil
	callsUser     bool   // user code gets the value's address
	holdsPinned   bool   // user code gets addresses within its elements or entries
	isUnsupported bool   // JSON has no value for it but null
	isForeign     bool   // only the reference has rules for it, or in a strict call is quicker at it
	isQuoted      bool   // a number of a strict call, in a string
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

// planner has the plans for one variant of the settings.
type planner struct {
	targets plancache.Cache[target]
	// compiler is guarded by targets, which runs one compileTarget at a time.
	compiler
}

// planners is indexed by [settings.Flags.PlanVariant]. The first is that of encoding/json.
var (
	planners [settings.PlanVariants]planner
	lenient  = &planners[0]
)

func init() {
	for k := range planners {
		planners[k].flags = settings.Flags(k)
	}
}

func (c *compiler) compileTarget(t reflect.Type) target {
	if t.Kind() != reflect.Pointer {
		return target{}
	}
	if c.done == nil {
		c.done = map[variant]*plan{}
	}
	pl := c.compile(t, noMethod)
	for _, finish := range c.later {
		finish()
	}
	c.later = nil
	compiled := newTarget(pl)
	if c.isStrict() {
		compiled.foreign = pl.elem.isForeign
		compiled.mayStream = pl.reaches(func(pl *plan) bool { return pl.method == fromMethod }, map[*plan]bool{})
	} else if c.hasForeign {
		compiled.foreign = pl.reaches(func(pl *plan) bool { return pl.isForeign }, map[*plan]bool{})
	}
	return compiled
}

type compiler struct {
	flags      settings.Flags
	done       map[variant]*plan
	later      []func() // steps that need the plans of a recursive type to be whole
	slots      int      // how many of a Decoder's leaps have been given out
	hasForeign bool
}

func (c *compiler) isStrict() bool { return c.flags.Has(settings.V2) }

// variant is a type, and the most preferred method of its pointer that is in reach.
type variant struct {
	typ   reflect.Type
	reach method
}

var (
	unmarshalerType     = reflect.TypeFor[json.Unmarshaler]()
	textUnmarshalerType = reflect.TypeFor[encoding.TextUnmarshaler]()
	numberType          = reflect.TypeFor[json.Number]()
	timeType            = reflect.TypeFor[time.Time]()
	rawType             = reflect.TypeFor[json.RawMessage]()
)

func newPlan(t reflect.Type) *plan {
	return &plan{decode: (*Decoder).unexpected, size: int(t.Size()), typ: t, ref: mem.RefTo(t)}
}

// inPlace returns the plan for a field or element of type t.
func (c *compiler) inPlace(t reflect.Type) *plan { return c.compile(t, reachIf(t.Name() != "")) }

// reachIf returns the reach for a value whose methods v1 finds only on that condition.
func reachIf(found bool) method {
	if found || dialect.MethodsAlways {
		return fromMethod
	}
	return noMethod
}

func (c *compiler) compile(t reflect.Type, reach method) *plan {
	if reflect.PointerTo(t).NumMethod() == 0 {
		reach = noMethod
	}
	if pl := c.done[variant{t, reach}]; pl != nil {
		return pl
	}
	pl := newPlan(t)
	c.done[variant{t, reach}] = pl
	switch pointer := reflect.PointerTo(t); {
	case t == numberType:
		pl.decode = decodeNumber
	case t == timeType && reach != noMethod:
		pl.decode = decodeTime
	case t == rawType && reach >= jsonMethod:
		pl.decode = decodeRaw
	case reach == fromMethod && hasFromMethod(pointer):
		pl.decode, pl.method, pl.callsUser = decodeFrom, fromMethod, true
		pl.elem = c.compile(t, jsonMethod)
	case reach >= jsonMethod && pointer.Implements(unmarshalerType):
		pl.decode, pl.method, pl.callsUser = decodeUnmarshaler, jsonMethod, true
	case reach >= textMethod && pointer.Implements(textUnmarshalerType):
		pl.decode, pl.method, pl.callsUser = decodeText, textMethod, true
		pl.nullClears = dialect.NullClearsText && (t.Kind() == reflect.Map || t.Kind() == reflect.Slice)
	default:
		c.compileKind(pl)
	}
	if c.isStrict() {
		c.tighten(pl)
	}
	return pl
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
		pl.decode, pl.nullClears, pl.elem = decodePointer, true, c.compile(t.Elem(), reachIf(t.Name() == ""))
		if pl.elem.op == opString {
			pl.decode = decodeStringPointer
		}
		c.addKind(pl)
	case reflect.Interface:
		pl.decode = decodeInterface
		if t.NumMethod() == 0 {
			pl.decode = decodeAny
		}
	default:
		if decode, ok := scalars[t.Kind()]; ok {
			pl.decode, pl.op = decode, opOf(t)
		} else {
			pl.isUnsupported = true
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
