package encode

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
	"github.com/taut/taut/internal/kernel/mem"
)

// Builder writes a stream value by value, with no Go types. After a failure it writes nothing.
type Builder struct {
	e       *Encoder
	n       int
	symbols map[string]*plan.Symbol
	key     []byte
}

// Build returns the stream that fill writes.
func Build(fill func(*Builder) error) ([]byte, error) {
	b := Builder{e: pool.Get().(*Encoder), symbols: map[string]*plan.Symbol{}}
	b.e.start()
	if err := fill(&b); err != nil {
		return nil, err
	}
	if err := b.Err(); err != nil {
		return nil, err
	}
	defer b.e.release(b.n)
	return slices.Clone(mem.Bytes(b.e.out.Base, 0, b.n)), nil
}

// Err returns the cause of the failure, if there was one.
func (b *Builder) Err() error { return b.e.failure.Cause }

// ready makes room for a few heads, unless there was a failure.
func (b *Builder) ready() bool {
	if b.n >= 0 {
		b.e.out.Reserve(b.n, 0)
	}
	return b.n >= 0
}

// Scalar writes nil, or a bool, int32, int64, float64, string or []byte.
// Unlike Java, it keeps the sign of a zero.
func (b *Builder) Scalar(v any) {
	if !b.ready() {
		return
	}
	if f, ok := v.(float64); ok && f == 0 && math.Signbit(f) {
		b.n = b.e.raw(b.n, "D\x80\x00\x00\x00\x00\x00\x00\x00")
	} else {
		b.n = b.e.dynamic(b.n, v)
	}
}

// Date writes a date, given in milliseconds since 1970.
func (b *Builder) Date(millis int64) {
	if b.ready() {
		b.n = wire.PutDate(b.e.out.Base, b.n, millis)
	}
}

// NextNumber returns the number by which a reference can name the next container.
func (b *Builder) NextNumber() int32 { return b.e.references }

// Reference writes a reference to the container of that number.
func (b *Builder) Reference(number int32) {
	if b.ready() {
		b.n = wire.PutInt(b.e.out.Base, wire.PutCode(b.e.out.Base, b.n, 'Q'), number)
	}
}

// List starts a list. typ may be nil.
func (b *Builder) List(typ *string, length int) {
	if b.ready() {
		b.n = b.e.listHead(b.n, b.symbol(wire.List, typ, nil), length)
	}
}

// Map starts a map. typ may be nil.
func (b *Builder) Map(typ *string) {
	if b.ready() {
		b.n = b.e.mapHead(b.n, b.symbol(wire.List, typ, nil))
	}
}

// Object starts an object.
func (b *Builder) Object(class string, fields []string) {
	if b.ready() {
		b.n = b.e.objectHead(b.n, b.symbol(wire.Object, &class, fields))
	}
}

// End ends the innermost container, which is of the given kind.
func (b *Builder) End(kind wire.Kind) {
	if b.e.depth--; kind == wire.Map && b.ready() {
		b.n = wire.PutCode(b.e.out.Base, b.n, 'Z')
	}
}

// symbol returns the one symbol for a name and its fields. Maps share the table of lists.
func (b *Builder) symbol(table wire.Kind, name *string, fields []string) *plan.Symbol {
	if name == nil {
		return nil
	}
	b.key = binary.AppendUvarint(append(b.key[:0], byte(table)), uint64(len(fields)))
	for _, field := range fields {
		b.key = append(binary.AppendUvarint(b.key, uint64(len(field))), field...)
	}
	b.key = append(b.key, *name...)
	symbol := b.symbols[string(b.key)]
	if symbol == nil {
		symbol = &plan.Symbol{Name: *name, Fields: fields}
		b.symbols[string(b.key)] = symbol
	}
	return symbol
}
