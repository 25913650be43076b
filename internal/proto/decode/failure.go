package decode

import (
	"fmt"
	"reflect"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/kernel/errpath"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/wire"
)

// failure says why decoding failed, and where the interpreter saw it.
type failure struct {
	cause   wire.Cause // empty for malformed input
	foreign error      // from protobuf-go
	at      int        // the start of the innermost field
	located bool       // at has been set
	path    errpath.Path
}

func (d *Decoder) fail(cause wire.Cause) int {
	d.failure.cause = cause
	return failed
}

// failedIn adds the field that starts at start, in a message that ends at end, to the path of a failure.
func (d *Decoder) failedIn(f *Field, start, end int) int {
	if !d.failure.located {
		d.failure.at, d.failure.located = start, true
		if d.failure.cause != wire.TooDeep && d.failure.foreign == nil {
			d.findCulprit(mem.Bytes(d.base, start, end-start))
		}
	}
	if f != nil {
		d.failure.path.Prepend(".%s", f.desc.Name())
	}
	return failed
}

// findCulprit moves the position of a failure from the start of rest to the
// element of a run that is at fault. One that overruns its message is malformed,
// whatever lies beyond.
func (d *Decoder) findCulprit(rest []byte) {
	first, _, _ := protowire.ConsumeTag(rest)
	for at := 0; at < len(rest); {
		number, _, tagSize := protowire.ConsumeTag(rest[at:])
		_, _, size := protowire.ConsumeField(rest[at:])
		if number != first {
			return
		}
		if size < 0 {
			d.failure.at, d.failure.cause = d.failure.at+at, ""
			return
		}
		if text, _ := protowire.ConsumeBytes(rest[at+tagSize:]); d.failure.cause == wire.BadText && !utf8.Valid(text) {
			d.failure.at += at
			return
		}
		at += size
	}
}

// explain returns the error for input that did not decode. Generated code does not
// keep track of where it is, so the interpreter decodes the input again.
func (d *Decoder) explain(b []byte, m proto.Message, options *proto.UnmarshalOptions) error {
	d.failure = failure{}
	pl := interpretedPlans.Get(m, compileInterpreted).plan
	d.decode(b, 0, pl, reflect.New(reflect.TypeOf(m).Elem()).UnsafePointer(), options)
	f := d.failure
	d.failure = failure{}

	where := fmt.Sprintf("at byte %d, in %s%s", f.at, pl.desc.FullName(), f.path.String())
	if f.foreign != nil {
		return fmt.Errorf("%w %s", f.foreign, where)
	}
	if f.cause == "" {
		f.cause = wire.Malformed
	}
	return &wire.Error{Cause: f.cause, Where: where}
}
