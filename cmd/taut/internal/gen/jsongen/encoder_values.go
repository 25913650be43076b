package jsongen

import (
	"fmt"
	"reflect"

	"github.com/taut/taut/internal/kernel/model"
)

// maxScalar bounds the text of a number or a literal.
const maxScalar = len("-0.0000012345678901234567")

// call writes a call that returns the new length, or fails.
func (o *output) call(expression string) {
	o.code("if n = %s; n < 0 {\nreturn n\n}", expression)
	o.used = unknown
}

// encodeValue writes the pending text, and the statements that encode the value at address.
func (o *output) encodeValue(v *value, plan, address string) {
	if v.quoted || v.kind == reflect.String {
		o.pending += `"`
		defer func() { o.pending = `"` }()
	}
	o.flush()
	byPlan, scalar := fmt.Sprintf("%s.Encode(e, %s, n)", plan, address), at(v.kind.String(), address)
	switch kind := v.kind; {
	case kind == reflect.Invalid:
		o.call(byPlan)
	case kind == reflect.Struct, kind == reflect.Array:
		o.call(fmt.Sprintf("%s%s(e, %s, %s, n)", encoderPrefix, v.name(), plan, address))
	case kind == reflect.String && v.isFilled:
		o.code("n = e.Content(%s, n)", scalar)
	case kind == reflect.String:
		o.code("if s := %s; s != \"\" {\nn = e.Content(s, n)\n}", scalar)
	case v.isScalar():
		o.encodeNumber(v, scalar, byPlan)
	default:
		o.encodeNilable(v, plan, address)
	}
}

func (o *output) encodeNumber(v *value, scalar, byPlan string) {
	switch o.used += maxScalar; {
	case v.kind == reflect.Bool:
		o.code("n = e.Bool(n, %s)", scalar)
	case model.IsSigned(v.kind):
		o.code("if x := int64(%s); x >= 0 {\nn = e.Uint(n, uint64(x))\n} else {\nn = e.Int(n, x)\n}", scalar)
	case model.IsInteger(v.kind):
		o.code("n = e.Uint(n, uint64(%s))", scalar)
	default:
		o.code("if end := e.%s(n, %s); end >= 0 {\nn = end\n} else {\nreturn %s\n}", v.name(), scalar, byPlan)
	}
}

func (o *output) encodeNilable(v *value, plan, address string) {
	byPlan, used := fmt.Sprintf("%s.Encode(e, %s, n)", plan, address), o.used
	word, branch := at(o.Support("Pointer"), address), "if"
	when := func(condition string) {
		o.code("%s %s {", branch, condition)
		branch = "} else if"
	}
	if !v.isFilled {
		when(word + " == nil")
		o.code("n = e.Null(n)")
		if v.kind == reflect.Slice && v.elem != nil {
			when(o.sliceAt(address) + ".Len == 0")
			o.code("n = e.Pair(n, '[', ']')")
		}
	}
	if v.holdsStruct() {
		when("!e.Enter()")
		o.call(byPlan)
	}
	if o.used = used; branch != "if" {
		o.code("} else {")
		defer o.code("}")
	}
	switch {
	case v.elem == nil:
		o.call(byPlan)
	case v.kind == reflect.Pointer:
		o.encodeValue(v.elem, plan+".Elem()", word)
		o.settle()
	default:
		o.call(fmt.Sprintf("%s%s(e, %s, %s, n)", encoderPrefix, v.name(), plan, address))
	}
	if v.holdsStruct() {
		o.code("e.Leave()")
		o.used = unknown
	}
	o.used = max(o.used, used+len("null"))
}

// writeListEncoders writes the functions for the slices and arrays within v.
func (w writer) writeListEncoders(v *value) {
	for ; v.elem != nil; v = v.elem {
		if v.kind == reflect.Pointer || !w.Claim(encoderPrefix+v.name()) {
			continue
		}
		o := w.startEncoder(encoderPrefix + v.name())
		if v.kind == reflect.Slice {
			o.code("start, list := n, *(*$Slice)(p)\nfor k := range list.Len {\nelem := pl.At(list.Data, k)")
		} else {
			o.code("start := n\nfor k := range %d {\nelem := pl.At(p, k)", v.length)
		}
		o.pending = ","
		o.encodeValue(v.elem, "pl.Elem()", "elem")
		o.settle()
		o.code("}\nreturn e.Enclose(start, n, '[')\n}")
	}
}
