package model

import (
	"fmt"
	"hash/fnv"
	"io"
	"reflect"
)

// Format is what a codec's generated code depends on in a type.
type Format struct {
	// Name is the key of its tags, and its word in a //taut:generate line.
	Name string
	// Revision must rise when code generated before would be wrong, though it compiles.
	Revision int
	Methods  Methods
	// Dialects are the sets of rules that generated code is right under, and
	// Dialect is that of this program. A format with one set leaves both empty.
	Dialects []string
	Dialect  string
}

// Fingerprint sums up the struct t: its methods, and the names, tags, types and
// methods of its exported and embedded fields. It holds no size or offset.
//
// Embedded structs are entered. Any other struct stands as the name that
// codeName gives its generated code, or "" for none, and has a fingerprint of its own.
func (f *Format) Fingerprint(t Type, dialect string, codeName func(Type) string) string {
	sum := fnv.New64a()
	d := describer{f, sum, codeName, map[Type]int{}}
	d.printf("%s %d %s %s:", f.Name, f.Revision, dialect, codeName(t))
	d.describe(t, true)
	return fmt.Sprintf("%016x", sum.Sum64())
}

// Expect is [Format.Fingerprint] for a type of this program, as package registry asks for it.
func (f *Format) Expect(t reflect.Type, codeName func(reflect.Type) string) string {
	return f.Fingerprint(Of(t), f.Dialect, func(callee Type) string { return codeName(Reflect(callee)) })
}

type describer struct {
	format   *Format
	out      io.Writer
	codeName func(Type) string
	entered  map[Type]int // the types being described, by depth
}

func (d describer) printf(format string, args ...any) { _, _ = fmt.Fprintf(d.out, format, args...) }

func (d describer) describe(t Type, enterStruct bool) {
	kind, known := t.Kind(), t.Known()
	d.printf("(%s %d %t", kind, known, t.IsNamed())
	defer d.printf(")")
	if known == Time || known == Number { // whose insides change with Go
		return
	}
	d.printf(" %x %x", t.Methods()&d.format.Methods, t.PointerMethods()&d.format.Methods)
	if kind == reflect.Struct && (!enterStruct || known == LikeTime) {
		d.printf(" %q", d.codeName(t))
		return
	}
	if depth, ok := d.entered[t]; ok {
		d.printf(" ^%d", depth)
		return
	}
	d.entered[t] = len(d.entered)
	defer delete(d.entered, t)
	switch kind {
	case reflect.Struct:
		for _, f := range t.Fields() {
			if f.Exported || f.Embedded {
				d.describeField(f)
			}
		}
	case reflect.Map:
		d.describe(t.Key(), false)
		d.describe(t.Elem(), false)
	case reflect.Array:
		d.printf(" %d", t.Len())
		d.describe(t.Elem(), false)
	case reflect.Pointer:
		d.describe(t.Elem(), enterStruct)
	case reflect.Slice:
		d.describe(t.Elem(), false)
	}
}

func (d describer) describeField(f Field) {
	tag := f.Tag.Get(d.format.Name)
	d.printf(" %s %q", f.Name, tag)
	if tag == "-" {
		return
	}
	// An embedded struct may be used as a value, or for its fields.
	if d.describe(f.Type, false); f.Embedded {
		d.describe(f.Type, true)
	}
}
