package hessian

import (
	"reflect"

	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/encode"
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/hessian/wire"
)

// Marshal returns the encoding of v.
func Marshal(v any) ([]byte, error) { return encode.Marshal(v) }

// Append appends the encoding of v to dst, and allocates only if dst is too small.
// After an error it returns dst as it was.
func Append(dst []byte, v any) ([]byte, error) { return encode.Append(dst, v) }

// Unmarshal replaces what v points to with the one value in data. After an error
// that is zero.
func Unmarshal(data []byte, v any) error { return decode.Unmarshal(data, v) }

// Register names the Java class of T, and makes that class decode to T in an
// interface: to *T if T is a struct. T may also be an enum, a declared slice or map
// type, or a pointer to any of these. If several classes name one T, the last is written.
//
// Register is safe at any time, but is meant for init, since it makes all plans
// be built again. It panics if javaClass is empty or T cannot have a class.
func Register[T any](javaClass string) { plan.Register(reflect.TypeFor[T](), javaClass) }

// Marshaler is a type that supplies its own encoding.
type Marshaler interface {
	// MarshalHessian returns the value to write in the place of its receiver.
	MarshalHessian() (any, error)
}

// Unmarshaler is a type that supplies its own decoding.
type Unmarshaler interface {
	// UnmarshalHessian is called for any value but null. decode reads that value into
	// what v points to, and may be called again to try another type.
	UnmarshalHessian(decode func(v any) error) error
}

// Object is an object of any class. Any struct can use its two tag options: class,
// on a string, holds the name of the class, and rest, on a map[string]any, the fields
// that the struct does not declare.
type Object struct {
	Class  string         `hessian:",class"`
	Fields map[string]any `hessian:",rest"`
}

func init() { plan.SetObject(reflect.TypeFor[*Object]()) }

// Error says where encoding or decoding failed. Its fields are Offset, the position
// in the input or -1; Path, such as items[3].name; and Err, the cause that Unwrap returns.
type Error = wire.Error
