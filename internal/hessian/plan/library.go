package plan

import (
	"fmt"
	"reflect"
	"slices"
)

// libraryClass is one of Java's own classes, for which other Go libraries have structs whose fields are not its wire form.
type libraryClass struct {
	field  string // that Java needs
	goType string
}

var libraryClasses = map[string]libraryClass{
	"java.math.BigDecimal": {"value", "java.BigDecimal"},
	"java.math.BigInteger": {"mag", "java.BigInteger"},
	"java.sql.Date":        {"value", "java.SQLDate"},
	"java.sql.Time":        {"value", "java.SQLTime"},
	"java.sql.Timestamp":   {"value", "java.SQLTimestamp"},
	"java.util.Locale":     {"value", "java.Locale"},
}

// checkLibraryClass refuses a struct that claims such a class, but would read or write zero in the place of its value.
func checkLibraryClass(pl *Plan) {
	class, ok := libraryClasses[pl.Class.Name]
	if !ok || pl.RestField != nil {
		return
	}
	pl.Advice = fmt.Sprintf(": for a %s use %s, of package hessian/java", pl.Class.Name, class.goType)
	hidesValue := slices.ContainsFunc(reflect.VisibleFields(pl.Type), func(f reflect.StructField) bool {
		return !f.IsExported() && !f.Anonymous && f.PkgPath != "time" && !isOmitted(f)
	})
	if pl.Decode == Struct && hidesValue {
		pl.Decode = Unsupported
	}
	if pl.Encode == Struct && (hidesValue || !slices.Contains(pl.Class.Fields, class.field)) {
		pl.Encode = Unsupported
	}
}

func isOmitted(f reflect.StructField) bool { return f.Name == "_" || f.Tag.Get(Format.Name) == "-" }

// HasContent reports whether any field of the struct v is not zero, but for those that are left out on purpose.
func HasContent(v reflect.Value) bool {
	for f, field := range v.Fields() {
		if !isOmitted(f) && !field.IsZero() && (!f.Anonymous || !reflect.Indirect(field).IsZero()) {
			return true
		}
	}
	return false
}
