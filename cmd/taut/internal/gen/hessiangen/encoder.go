package hessiangen

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/hessian/plan"
)

// writeEncoder writes an encode.Func, and returns its name.
func writeEncoder(file *source.File, s *source.Struct, fields []field) string {
	name := "tautEncodeHessian_" + s.Name
	file.Line("\nfunc %s(e *%s, n int, pl *%s, p %s) int {", name, file.Support("Encoder"), file.Support("Plan"), file.Support("Pointer"))
	if slices.ContainsFunc(fields, func(f field) bool { return f.selector != "" }) {
		file.Line("v := (*%s)(p)", s.Expr)
	}
	for i, f := range fields {
		// One check for room serves the heads from here on, and the value after them.
		if i == 0 || !isHead(fields[i-1]) {
			heads := slices.IndexFunc(fields[i:], func(f field) bool { return !isHead(f) })
			if heads < 0 {
				heads = len(fields) - i
			}
			file.Line("e.Reserve(n, %d)", heads)
		}
		encodeField(file, f)
	}
	file.Line("return n\n}")
	return name
}

// isHead reports whether f takes no more room than a head.
func isHead(f field) bool {
	return f.kind >= plan.Bool && f.kind <= plan.Float64 || f.kind == plan.Time
}

func encodeField(file *source.File, f field) {
	const checked = "if n = %s; n < 0 {\nreturn e.InField(pl, %d)\n}"
	if f.kind == plan.String {
		const copied = "e.IsWords(s) && e.Word(n, s, 0)|e.Word(n, s, 8)|e.Word(n, s, 16)|e.Word(n, s, 24) == 0"
		file.Line("if s := %s; %s {\nn = e.Copied(n, s)\n} else "+checked, f.value(), copied, "e.Text(n, s)", f.index)
	} else if call, mayFail := encodeCall(f); mayFail {
		file.Line(checked, call, f.index)
	} else {
		file.Line("n = %s", call)
	}
}

func encodeCall(f field) (call string, mayFail bool) {
	switch f.kind {
	case plan.Unsupported:
		return fmt.Sprintf("e.Field(n, pl, %d, p)", f.index), true
	case plan.Pointer:
		return fmt.Sprintf("e.Pointer(n, pl, %d, %s)", f.index, f.address), true
	case plan.Slice:
		return fmt.Sprintf("e.Slice(n, pl, %d, %s)", f.index, f.address), true
	case plan.Map:
		return fmt.Sprintf("e.Map(n, pl, %d, %s)", f.index, f.address), true
	case plan.Time:
		return fmt.Sprintf("e.Date(n, %s)", f.address), true
	}
	kernel, value := kernels[f.Type.Kind()], f.value()
	if kernel.takes != f.Type.Kind() {
		value = fmt.Sprintf("%s(%s)", kernel.takes, value)
	}
	return fmt.Sprintf("e.%s(n, %s)", kernel.name, value), kernel.mayFail
}

// kernel is a method of the encoder that writes a basic type.
type kernel struct {
	name    string
	takes   reflect.Kind
	mayFail bool
}

var (
	asInt      = kernel{"Int", reflect.Int32, false}
	asLong     = kernel{"Long", reflect.Int64, false}
	asUnsigned = kernel{"Unsigned", reflect.Uint64, true}

	kernels = map[reflect.Kind]kernel{
		reflect.Bool: {"Bool", reflect.Bool, false},
		reflect.Int8: asInt, reflect.Int16: asInt, reflect.Int32: asInt, reflect.Uint8: asInt, reflect.Uint16: asInt,
		reflect.Int: asLong, reflect.Int64: asLong, reflect.Uint32: asLong,
		reflect.Uint: asUnsigned, reflect.Uint64: asUnsigned, reflect.Uintptr: asUnsigned,
		reflect.Float32: {"Float", reflect.Float32, false}, reflect.Float64: {"Double", reflect.Float64, false},
	}
)
