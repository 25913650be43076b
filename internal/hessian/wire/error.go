package wire

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/kernel/errpath"
)

// Error says where encoding or decoding failed, and why.
type Error struct {
	// Offset is the position in the input. It is -1 when encoding.
	Offset int64
	// Path leads from the top to the value, as in items[3].name. It is empty for the top.
	Path string
	// Err is the cause.
	Err error
}

func (e *Error) Error() string {
	text := "hessian: " + e.Err.Error()
	if e.Offset >= 0 {
		text += " at byte " + strconv.FormatInt(e.Offset, 10)
	}
	if e.Path != "" {
		text += ", in " + e.Path
	}
	return text
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// ErrTooDeep is the cause for nesting past MaxDepth.
var ErrTooDeep = fmt.Errorf("values nest more than %d deep", MaxDepth)

// Failed is the index that an encoder's or decoder's method returns once it has noted a [Failure].
const Failed = -1

// Failure gathers an Error while the calls that led to it return.
type Failure struct {
	Cause  error
	Offset int64
	path   errpath.Path
}

// InField adds a field to the path. Like the other methods that do so, it returns Failed.
func (f *Failure) InField(name string) int { return f.in(".%.100s", name) }

// InItem adds an item of a list to the path.
func (f *Failure) InItem(index int) int { return f.in("[%d]", index) }

// InEntry adds the entry of a map that has the given key to the path.
func (f *Failure) InEntry(key any) int {
	switch key.(type) {
	case string:
		return f.in("[%.100q]", key)
	case bool, int, int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64, float32, float64:
		return f.in("[%v]", key)
	}
	return f.in("[%T]", key) // other keys can be cyclic
}

// InKey adds the key of a map to the path.
func (f *Failure) InKey() int { return f.in("[%s]", "(key)") }

func (f *Failure) in(format string, step any) int {
	f.path.Prepend(format, step)
	return Failed
}

// Err returns the error so far.
func (f *Failure) Err() *Error {
	return &Error{f.Offset, strings.TrimPrefix(f.path.String(), "."), f.Cause}
}
