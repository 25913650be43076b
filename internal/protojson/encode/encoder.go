// Package encode turns generated messages into ProtoJSON, with the results of
// protobuf-go's protojson but none of its random spaces.
//
// The length of the output is passed along and returned, so that it stays in a
// register. Every member and element starts with a comma, and the first of those is
// then overwritten with the bracket.
package encode

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"sync"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/json/output"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// failed is the length that ends encoding; encoder.err says why.
const failed = -1

// encoder is the pooled state of one call.
type encoder struct {
	output.Buffer
	call

	sorter   layout.MapSorter
	indenter scan.Indenter
}

// call is the part of an encoder that no other call may see.
type call struct {
	options  protojson.MarshalOptions
	spelling int  // the index into a field's texts
	fills    bool // some fields are written though they are not set
	levels   int  // of messages, that may still be entered
	budget   plan.AnyBudget
	outer    []byte // the content of the Any that is being written, if any
	// incomplete is set if a required field may be missing.
	incomplete bool
	err        *fault.Error
}

var pool = sync.Pool{New: func() any {
	e := new(encoder)
	e.Shrink()
	return e
}}

// Marshal is protojson.MarshalOptions.Marshal.
func Marshal(m proto.Message, options *protojson.MarshalOptions) (own []byte, err error) {
	e := pool.Get().(*encoder) // which is not put back if a Resolver panics
	out, err := e.encode(m, options)
	if out != nil {
		exact := make([]byte, len(out))
		copy(exact, out) // next to make, this spares zeroing
		own = exact
	}
	e.release()
	return own, err
}

// Append is protojson.MarshalOptions.MarshalAppend.
func Append(dst []byte, m proto.Message, options *protojson.MarshalOptions) ([]byte, error) {
	e := pool.Get().(*encoder)
	out, err := e.encode(m, options)
	if out != nil {
		out = append(dst, out...)
	}
	e.release()
	return out, err
}

// encode returns output that belongs to e. A missing required field gives both that and an error.
func (e *encoder) encode(m proto.Message, options *protojson.MarshalOptions) ([]byte, error) {
	if options.Indent != "" && strings.Trim(options.Indent, " \t") != "" {
		return Reference(m, *options) // which words the error
	}
	if m == nil {
		return e.Bytes[:e.Write(0, "{}")], nil
	}
	e.start(options)
	var n int
	if pl, p := plan.Of(m); pl.Form == plan.Foreign {
		n = e.handOver(m, 0)
	} else {
		n = e.message(pl, p, 0)
	}
	if n < 0 {
		return nil, e.err.In(m)
	}
	e.Needed(n)
	out := e.Bytes[:n]
	if options.Multiline || options.Indent != "" {
		// protobuf-go indents at any depth.
		out, _ = e.indenter.Indent(out, scan.Layout{Indent: cmp.Or(options.Indent, "  "), MaxDepth: math.MaxInt})
	}
	if e.incomplete && !options.AllowPartial {
		return out, proto.CheckInitialized(m)
	}
	return out, nil
}

func (e *encoder) start(options *protojson.MarshalOptions) {
	e.options, e.levels, e.budget = *options, math.MaxInt, plan.FreeAnyBytes
	e.fills = options.EmitUnpopulated || options.EmitDefaultValues
	if options.UseProtoNames {
		e.spelling = 1
	}
	if options.Resolver == nil {
		e.options.Resolver = protoregistry.GlobalTypes
	}
}

func (e *encoder) release() {
	e.Shrink()
	e.indenter.Release()
	e.sorter.Trim()
	e.call = call{}
	pool.Put(e)
}

func (e *encoder) fail(format string, args ...any) int {
	e.err = &fault.Error{Cause: fmt.Sprintf(format, args...)}
	return failed
}

// put appends text that is ready made, and leaves room for a value of bounded size.
func (e *encoder) put(n int, text *plan.Text) int {
	if len(text.Whole) > len(text.Head) || n > e.Limit {
		return e.Write(n, text.Whole)
	}
	mem.Copy32(mem.Add(e.Base, n), mem.Pointer(&text.Head))
	return n + len(text.Whole)
}
