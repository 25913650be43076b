package dialect

import "reflect"

// IsJSONTextError reports whether err is an error of encoding/json/jsontext: one of syntax
// or of I/O. The type of the latter is not exported.
func IsJSONTextError(err error) bool {
	t := reflect.TypeOf(err)
	return t.Kind() == reflect.Pointer && t.Elem().PkgPath() == "encoding/json/jsontext"
}
