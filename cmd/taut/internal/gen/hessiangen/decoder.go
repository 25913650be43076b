package hessiangen

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/hessian/plan"
)

// writeDecoder writes a decode.Func, and returns its name. Each run of fields
// enters the switch at its first, and falls through to its last.
func writeDecoder(file *source.File, s *source.Struct, fields []field) string {
	name := "tautDecodeHessian_" + s.Name
	file.Line("\nfunc %s(d *%s, r *%s, p %s, i int) int {", name, file.Support("Decoder"), file.Support("Run"), file.Support("Pointer"))
	declareValue(file, s, slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !isDecodedInline(f) }))
	file.Line("for ; r != nil; r = r.Next {\nswitch r.First {")
	for i, f := range fields {
		file.Line("case %d: // %s", i, f.Name)
		decodeField(file, f)
		if i < len(fields)-1 {
			file.Line("if r.Last == %d {\ncontinue\n}\nfallthrough", i)
		}
	}
	file.Line("default:")
	decodeField(file, field{index: -1})
	file.Line("}\n}\nreturn i\n}")
	return name
}

func isDecodedInline(f field) bool {
	return f.kind != plan.Unsupported && f.kind != plan.Float32 && (f.kind != plan.Pointer || kindOf(f.Type.Elem()) == plan.Struct)
}

// decodeField writes a chain of the field's fast paths, which ends with the plan.
func decodeField(file *source.File, f field) {
	chain := ""
	quick := func(test, format string, args ...any) {
		chain += fmt.Sprintf("if %s {\n%s\n} else ", test, fmt.Sprintf(format, args...))
	}
	checked := func(format string, args ...any) string {
		return fmt.Sprintf("if i = %s; i < 0 {\nreturn d.InField(r, %d)\n}", fmt.Sprintf(format, args...), f.index)
	}
	has := func(kind string) string { return "d.Has(i, " + file.Support(kind) + ")" }
	switch {
	case !isDecodedInline(f):
	case f.kind == plan.Bool:
		quick(has("Bool"), "%s, i = d.Bool(i)", f.value())
	case f.kind == plan.Float64:
		quick(has("Double"), "x, end := d.Number(i)\n%s, i = d.Double(i, x), end", f.value())
	case f.kind == plan.Time:
		quick(has("Date"), "i = d.Date(%s, i)", f.address)
	case f.kind == plan.String:
		quick("d.HasShortText(i) && d.IsASCII(i)", "%s, i = d.Cut(i)", f.value())
		quick(has("String"), "%s", checked("d.Text((*string)(%s), i)", f.address))
	case f.kind == plan.Pointer:
		quick("d.HasObject(i)", "%s", checked("d.Object(r, %d, %s, i)", f.index, f.address))
	case f.kind == plan.Slice:
		quick(has("List"), "%s", checked("d.List(r, %d, %s, i)", f.index, f.address))
	case f.kind == plan.Map:
		quick(has("Map"), "%s", checked("d.Map(r, %d, %s, i)", f.index, f.address))
	case f.Type.Kind() == reflect.Int64:
		quick("d.HasInteger(i)", "%s, i = d.Number(i)", f.value())
	default:
		fits := fmt.Sprintf("d.HasInteger(i) && %s[%s](d.Number(i))", file.Support("Fits"), f.Type.Kind())
		quick(fits, "x, end := d.Number(i)\n%s, i = %s(x), end", f.value(), f.Type.Kind())
	}
	file.Line("%s%s", chain, checked("d.Field(r, %d, p, i)", f.index))
}
