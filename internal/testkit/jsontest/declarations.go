package jsontest

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Declarations returns a Go file for this package, with about count random types
// that are marked for taut gen. A part that isSupported refuses becomes an int.
func (g *Gen) Declarations(count int, isSupported func(reflect.Type) bool) []byte {
	d := declarer{Gen: g, isSupported: isSupported}
	lists := map[bool]string{}
	add := func(definition string) {
		name := d.declare("T", "= "+definition)
		lists[g.Ordinary] += "reflect.TypeFor[" + name + "](),\n"
	}
	for range count {
		g.Ordinary = g.OneIn(3)
		add(d.spell(g.Type()))
	}
	g.Ordinary = false
	for range count / 3 {
		add(d.inEveryPosition(d.spell(Pick(g, Zoo()...))))
	}
	return fmt.Appendf(nil, `package jsontest

import ("encoding"; "encoding/json"; "fmt"; "math/big"; "net/netip"; "reflect"; "time")

var _ struct{ A encoding.TextMarshaler; B json.Number; C fmt.Stringer; D big.Int; E netip.Addr; F time.Time }

type box[T any] struct{ Value T; List []T `+"`json:\"list,omitempty\"`"+` }

func init() {
	Declared.Ordinary = []reflect.Type{
%s}
	Declared.Odd = []reflect.Type{
%s}
}
%s`, lists[true], lists[false], &d.text)
}

type declarer struct {
	*Gen
	isSupported func(reflect.Type) bool
	text        strings.Builder
	count       int
}

// declare adds a type, and returns its name. SELF in the definition stands for that name.
func (d *declarer) declare(prefix, definition string) string {
	d.count++
	name := prefix + strconv.Itoa(d.count)
	fmt.Fprintf(&d.text, "\n//taut:generate json\ntype %s %s\n", name, strings.ReplaceAll(definition, "SELF", name))
	return name
}

var qualifiers = strings.NewReplacer("jsontest.", "", "jsontext.Value", "json.RawMessage")

func (d *declarer) spell(t reflect.Type) string {
	switch {
	case !d.isSupported(t):
		return "int"
	case t.Name() != "":
		return qualifiers.Replace(t.String())
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + d.spell(t.Elem())
	case reflect.Slice:
		return "[]" + d.spell(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), d.spell(t.Elem()))
	case reflect.Map:
		return "map[" + d.spell(t.Key()) + "]" + d.spell(t.Elem())
	case reflect.Interface:
		return "any"
	}
	switch fields := d.fields(t); d.IntN(8) {
	case 0, 1:
		return "struct {\n" + fields + "}"
	case 2:
		return "box[struct {\n" + fields + "}]"
	case 3:
		return d.declare("R", "struct {\n"+fields+"Self "+Pick(d.Gen, "*SELF", "[]SELF", "[]*SELF", "map[string]SELF")+"\n}")
	default:
		return d.declare(Pick(d.Gen, "S", "s"), "struct {\n"+fields+"}")
	}
}

func (d *declarer) fields(t reflect.Type) (text string) {
	embedded := map[string]bool{}
	for f := range t.Fields() {
		if f.Anonymous {
			line := d.embed(f.Type)
			if name := strings.TrimPrefix(line, "*"); !embedded[name] {
				text, embedded[name] = text+line, true
			} else {
				continue
			}
		} else {
			text += f.Name + " " + d.spell(f.Type)
		}
		text += " " + strconv.Quote(string(f.Tag)) + "\n"
	}
	return text
}

func (d *declarer) embed(t reflect.Type) string {
	switch {
	case t.Name() != "":
		return d.spell(t)
	case t.Kind() == reflect.Pointer:
		return "*" + d.embed(t.Elem())
	case !d.Ordinary && d.OneIn(3):
		return d.declare("e", "struct {\n"+d.fields(t)+"}")
	}
	return d.declare("E", "struct {\n"+d.fields(t)+"}")
}

// inEveryPosition returns a struct with the type t in each place where generated code may treat it differently.
func (d *declarer) inEveryPosition(t string) string {
	var text strings.Builder
	text.WriteString("struct {\n")
	for i, field := range []string{"T", "*T", "**T", "[]T", "[]*T", "[1]T", "T omitempty", "T omitzero", "T string", "*T omitempty", "*T omitzero", "*T string"} {
		shape, option, _ := strings.Cut(field, " ")
		fmt.Fprintf(&text, "F%d %s `json:\",%s\"`\n", i, strings.Replace(shape, "T", t, 1), option)
	}
	return text.String() + "}"
}
