package encode

import (
	"encoding/json"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/plancache"
)

// encodeFunc writes the value at p after the first n bytes of output, and returns
// the new length or failed. On entry there is room for a number, and no more.
type encodeFunc func(e *Encoder, pl *plan, p mem.Pointer, n int) int

// plan says how to encode one type.
type plan struct {
	encode    encodeFunc
	op        op
	size      int
	elem      *plan     // of a pointer, list or map, or inside a quoted value
	length    int       // of an array
	program   program   // of a struct
	members   []member  // of a struct, for generated code
	generated bool      // encode is generated code
	collector collector // of a map

	typ         reflect.Type
	ref         mem.Ref
	addressable bool
	quoted      bool // it has the string option
	wraps       bool // it only leads to elem, the plan of the same type
	weight      weight

	// Of a type that has a marshal method:
	blamed      reflect.Type // the type that its errors name
	method      method       // which of the text methods
	adopts      bool         // its MarshalJSON may call Marshal
	isInterface bool
}

// dynamic is the plan for the value in an interface.
type dynamic struct {
	plan    *plan
	held    holding
	nests   bool
	isDense bool
}

// holding is what the data word of an interface is.
type holding int

const (
	byAddress holding = iota
	asPointer
	asMap
	asWrapper // the value itself, such as a struct of one pointer
)

// planner has the plans for one variant of the settings.
type planner struct {
	plans plancache.Cache[dynamic]
	// compiler is guarded by plans, which runs one compileDynamic at a time.
	compiler
}

// planners is indexed by [settings.Flags.PlanVariant]. The first is that of encoding/json.
var planners [settings.PlanVariants]planner

func plannerFor(flags settings.Flags) *planner { return &planners[flags.PlanVariant()] }

// dynamic returns the plan for what v holds, which is not nil.
func (pr *planner) dynamic(v any) *dynamic { return pr.plans.Get(v, pr.compileDynamic) }

func (c *compiler) compileDynamic(t reflect.Type) dynamic {
	if c.done == nil {
		c.done = map[variant]*plan{}
	}
	d := dynamic{plan: c.compile(t, false)}
	d.nests, d.isDense = d.plan.nests(), d.plan.weight.isDense()
	switch {
	case t.Kind() == reflect.Pointer:
		d.held = asPointer
	case t.Kind() == reflect.Map:
		d.held = asMap
	case mem.IsDirect(t):
		d.held = asWrapper
	}
	return d
}

type compiler struct {
	flags  settings.Flags
	done   map[variant]*plan
	native map[reflect.Type]bool //nolint:unused // types known not to be foreign to a strict plan, which Go 1.26 lacks
}

func (c *compiler) isStrict() bool { return c.flags.Has(settings.V2) }

// omitsByOutput reports whether omitempty has the meaning that json/v2 gives it.
func (c *compiler) omitsByOutput() bool { return c.isStrict() && !c.flags.Has(settings.OmitsEmptyAsV1) }

// variant is a type, and whether the methods of its pointer are in reach.
type variant struct {
	typ         reflect.Type
	addressable bool
}

var numberType = reflect.TypeFor[json.Number]()

func newPlan(t reflect.Type, addressable bool) *plan {
	return &plan{encode: encodeUnsupported, weight: weight{own: 1}, size: int(t.Size()), typ: t, ref: mem.RefTo(t), addressable: addressable}
}

func (c *compiler) compile(t reflect.Type, addressable bool) *plan {
	if pl := c.done[variant{t, addressable}]; pl != nil {
		return pl
	}
	pl := newPlan(t, addressable)
	c.done[variant{t, addressable}] = pl
	switch {
	case t == numberType:
		pl.encode = encodeNumber
	case c.isStrict() && c.compileStrictly(pl):
	case compileMethods(pl):
	default:
		c.compileKind(pl)
	}
	return pl
}

var scalars = map[reflect.Kind]encodeFunc{
	reflect.Bool:    encodeBool,
	reflect.Int:     encodeInt[int],
	reflect.Int8:    encodeInt[int8],
	reflect.Int16:   encodeInt[int16],
	reflect.Int32:   encodeInt[int32],
	reflect.Int64:   encodeInt[int64],
	reflect.Uint:    encodeUint[uint],
	reflect.Uint8:   encodeUint[uint8],
	reflect.Uint16:  encodeUint[uint16],
	reflect.Uint32:  encodeUint[uint32],
	reflect.Uint64:  encodeUint[uint64],
	reflect.Uintptr: encodeUint[uintptr],
	reflect.Float32: encodeFloat32,
	reflect.Float64: encodeFloat64,
	reflect.String:  encodeString,
}

func (c *compiler) compileKind(pl *plan) {
	pl.weight = unknown // until it is known: the type may lead back to itself
	switch t := pl.typ; t.Kind() {
	case reflect.Struct:
		c.compileStruct(pl)
	case reflect.Map:
		if c.compileMap(pl); pl.elem != nil {
			pl.weigh(pl.elem.weight)
		}
	case reflect.Array:
		pl.encode, pl.length, pl.elem = encodeArray, t.Len(), c.compile(t.Elem(), pl.addressable)
		pl.weigh(pl.elem.weight)
	case reflect.Slice:
		pl.encode, pl.op = encodeSlice, opSlice
		pl.elem = c.compile(t.Elem(), true)
		if t.Elem().Kind() == reflect.Uint8 && pl.elem.blamed == nil && (!c.isStrict() || t.Elem().PkgPath() == "") {
			pl.encode, pl.op = encodeBytes, c.nilableOp()
		}
		pl.weigh(pl.elem.weight)
	case reflect.Pointer:
		pl.encode, pl.op = encodePointer, opNilable
		pl.elem = c.compile(t.Elem(), true)
		pl.weight = pl.elem.weight
		switch pl.elem.op {
		case opString:
			pl.op = opStringPointer
		case opInt64, opUint64, opInt32, opBool:
			pl.op = opScalarPointer
		}
		if pl.elem.blamed != nil && t.NumMethod() > 0 {
			through := *pl.elem
			pl.elem, through.blamed = &through, t
		}
	case reflect.Interface:
		// By its address, encoding/json sees the type of the interface too.
		pl.encode, pl.elem = encodeInterface, newPlan(t, true)
		if t.NumMethod() == 0 {
			pl.encode, pl.op = encodeAny, opAny
		}
	default:
		if encode, ok := scalars[t.Kind()]; ok {
			pl.encode, pl.op, pl.weight = encode, scalarOp(t), weight{own: 1}
		}
	}
}

// nilableOp returns the op of a map or a slice of bytes. In a strict call nil need not be null.
func (c *compiler) nilableOp() op {
	if c.isStrict() {
		return opCall
	}
	return opNilable
}

// blame sets the type that errors from the methods of pl name.
func (pl *plan) blame() {
	pl.blamed = pl.typ
	if dialect.ErrorsNamePointer {
		pl.blamed = reflect.PointerTo(pl.typ)
	}
}
