package decode

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
)

// definition is a class, or the type of a list or map. Streams share the common ones.
type definition struct {
	raw    string // as it is on the wire
	name   string
	fields []string
	// standIn is set if the class's objects carry another value.
	standIn *plan.StandIn
	// nameCosts is the cost of repeating all the names.
	nameCosts int64
	// keptSize is its part of known.size, under that lock.
	keptSize int

	bindings atomic.Pointer[binding]
	meaning  atomic.Pointer[meaning]
}

// definitions reads the classes at i, and returns the index of the code after them.
func (d *Decoder) definitions(i int) int {
	for d.need(i + 1) {
		if d.in[i] != 'C' {
			return i
		}
		class, next := d.definition(i, i+1)
		if next < 0 {
			break
		}
		if d.isNew(i) {
			d.classes = append(d.classes, class)
		}
		i = next
	}
	return wire.Failed
}

// definition reads a class, or a type if its name is at i itself.
func (d *Decoder) definition(i, nameAt int) (def *definition, next int) {
	if !d.need(nameAt + 1) {
		return nil, wire.Failed
	}
	length, next := d.head(nameAt)
	if next < 0 {
		return nil, next
	}
	def, slot := d.in.findKnown(i, next, int(length))
	if def != nil {
		return def, i + len(def.raw)
	}
	def = new(definition)
	if def.name, next = d.name(nameAt); next >= 0 && i != nameAt {
		next = d.fieldNames(def, next)
	}
	if next < 0 {
		return nil, next
	}
	def.raw = string(d.in[i:next])
	def.nameCosts += nameCost(def.name)
	if keep(def, slot); i < d.frontier && !d.charge(i, int64(def.footprint()/bytesPerCost)) { // it has been read before
		return nil, wire.Failed
	}
	return def, next
}

// hiddenFields names the value that follows each class that hessian-lite's compact mode declares with none.
var hiddenFields = map[string]string{"java.time.LocalDate": "epochDay", "java.time.LocalTime": "nanoOfDay"}

func (d *Decoder) fieldNames(class *definition, i int) int {
	n, i := d.count(i, math.MaxInt32, "a number of fields")
	for ; n > 0 && i >= 0; n-- {
		var name string
		name, i = d.name(i)
		class.fields, class.nameCosts = append(class.fields, name), class.nameCosts+nameCost(name)
	}
	if hidden := hiddenFields[class.name]; hidden != "" && len(class.fields) == 0 {
		class.fields = []string{hidden}
	}
	class.standIn = plan.StandInFor(class.name, class.fields)
	return i
}

// name reads a string into memory of its own, since it may outlive the message.
func (d *Decoder) name(i int) (string, int) {
	if !d.need(i + 1) {
		return "", wire.Failed
	}
	if kind := d.kindAt(i); kind != wire.String && kind != wire.StringChunk {
		return "", d.malformed(i, "found %v where a name must be", kind)
	}
	i = d.convertText(i, true)
	return string(d.scratch), i
}

// classAt reads the head of the object at i.
func (d *Decoder) classAt(i int) (class *definition, next int) {
	k, next := int(d.in[i])-wire.ShortObject, i+1
	if d.in[i] == 'O' {
		if k, next = d.count(next, len(d.classes), "the number of a class"); next < 0 {
			return nil, next
		}
	} else if k >= len(d.classes) {
		return nil, d.malformed(i, "%d is out of range for the number of a class", k)
	}
	return d.classes[k], next
}

// typeAt reads the type of a list or map.
func (d *Decoder) typeAt(i int) (typ *definition, next int) {
	if !d.need(i + 1) {
		return nil, wire.Failed
	}
	if k := int(d.in[i]) - wire.ZeroInt; k >= 0 && k < min(len(d.types), wire.MaxShortInt+1) {
		return d.types[k], i + 1
	}
	if kind := d.kindAt(i); kind != wire.String && kind != wire.StringChunk {
		k, next := d.count(i, len(d.types), "the number of a type")
		if next < 0 {
			return nil, next
		}
		return d.types[k], next
	}
	if typ, next = d.definition(i, i); next >= 0 && d.isNew(i) {
		d.types = append(d.types, typ)
	}
	return typ, next
}

// meaning is what a definition becomes in an interface. A plan is nil where it has none.
type meaning struct {
	set                          *plan.Set
	registered, array, throwable *plan.Plan
	hasStack                     bool
}

func (def *definition) meaningIn(set *plan.Set) *meaning {
	m := def.meaning.Load()
	if m == nil || m.set != set {
		m = &meaning{set: set, registered: set.Registered(def.name), array: set.JavaArray(def.name)}
		if slices.Contains(def.fields, "detailMessage") {
			m.throwable, m.hasStack = set.Registered("java.lang.Throwable"), slices.Contains(def.fields, "stackTrace")
		}
		def.meaning.Store(m)
	}
	return m
}

// binding says where the fields of a class go in one struct type.
type binding struct {
	plan  *plan.Plan
	steps []step
	next  *binding
	class *definition
	// holdsNothing is set if the struct would stay zero whatever the object carries.
	holdsNothing bool
	// isFlat is set if the struct is, and takes each field of the class as it is.
	isFlat bool
}

type step struct {
	kind   plan.Kind // Unsupported unless the field is at offset
	takes  uint32    // a bit for each wire.Kind that needs no conversion
	offset int
	field  *plan.Field // nil if there is none
	// hidden is set if a later field takes this one's place.
	hidden bool
}

var ownKinds = [plan.AnyKey + 1]uint32{
	plan.Bool: 1 << wire.Bool, plan.Int32: 1 << wire.Int, plan.Int64: 1<<wire.Int | 1<<wire.Long, plan.Float64: 1 << wire.Double, plan.Time: 1 << wire.Date,
}

func (def *definition) bindingTo(pl *plan.Plan) *binding {
	return def.bindingOr(pl, (*definition).bind)
}

// bindingOr takes its slow path as an argument, which keeps it cheap enough to inline.
func (def *definition) bindingOr(pl *plan.Plan, bind func(*definition, *plan.Plan) *binding) *binding {
	if b := def.bindings.Load(); b != nil && b.plan == pl {
		return b
	}
	return bind(def, pl)
}

func (def *definition) bind(pl *plan.Plan) *binding {
	first := def.bindings.Load()
	for b := first; b != nil; b = b.next {
		if b.plan == pl {
			return b
		}
	}
	b, taken := &binding{plan: pl, steps: make([]step, len(def.fields)), next: first, class: def}, map[*plan.Field]int{}
	for k, name := range slices.Backward(def.fields) {
		f := pl.Field(name)
		if f == nil {
			continue
		}
		// The last of one name wins, but never another spelling over the field's own.
		if later, ok := taken[f]; ok {
			if name != f.Name || def.fields[later] == name {
				b.steps[k].hidden = def.fields[later] == name
				continue
			}
			b.steps[later] = step{}
		}
		if taken[f], b.steps[k].field = k, f; f.Via == nil {
			b.steps[k].kind, b.steps[k].takes, b.steps[k].offset = f.Plan.Decode, ownKinds[f.Plan.Decode], f.Offset
		}
	}
	b.holdsNothing = pl.NeedsKnownField() && len(taken) == 0 && len(def.fields) > 0
	b.isFlat = pl.IsFlat && !b.holdsNothing && !slices.ContainsFunc(b.steps, func(s step) bool { return s.kind != plan.String && s.takes == 0 })
	def.bindings.Store(b) // one that is lost to a race is made again
	grew(def, b.footprint())
	return b
}
