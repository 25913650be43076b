package encode

import (
	"reflect"

	"github.com/taut/taut/internal/json/fields"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/model"
)

// program writes a struct. Every member starts with a comma, and the first of
// those is then overwritten with the brace.
type program []instruction

// maxText is the most fixed text that one instruction holds.
const maxText = 32

// instruction writes fixed text and then a value.
type instruction struct {
	text      [maxText]byte
	textLen   int
	offset    int
	op        op
	isGuarded bool
	plan      *plan
	guard
	// next is the instruction after this one, and past that after an omitted field.
	next, past *instruction
	skip       int // how many more instructions than this the field has
	// ahead has the fields from past on, up to one whose probe never finds zeros.
	ahead []optional
}

// optional is a field that may be blank. Most fields of an API's types are, and
// a list of these is far quicker to go through than their instructions.
type optional struct {
	blank probe
	first *instruction
}

// pastBlanks returns the instruction that follows the blank field of in, and any others after it.
func (in *instruction) pastBlanks(p mem.Pointer) *instruction {
	field := &in.ahead[0]
	for field.blank.isZero(p) {
		field = mem.Next(field)
	}
	return field.first
}

// op names the plans that a struct's program runs, in whole or part, without a call.
type op uint8

const (
	opCall op = iota
	opString
	opInt64
	opUint64
	opInt32
	opFloat64
	opBool
	opSlice
	opNilable
	opStringPointer // as the optional fields of API clients are
	opScalarPointer
	opAny
	opNone   // the instruction has only text
	opEnd    // so has the last one
	opReturn // ends the fields behind an embedded pointer
)

func scalarOp(t reflect.Type) op {
	switch v := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		return opString
	case t.Kind() == reflect.Bool:
		return opBool
	case t.Size() == 4 && v.CanInt():
		return opInt32
	case t.Size() != 8:
		return opCall
	case v.CanInt():
		return opInt64
	case v.CanUint():
		return opUint64
	}
	return opFloat64
}

// A struct of up to maxInlined fields is written by the program of its parent,
// until that has maxInliningCode instructions.
const maxInlined, maxInliningCode = 16, 512

// assembler builds a program.
type assembler struct {
	*compiler
	code    []instruction
	pending string // text that is not yet in an instruction
}

func (c *compiler) compileStruct(pl *plan) {
	seen := fields.For(pl.typ, c.flags)
	if seen.Foreign {
		pl.encode, pl.weight = encodeForeign, weight{mirrored: 1}
		return
	}
	members, parts := seen.Fields, weight{}
	if pl.encode, pl.generated = Generated.Find(pl.typ); !pl.generated || c.isStrict() {
		pl.encode, pl.generated = encodeStruct, false
	}
	// Even a struct without code needs its members: code that is registered later may call on them.
	for _, f := range members {
		pl.members = append(pl.members, c.member(f, pl.addressable))
		parts = parts.plus(pl.members[len(pl.members)-1].plan.weight)
	}
	if seen.Fallback != nil {
		parts = parts.plus(unknown)
	}
	if !pl.generated {
		pl.program = c.assemble(seen, pl.members)
	}
	if seen.Fallback != nil && c.isStrict() {
		guardFallback(pl, seen)
	}
	pl.weigh(parts)
}

// assemble returns the program for a struct. compiled has an element for each of its fields.
func (c *compiler) assemble(s fields.Struct, compiled []member) program {
	a := assembler{compiler: c}
	for k := 0; k < len(s.Fields); {
		k += a.next(s.Fields[k:], compiled[k:])
	}
	if s.Fallback != nil {
		m := c.fallback(*s.Fallback)
		a.flush()
		a.emit(opCall, m.offset, m.plan)
		last := &a.code[len(a.code)-1]
		last.guard, last.isGuarded = m.guard, m.guard.exists()
	}
	a.pending += "}"
	return a.finish(opEnd)
}

// next adds the first of members, with those that lie behind the same embedded
// pointer, and returns how many that is. compiled has an element for each.
func (a *assembler) next(members []fields.Field, compiled []member) (taken int) {
	first, _ := members[0].Location()
	if len(first) != 1 {
		a.field(members[0], compiled[0], ",", 0)
		return 1
	}
	inner := assembler{compiler: a.compiler}
	for _, f := range members {
		hops, offset := f.Location()
		if len(hops) != 1 || hops[0].Offset != first[0].Offset {
			break
		}
		inner.field(f, a.direct(f, compiled[taken].own, offset), ",", 0)
		taken++
	}
	a.emit(opCall, first[0].Offset, &plan{encode: encodeEmbedded, program: inner.finish(opReturn)})
	return taken
}

