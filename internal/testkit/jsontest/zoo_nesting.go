package jsontest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"time"
)

// A Codec is what a method calls to encode or decode its own contents.
type Codec struct {
	Marshal   func(any) ([]byte, error)
	Unmarshal func([]byte, any) error
}

// Reference is encoding/json.
var Reference = Codec{json.Marshal, json.Unmarshal}

// Subject is what nesting methods call on the first side of [Compare], as they
// would in a program whose imports were swapped. A test package sets it once.
var Subject = Reference

// inner is the codec of the side that is running.
var inner = Reference

// The methods of these types call the codec again, or fail in many ways.
type (
	// aliased codes itself as a type without its methods.
	aliased struct {
		N     int
		Kids  []aliased `json:"kids,omitempty"`
		Next  *aliased  `json:"next,omitempty"`
		Odd   *fickle   `json:",omitempty"`
		At    time.Time `json:",omitzero"`
		calls int
	}
	// union tries each of its forms in turn.
	union struct {
		Text  string
		Parts []union
		Base  *Base
	}
	// fickle fails with an error that depends on its value or its input.
	fickle     struct{ N int }
	fickleText int
)

func (v aliased) MarshalJSON() ([]byte, error) {
	type plain aliased
	Called("aliased.MarshalJSON", v.N)
	return inner.Marshal(plain(v))
}

func (v *aliased) UnmarshalJSON(b []byte) error {
	type plain aliased
	v.calls++
	Called("aliased.UnmarshalJSON", string(b))
	err := inner.Unmarshal(b, (*plain)(v))
	Called("aliased.UnmarshalJSON is left with", string(b))
	return err
}

func (v *union) MarshalJSON() ([]byte, error) {
	Called("union.MarshalJSON", v.Text)
	if v.Parts != nil {
		return inner.Marshal(v.Parts)
	}
	return inner.Marshal(v.Text)
}

func (v *union) UnmarshalJSON(b []byte) (err error) {
	for _, form := range []any{&v.Text, &v.Parts, &v.Base} {
		err = inner.Unmarshal(b, form)
		Called("union.UnmarshalJSON", string(b), DumpError(err))
		if err == nil {
			break
		}
	}
	return err
}

// failures make the errors that a codec might mistake for its own. Each makes a
// new one, since encoding/json writes to some.
var failures = append([]func() error{
	func() error { return ErrMethod },
	func() error { return io.EOF },
	func() error { return io.ErrUnexpectedEOF },
	func() error { return errors.ErrUnsupported },
	func() error { return fmt.Errorf("wrapped: %w", errors.ErrUnsupported) },
	func() error { return &json.UnmarshalTypeError{Value: "thing", Type: anyType} },
	func() error { return inner.Unmarshal([]byte(`{"A":"x"}`), new(Left)) },
	func() error { return fmt.Errorf("wrapped: %w", inner.Unmarshal([]byte(`[[true]]`), new([][]int))) },
	func() error { return inner.Unmarshal([]byte(`[1,x]`), new(any)) },
	func() error { return inner.Unmarshal([]byte(`1`), nil) },
	func() error { _, err := inner.Marshal(math.NaN()); return err },
	func() error { _, err := inner.Marshal(failing{1}); return err },
}, v2Failures...)

// failure returns an error for every second n.
func failure(method string, n int) error {
	Called(method, n)
	if n%2 == 0 {
		return nil
	}
	return failures[uint(n)/2%uint(len(failures))]()
}

func checksum(b []byte) (sum int) {
	for _, c := range b {
		sum = (sum*31 + int(c)) % 9973
	}
	return sum
}

func (v fickle) MarshalJSON() ([]byte, error) {
	return []byte("{}"), failure("fickle.MarshalJSON", v.N)
}

func (v *fickle) UnmarshalJSON(b []byte) error {
	v.N++
	return failure("fickle.UnmarshalJSON", checksum(b))
}

func (v fickleText) MarshalText() ([]byte, error) {
	return fmt.Append(nil, int(v)), failure("fickleText.MarshalText", int(v))
}

func (v *fickleText) UnmarshalText(b []byte) error {
	*v += fickleText(checksum(b))
	return failure("fickleText.UnmarshalText", checksum(b))
}

var (
	trickyTypes = slices.Concat(typesOf(aliased{}, union{}, fickle{}, fickleText(0)), v2Types)

	// documentShapes says what the unmarshal methods of a type expect.
	documentShapes = map[reflect.Type][]reflect.Type{
		reflect.TypeFor[aliased](): typesOf(aliased{}),
		reflect.TypeFor[union]():   typesOf("", []union{}, Base{}),
	}
)

// TrickyTypes returns the types whose methods nest, fail in many
// ways, or are those of encoding/json/v2.
func TrickyTypes() []reflect.Type { return slices.Concat(trickyTypes, trespassers) }
