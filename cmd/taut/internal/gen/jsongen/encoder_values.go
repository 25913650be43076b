package jsongen

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/taut/taut/internal/kernel/model"
)

// call writes a call that returns the new length, or fails.
func (o *output) call(expression string) {
	o.code("if n = %s; n < 0 {\nreturn n\n}", expression)
}

// encodeValue writes the pending text, and the statements that encode the value at address.
func (o *output) encodeValue(v *value, plan, address string) {
	if v.quoted {
		o.pending += `"`
		defer func() { o.pending = `"` }()
	}
	o.flush()
	byPlan, scalar := fmt.Sprintf("%s.Encode(e, %s, n)", plan, address), at(v.kind.String(), address)
	switch kind := v.kind; {
	case kind == reflect.Invalid:
		o.call(byPlan)
	case kind == reflect.Struct:
		o.call(fmt.Sprintf("%s(e, %s, %s, n)", partName(0, v.code), plan, address))
	case kind == reflect.String && v.isFilled:
		o.code("n = e.Quote(%s, n)", scalar)
	case kind == reflect.String:
		o.code("if s := %s; s != \"\" {\nn = e.Quote(s, n)\n} else {\nn = e.Pair(n, '\"', '\"')\n}", scalar)
	case v.isScalar():
		o.encodeNumber(v, scalar, byPlan)
	default:
		o.encodeNilable(v, plan, address)
	}
}

func (o *output) encodeNumber(v *value, scalar, byPlan string) {
	switch {
	case v.kind == reflect.Bool:
		o.code("n = e.Bool(n, %s)", scalar)
	case model.IsSigned(v.kind):
		o.code("if x := int64(%s); x >= 0 {\nn = e.Uint(n, uint64(x))\n} else {\nn = e.Int(n, x)\n}", scalar)
	case model.IsInteger(v.kind):
		o.code("n = e.Uint(n, uint64(%s))", scalar)
	default:
		kernel := "Float" + strings.TrimPrefix(v.kind.String(), "float")
		o.code("if end := e.%s(n, %s); end >= 0 {\nn = end\n} else {\nreturn %s\n}", kernel, scalar, byPlan)
	}
}

func (o *output) encodeNilable(v *value, plan, address string) {
	byPlan := fmt.Sprintf("%s.Encode(e, %s, n)", plan, address)
	word, branch := at(o.Support("Pointer"), address), "if"
	when := func(condition string) {
		o.code("%s %s {", branch, condition)
		branch = "} else if"
	}
	if !v.isFilled {
		when(word + " == nil")
		o.code("n = e.Null(n)")
	}
	if v.holdsStruct() {
		when("!e.Enter()")
		o.call(byPlan)
	}
	if branch != "if" {
		o.code("} else {")
		defer o.code("}")
	}
	if v.elem == nil {
		o.call(byPlan)
	} else {
		o.encodeValue(v.elem, plan+".Elem()", word)
	}
	if v.holdsStruct() {
		o.code("e.Leave()")
	}
}
