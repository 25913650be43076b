package encode

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// open starts a list, map or object, and reports whether it is within the limit of nesting.
func (e *Encoder) open() bool {
	e.references++
	e.depth++
	return e.depth <= wire.MaxDepth
}

// shortClasses is how many classes have a code of their own.
const shortClasses = 16

// objectHead starts an object, after the definition of its class if that is new.
func (e *Encoder) objectHead(n int, class *plan.Symbol) int {
	if !e.open() {
		return e.failWith(wire.ErrTooDeep)
	}
	known := e.symbol(class)
	if known.number < 0 {
		known.number = e.classes
		e.classes++
		if n = e.define(n, class); n < 0 {
			return n
		}
	}
	if known.number < shortClasses {
		return wire.PutCode(e.out.Base, n, wire.ShortObject+byte(known.number))
	}
	return wire.PutInt(e.out.Base, wire.PutCode(e.out.Base, n, 'O'), known.number)
}

// define writes the definition of a class, which it keeps with the class for other streams.
func (e *Encoder) define(n int, class *plan.Symbol) int {
	if ready := class.Definition.Load(); ready != nil {
		return e.raw(n, *ready)
	}
	start := n
	if n = e.Text(wire.PutCode(e.out.Base, n, 'C'), class.Name); n < 0 {
		return n
	}
	e.out.Reserve(n, 0)
	n = wire.PutInt(e.out.Base, n, int32(len(class.Fields)))
	for _, name := range class.Fields {
		e.out.Reserve(n, 0)
		if n = e.Text(n, name); n < 0 {
			return n
		}
	}
	class.Definition.Store(new(string(mem.Bytes(e.out.Base, start, n-start))))
	e.out.Reserve(n, 0)
	return n
}

// object writes the struct at p.
func (e *Encoder) object(n int, pl *plan.Plan, p mem.Pointer) int {
	class := pl.Class
	var rest map[string]any
	if pl.ClassField != nil || pl.RestField != nil {
		class, rest = e.ownClass(pl, p)
	} else if len(pl.Fields) == 0 && plan.HasContent(pl.Ref.Value(p)) {
		return e.fail("cannot encode %v, whose content is all in unexported fields; give it a MarshalHessian method", pl.Type)
	}
	if n = e.objectHead(n, class); n < 0 {
		return n
	}
	if code, ok := pl.Code.Encode.(Func); ok { // as in ownFields, whose call this spares
		n = code(e, n, pl, p)
	} else {
		n = e.fields(n, pl.Fields, p)
	}
	if len(rest) > 0 && n >= 0 {
		n = e.restFields(n, class.Fields[len(pl.Fields):], rest)
	}
	e.depth--
	return n
}

// onlyObject writes a whole stream that is the flat struct at p. Nothing can refer to that, so it skips the tables.
func (e *Encoder) onlyObject(pl *plan.Plan, p mem.Pointer) int {
	n := e.define(0, pl.Class)
	if n < 0 {
		return n
	}
	return e.ownFields(wire.PutCode(e.out.Base, n, wire.ShortObject), pl, p)
}

// ownFields writes the fields that the struct at p declares.
func (e *Encoder) ownFields(n int, pl *plan.Plan, p mem.Pointer) int {
	if code, ok := pl.Code.Encode.(Func); ok {
		return code(e, n, pl, p)
	}
	return e.fields(n, pl.Fields, p)
}

func (e *Encoder) restFields(n int, names []string, rest map[string]any) int {
	for _, name := range names {
		if n = e.dynamic(n, rest[name]); n < 0 {
			return e.failure.InField(name)
		}
	}
	return n
}

func (e *Encoder) fields(n int, fields []plan.Field, p mem.Pointer) int {
	for k := range fields {
		e.out.Reserve(n, 0)
		f := &fields[k]
		q := mem.Add(p, f.Near)
		// The commonest kinds spare a call, and strings the jump of the switch too.
		if f.Encode == plan.String {
			if s := *(*string)(q); e.IsWords(s) && e.Word(n, s, 0)|e.Word(n, s, 8)|e.Word(n, s, 16)|e.Word(n, s, 24) == 0 {
				n = e.Copied(n, s)
			} else if n = e.Text(n, s); n < 0 {
				return e.failure.InField(f.Name)
			}
			continue
		}
		switch f.Encode {
		case plan.Int64:
			n = wire.PutLong(e.out.Base, n, *(*int64)(q))
			continue
		case plan.Int32:
			n = wire.PutInt(e.out.Base, n, *(*int32)(q))
			continue
		case plan.Float64:
			n = wire.PutDouble(e.out.Base, n, *(*float64)(q))
			continue
		case plan.Bool:
			n = e.Bool(n, *(*bool)(q))
			continue
		case plan.Time:
			n = e.date(n, (*time.Time)(q))
		case plan.Pointer:
			n = e.pointer(n, f.Plan, *(*mem.Pointer)(q))
		case plan.Slice:
			n = e.slice(n, f.Plan, (*mem.Slice)(q))
		default:
			n = e.field(n, f, p)
		}
		if n < 0 {
			return e.failure.InField(f.Name)
		}
	}
	return n
}

// field writes any field of the struct at p.
func (e *Encoder) field(n int, f *plan.Field, p mem.Pointer) int {
	if p = f.In(p); p == nil {
		return e.null(n)
	}
	return e.value(n, f.Plan, p)
}

// ownClass returns the class of a struct that has fields with the options class or rest.
func (e *Encoder) ownClass(pl *plan.Plan, p mem.Pointer) (class *plan.Symbol, rest map[string]any) {
	name := cmp.Or(fieldOf[string](pl.ClassField, p), pl.Class.Name)
	rest = fieldOf[map[string]any](pl.RestField, p)
	if name == pl.Class.Name && len(rest) == 0 {
		return pl.Class, nil
	}
	more := slices.DeleteFunc(slices.Sorted(maps.Keys(rest)), func(name string) bool {
		f := pl.Field(name)
		return f != nil && f.Name == name
	})
	fields := slices.Concat(pl.Class.Fields, more)
	key := fmt.Sprintf("%q%q", name, fields)
	if class = e.named[key]; class == nil {
		if e.named == nil {
			e.named, e.keeps = map[string]*plan.Symbol{}, true
		}
		class = &plan.Symbol{Name: name, Fields: fields}
		e.named[key] = class
	}
	return class, rest
}

// fieldOf returns the field f, which may be nil, of the struct at p.
func fieldOf[T any](f *plan.Field, p mem.Pointer) (v T) {
	if f != nil && f.In(p) != nil {
		v = *(*T)(f.In(p))
	}
	return v
}

// enum writes a constant, or a reference to its first use.
func (e *Encoder) enum(n int, pl *plan.Plan, p mem.Pointer) int {
	var name string
	id := identity{plan: pl.ID}
	if pl.Encode == plan.StringEnum {
		name = *(*string)(p)
		id.address, id.extent = mem.StringData(name), int64(len(name))
	} else {
		name = pl.EnumName(p)
		id.extent, _ = pl.Integer(p)
	}
	switch {
	case name != "":
	case id.extent == 0:
		return e.null(n)
	default:
		return e.fail("%d is not a constant of %v", id.extent, pl.Type)
	}
	if next := e.repeat(n, id); next != 0 {
		return next
	}
	if n = e.objectHead(n, pl.Class); n < 0 {
		return n
	}
	e.depth--
	e.out.Reserve(n, 0)
	return e.Text(n, name)
}
