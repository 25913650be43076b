// Package fault is ProtoJSON's error, which gathers its path as a failure unwinds.
package fault

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// TooDeep is what is wrong past the limit of nesting.
const TooDeep = "exceeded max recursion depth"

// Error says what is wrong, and where.
type Error struct {
	// Where is the line and column, if there is an input.
	Where string
	Cause string
	steps []string // innermost first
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

// maxSteps is how many of the innermost steps an error names.
const maxSteps = 32

func (e *Error) step(format string, what any) {
	if len(e.steps) < maxSteps {
		e.steps = append(e.steps, fmt.Sprintf(format, what))
	} else {
		e.steps = append(e.steps[:maxSteps], ".(more)")
	}
}

// InField notes that the fault lies within a field.
func (e *Error) InField(fd protoreflect.FieldDescriptor) { e.step(".%s", fd.TextName()) }

// InList notes that it lies within an element.
func (e *Error) InList(index int) { e.step("[%d]", index) }

// InMap notes that it lies within an entry, whose key is given as JSON.
func (e *Error) InMap(key []byte) { e.step("[%s]", Excerpt(key)) }

// In completes the error with the message of the call.
func (e *Error) In(m proto.Message) error {
	e.root = proto.MessageName(m)
	slices.Reverse(e.steps)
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
	return "proto: " + e.Where + e.Cause + ", in " + string(e.root) + strings.Join(e.steps, "")
}

// Unwrap returns the error that all of protobuf-go's errors wrap.
func (e *Error) Unwrap() error { return proto.Error }
