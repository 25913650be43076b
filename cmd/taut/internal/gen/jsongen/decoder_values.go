package jsongen

import (
	"fmt"
	"reflect"
	"strings"
)

// decodeValue writes the statement that decodes the value at i to address, and
// moves i past it. If that fails, i is negative and onFailure is run, if given.
func (w writer) decodeValue(v *value, plan, address, onFailure string) {
	target := at(v.kind.String(), address)
	slow := fmt.Sprintf("%s.Decode(d, %s, i)", plan, address)
	if v.code != nil || v.elem != nil {
		slow = fmt.Sprintf("%s%s(d, %s, %s, i)", decoderPrefix, v.name(), plan, address)
	}
	var fast string
	switch v.kind {
	case reflect.Invalid, reflect.Struct, reflect.Array:
	case reflect.String:
		slow = fmt.Sprintf("d.String(%s, %s, i)", plan, address)
	case reflect.Bool:
		fast = fmt.Sprintf("if d.Is4(i, \"true\") {\n%s = true\ni += 4\n} else if d.Is4(i, \"false\") {\n%[1]s = false\ni += 5\n}", target)
	case reflect.Float64:
		fast = fmt.Sprintf("if x, end := d.Float(i); end > 0 {\n%s, i = x, end\n}", target)
	case reflect.Float32:
		fast = fmt.Sprintf("if x, end := d.Float32(i); end > 0 {\n%s, i = x, end\n}", target)
	case reflect.Slice:
		fast = fmt.Sprintf("if d.IsEmptyList(i) {\n%s = %s()\ni += 2\n} else ", at(w.Support("Slice"), address), w.Support("EmptySlice"))
		fallthrough
	case reflect.Pointer, reflect.Map, reflect.Interface:
		fast += fmt.Sprintf("if d.IsNil(%s, i) {\ni += 4\n}", address)
	default:
		fast = w.decodeInteger(v, target)
	}
	switch {
	case onFailure != "" && fast != "":
		w.code("%s else if i = %s; i < 0 {\n%s\n}", fast, slow, onFailure)
	case onFailure != "":
		w.code("if i = %s; i < 0 {\n%s\n}", slow, onFailure)
	case fast != "":
		w.code("%s else {\ni = %s\n}", fast, slow)
	default:
		w.code("i = %s", slow)
	}
}

func (w writer) decodeInteger(v *value, target string) string {
	read, test, next := "d.Uint(i)", "end > 0", "end"
	if v.quoted {
		read, test, next = "d.Uint(i + 1)", `end > 0 && d.Byte(i) == '"' && d.Byte(end) == '"'`, "end+1"
	}
	if v.kind != reflect.Uint64 {
		test += fmt.Sprintf(" && x <= %s", w.Import("math", "Max"+strings.TrimSuffix(v.name(), "ptr")))
	}
	return fmt.Sprintf("if x, end := %s; %s {\n%s, i = %s(x), %s\n}", read, test, target, v.kind, next)
}

// writeValueDecoders writes the functions for the pointers and lists within v.
func (w writer) writeValueDecoders(v *value) {
	for ; v.elem != nil && w.Claim(decoderPrefix+v.name()); v = v.elem {
		w.code("\nfunc %s%s"+decoderParameters+" {", decoderPrefix, v.name())
		switch v.kind {
		case reflect.Pointer:
			w.decodePointer(v)
		case reflect.Slice:
			w.decodeSlice(v)
		default:
			w.decodeArray(v)
		}
		w.code("}")
	}
}

const returnByPlan = "return pl.Decode(d, p, start)"

func (w writer) decodePointer(v *value) {
	w.code("pointer, i := (*$Pointer)(p), start")
	w.code("if c := d.Byte(i); c == 'n' || c <= ' ' || *pointer != nil {\n%s\n}", returnByPlan)
	w.code("elem := d.Slab(pl).New()\n*pointer = elem")
	w.decodeValue(v.elem, "pl.Elem()", "elem", "")
	w.code("return i")
}

// open enters the array or object at start, and declares i and more. It runs ifEmpty if there is no element.
func (w writer) open(brackets, ifEmpty string) {
	w.code("if d.Byte(start) != %q {\nreturn d.Unexpected(pl, p, start)\n}", brackets[0])
	w.code("i, more := start+1, true")
	w.code("if !d.Enter(start, %q) {\nif i, more = d.Opening(start, %[1]q); !more {\n%s\n}\n}", brackets[1], ifEmpty)
}

func (w writer) decodeSlice(v *value) {
	w.code("if !pl.Builds(p) {\n%s\n}", returnByPlan)
	w.open("[]", returnByPlan)
	w.code("list, n := d.Slab(pl).Begin(), 0\nfor {")
	w.code("if n++; list.Full() {\nlist.Extend()\n}\nelem := list.Take()")
	w.decodeValue(v.elem, "pl.Elem()", "elem", "break")
	w.code("if d.Byte(i) == ',' && d.Byte(i+1) > ' ' {\ni++\n} else if i, more = d.Separator(i, ']'); !more {\nbreak\n}")
	w.code("}")
	w.code("*(*$Slice)(p) = $Slice{Data: list.End(n), Len: n, Cap: n}\nreturn i")
}

func (w writer) decodeArray(v *value) {
	w.open("[]", returnByPlan)
	w.code("for n := 1; ; n++ {\nelem := pl.At(p, n-1)")
	w.decodeValue(v.elem, "pl.Elem()", "elem", "return i")
	w.code("if n == %d && d.Byte(i) == ']' {\nreturn d.Leave(i)\n}", v.length)
	w.code("if n == %d || d.Byte(i) != ',' {\nreturn d.RestOfArray(pl, p, n, i)\n}", v.length)
	w.code("if i++; d.Byte(i) <= ' ' {\ni = d.HopSpace(i)\n}\n}")
}
