// Package fault is ProtoJSON's error, which gathers its path as a failure unwinds.
package fault

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/kernel/errpath"
)

// TooDeep is what is wrong past the limit of nesting.
const TooDeep = "exceeded max recursion depth"

// Error says what is wrong, and where.
type Error struct {
	// Where is the line and column, if there is an input.
	Where string
	Cause string
	path  errpath.Path
	root  protoreflect.FullName
}

// Position returns the line and column of the byte at i, as protobuf-go counts and spells them.
func Position(input []byte, i int) string {
	before := input[:i]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("(line %d:%d): ", bytes.Count(before, []byte{'\n'})+1, utf8.RuneCount(line)+1)
}

// CauseOf returns the text of an error without protobuf-go's prefix, whose space varies on purpose.
func CauseOf(err error) string { return strings.TrimSpace(strings.TrimPrefix(err.Error(), "proto:")) }

// InField notes that the fault lies within a field.
func (e *Error) InField(fd protoreflect.FieldDescriptor) { e.path.Prepend(".%s", fd.TextName()) }

// InList notes that it lies within an element.
func (e *Error) InList(index int) { e.path.Prepend("[%d]", index) }

// InMap notes that it lies within an entry, whose key is given as JSON.
func (e *Error) InMap(key []byte) { e.path.Prepend("[%s]", Excerpt(key)) }

// In completes the error with the message of the call.
func (e *Error) In(m proto.Message) error {
	e.root = proto.MessageName(m)
	return e
}

// Excerpt returns text, or the start of it if it is long.
func Excerpt(text []byte) string {
	const most = 200
	excerpt := strings.ToValidUTF8(string(text[:min(len(text), most)]), "\uFFFD")
	if len(text) > most {
		excerpt += "..."
	}
	return excerpt
}

func (e *Error) Error() string {
	return "proto: " + e.Where + e.Cause + ", in " + string(e.root) + e.path.String()
}

// Unwrap returns the error that all of protobuf-go's errors wrap.
func (e *Error) Unwrap() error { return proto.Error }
