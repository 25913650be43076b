package jsondoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/textfile"
	"github.com/taut/taut/internal/hessian/wire"
)

// Error is a fault at one place in a text.
type Error struct {
	doc    *document
	offset int
	cause  error
}

func (e *Error) Error() string { return textfile.At(e.doc.text, e.offset, e.cause).Error() }

// ByPath returns the error with a path such as items[3].name in place of its line
// and column, for a text that was parsed whole but that the user has never seen.
func (e *Error) ByPath() error {
	failure := wire.Failure{Cause: e.cause, Offset: -1}
	for k, n := range slices.Backward(e.doc.nodes) {
		v := Value{e.doc, int32(k)}
		if int(n.start) >= e.offset || int(n.end) <= e.offset {
			continue
		}
		var key Value
		for i, part := range v.Items() {
			if i%2 == 0 {
				key = part
			}
			if _, end := part.Span(); end <= e.offset {
				continue
			}
			if v.Kind() == Array {
				failure.InItem(i)
			} else {
				failure.InField(key.Text())
			}
			break
		}
	}
	return failure.Err()
}

// Errorf returns an error at the start of v.
func (v Value) Errorf(format string, args ...any) error {
	start, _ := v.Span()
	return v.ErrorAt(start, fmt.Errorf(format, args...))
}

// ErrorAt returns an error at an offset in the text that v is part of.
func (v Value) ErrorAt(offset int, cause error) error { return &Error{v.doc, offset, cause} }

// Expect returns an error unless v is of one of the kinds.
func (v Value) Expect(kind Kind, or ...Kind) error {
	if v.Kind() == kind || slices.Contains(or, v.Kind()) {
		return nil
	}
	var wanted strings.Builder
	wanted.WriteString(kind.String())
	for _, other := range or {
		wanted.WriteString(" or " + other.String())
	}
	return v.Errorf("found %v where %s must be", v.Kind(), wanted.String())
}

// Int returns an integer from least to most.
func (v Value) Int(least, most int64) (int64, error) {
	n, err := strconv.ParseInt(string(v.Raw()), 10, 64)
	if err != nil || n < least || n > most {
		return 0, v.Errorf("%.40s is not an integer from %d to %d", v.Raw(), least, most)
	}
	return n, nil
}

// Float returns the nearest float of that many bits to a number.
func (v Value) Float(bits int) (float64, error) {
	f, err := strconv.ParseFloat(string(v.Raw()), bits)
	if err != nil {
		return 0, v.Errorf("%.40s is not a number that a float of %d bits can hold", v.Raw(), bits)
	}
	return f, nil
}
