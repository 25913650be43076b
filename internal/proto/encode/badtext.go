package encode

import (
	"unicode/utf8"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/proto/layout"
)

// pathOfBadText returns the path, such as ".a.b", of a field in m that is not UTF-8
// and must be; or nothing. It names no key or index, which are users' data.
func pathOfBadText(m protoreflect.Message) (path string) {
	var check func(fd protoreflect.FieldDescriptor, v protoreflect.Value) bool
	check = func(fd protoreflect.FieldDescriptor, v protoreflect.Value) (ok bool) {
		switch v := v.Interface().(type) {
		case string:
			return !layout.NeedsUTF8(fd) || utf8.ValidString(v)
		case protoreflect.Message:
			path = pathOfBadText(v)
			return path == ""
		case protoreflect.List:
			for i := range v.Len() {
				if !check(fd, v.Get(i)) {
					return false
				}
			}
		case protoreflect.Map:
			ok = true
			v.Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
				ok = check(fd.MapKey(), key.Value()) && check(fd.MapValue(), value)
				return ok
			})
			return ok
		}
		return true
	}
	m.Range(func(fd protoreflect.FieldDescriptor, v protoreflect.Value) bool {
		if check(fd, v) {
			return true
		}
		path = "." + string(fd.Name()) + path
		return false
	})
	return path
}
