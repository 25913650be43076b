package decode

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/proto/wire"
)

// failure says why decoding failed, and where the interpreter saw it.
type failure struct {
	cause   wire.Cause // empty for malformed input
	foreign error      // from protobuf-go
	at      int        // the start of the innermost field
	path    []string   // innermost first
}

func (d *Decoder) fail(cause wire.Cause) int {
	d.failure.cause = cause
	return failed
}

// maxPath is how many of the innermost fields an error names.
const maxPath = 32

// failedIn adds the field that starts at start to the path of a failure.
func (d *Decoder) failedIn(f *Field, start int) int {
	if d.failure.path == nil {
		d.failure.at, d.failure.path = start, []string{}
	}
	if f != nil && len(d.failure.path) <= maxPath {
		d.failure.path = append(d.failure.path, string(f.desc.Name()))
	}
	return failed
}

// explain returns the error for input that did not decode. Generated code does not
// keep track of where it is, so the interpreter decodes the input again.
func (d *Decoder) explain(b []byte, m proto.Message, options *proto.UnmarshalOptions) error {
	d.failure = failure{}
	pl := interpretedPlans.Get(m, compileInterpreted).plan
	d.decode(b, pl, reflect.New(reflect.TypeOf(m).Elem()).UnsafePointer(), options)
	f := d.failure
	d.failure = failure{}

	if len(f.path) > maxPath {
		f.path[maxPath] = "(more)"
	}
	path := append(f.path, string(pl.desc.FullName()))
	slices.Reverse(path)
	where := fmt.Sprintf("at byte %d, in %s", f.at, strings.Join(path, "."))
	if f.foreign != nil {
		return fmt.Errorf("%w %s", f.foreign, where)
	}
	if f.cause == "" {
		f.cause = wire.Malformed
	}
	return &wire.Error{Cause: f.cause, Where: where}
}