// finish ends the program.
func (a *assembler) finish(end op) program {
	a.emit(end, 0, nil)
	for k := range len(a.code) - 1 {
		in := &a.code[k]
		in.next, in.past = &a.code[k+1], &a.code[k+1+in.skip]
	}
	for k := range a.code {
		if first := &a.code[k]; first.ahead == nil {
			linkOptionals(first)
		}
	}
	return a.code
}

// linkOptionals sets ahead in the run of fields with probes that starts at first, if there is one.
func linkOptionals(first *instruction) {
	var run []optional
	for in := first; in.blank.size != 0; in = in.past {
		run = append(run, optional{in.past.blank, in.past})
	}
	for k, in := 0, first; k < len(run); k, in = k+1, in.past {
		in.ahead = run[k:]
	}
}

// member is how to write one field, given the address of its struct.
type member struct {
	guard  guard
	plan   *plan
	offset int
	// own is the plan that takes the field's own address, which differs behind embedded pointers.
	own *plan
}

func (c *compiler) member(f fields.Field, addressable bool) member {
	hops, offset := f.Location()
	value := c.compile(model.Reflect(f.Declared().Type), addressable || hops != nil)
	if f.Quoted {
		value = c.quoted(value)
	}
	m := c.direct(f, value, offset)
	if hops != nil {
		m.guard, m.plan, m.offset = behindPointers(hops, m.guard, m.plan, offset)
	}
	return m
}

// direct returns the member for f, given the struct that declares it.
func (c *compiler) direct(f fields.Field, value *plan, offset int) member {
	m := member{c.omissionOf(f, value, offset), value, offset, value}
	if hops, _ := f.Location(); hops != nil {
		m.plan = counted(value)
	}
	if asksUser(f) {
		m.plan = optionalPlan(m.plan)
	}
	return m
}

// field adds a field of the struct at offset base, with lead before its key.
func (a *assembler) field(f fields.Field, m member, lead string, base int) {
	guard, value, offset := m.guard, m.plan, m.offset
	if guard.exists() {
		a.flush()
	}
	if a.isStrict() && asksUser(f) {
		a.emit(opCall, 0, &plan{encode: beforeIsZero})
	}
	first := len(a.code)

	if a.omitsAfterwards(f) {
		a.flush() // which has nothing to do where there is a guard
		a.emit(opCall, base+offset, unlessEmpty(f, value))
	} else {
		a.keyAndValue(f, value, lead, base+offset)
	}

	if guard.exists() {
		a.flush()
		in := &a.code[first]
		in.isGuarded, in.blank, in.skip = true, probe{base + guard.blank.offset, guard.blank.size}, len(a.code)-1-first
		if guard.omitted != nil {
			in.omitted = func(e *Encoder, p mem.Pointer) bool { return guard.omitted(e, mem.Add(p, base)) }
		}
	}
}

// keyAndValue adds the field f, which lies at offset.
func (a *assembler) keyAndValue(f fields.Field, value *plan, lead string, offset int) {
	a.pending += lead
	if f.NeedsEscaping() {
		a.emit(opCall, 0, &plan{encode: func(e *Encoder, _ *plan, _ mem.Pointer, n int) int { return e.Quote(f.Name, n) }})
		a.pending = ":"
	} else {
		a.pending += `"` + f.Name + `":`
	}
	if inner := a.inlinable(value); inner != nil && len(a.code) < maxInliningCode {
		lead := "{"
		for _, f := range inner {
			a.field(f, a.member(f, value.addressable), lead, offset)
			lead = ","
		}
		a.pending += "}"
	} else {
		a.emit(value.op, offset, value)
	}
}

// inlinable returns the fields of a small struct whose first field is always there.
func (c *compiler) inlinable(pl *plan) []fields.Field {
	if pl.typ == nil || pl.typ.Kind() != reflect.Struct || pl.blamed != nil || pl.generated || pl.wraps || pl.weight.isDense() {
		return nil
	}
	seen := fields.For(pl.typ, c.flags)
	members, ok := seen.Fields, !seen.Foreign && seen.Fallback == nil
	if !ok || len(members) == 0 || len(members) > maxInlined {
		return nil
	}
	if hops, _ := members[0].Location(); hops != nil || members[0].OmitEmpty || members[0].OmitZero {
		return nil
	}
	return members
}

// emit adds the pending text and a value.
func (a *assembler) emit(op op, offset int, value *plan) {
	for {
		in := instruction{op: opNone}
		in.textLen = copy(in.text[:], a.pending)
		if a.pending = a.pending[in.textLen:]; a.pending == "" {
			in.op, in.offset, in.plan = op, offset, value
			a.code = append(a.code, in)
			return
		}
		a.code = append(a.code, in)
	}
}

func (a *assembler) flush() {
	if a.pending != "" {
		a.emit(opNone, 0, nil)
	}
}
