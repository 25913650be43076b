package plan

import "google.golang.org/protobuf/reflect/protoreflect"

// AppendCamel appends a FieldMask's path as JSON spells it. ok is false unless that can be read back.
func AppendCamel(dst []byte, path string) (_ []byte, ok bool) {
	for i := 0; i < len(path); i++ {
		c := path[i]
		if c == '_' && i+1 < len(path) && path[i+1]-'a' < 26 {
			i++
			c = path[i] - 'a' + 'A'
		} else if c == '_' || c-'A' < 26 {
			return dst, false
		}
		dst = append(dst, c)
	}
	return dst, protoreflect.FullName(path).IsValid()
}

// Snake is the inverse of [AppendCamel].
func Snake(camel string) (path string, ok bool) {
	snake := make([]byte, 0, 64)
	for _, c := range []byte(camel) {
		switch {
		case c == '_':
			return "", false
		case c-'A' < 26:
			snake = append(snake, '_', c-'A'+'a')
		default:
			snake = append(snake, c)
		}
	}
	path = string(snake)
	return path, protoreflect.FullName(path).IsValid()
}
