package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/mem"
)

// encodeForeign has encoding/json encode a value: one that JSON does not support,
// or one that only encoding/json has rules for.
func encodeForeign(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	v := pl.ref.Value(p)
	if pl.addressable {
		v = v.Addr()
	}
	return e.handOver(v, n)
}

func (e *Encoder) handOver(v reflect.Value, n int) int {
	if kind := reflect.Indirect(v).Kind(); e.SkipMethods && (e.doubtful || dialect.HasV2Marshaler(v.Type()) && isUsers(v.Type()) ||
		dialect.DynamicMethods && (kind == reflect.Struct || kind == reflect.Map || kind == reflect.Interface)) {
		return e.Write(n, Hole)
	}
	dialect.HandOver()
	var out bytes.Buffer
	reference := json.NewEncoder(&out)
	reference.SetEscapeHTML(e.style.html)
	if err := reference.Encode(v.Interface()); err != nil {
		e.doubtful = e.doubtful || dialect.ErrorsGivePosition && givesPosition(err)
		return e.fail(err)
	}
	end := e.Write(n, mem.StringOf(out.Bytes()[:out.Len()-len("\n")]))
	e.verbatim = append(e.verbatim, span{n, end})
	return end
}

// tooDeep leaves a value that may be part of a cycle to encoding/json.
func (e *Encoder) tooDeep(pl *plan, p mem.Pointer, n int) int {
	e.doubtful = true
	return encodeForeign(e, pl, p, n)
}

// judge has encoding/json start again from the root if a doubtful call has failed,
// or has nested its output too deeply.
func (e *Encoder) judge(root any, n int) int {
	if n >= 0 && dialect.OutputDepthLimited {
		if e.text.Load(e.Bytes[:n]); !e.text.Valid() {
			n = failed
		}
		e.text.Release()
	}
	if n < 0 {
		e.err, e.depth = nil, 0
		n = e.handOver(reflect.ValueOf(root), 0)
	}
	e.doubtful = false
	return n
}

// givesPosition reports whether err may say where in the output it arose.
func givesPosition(err error) bool {
	if unsupported, ok := errors.AsType[*json.UnsupportedValueError](err); ok {
		return !unsupported.Value.IsValid()
	}
	_, ok := errors.AsType[*json.SyntaxError](err)
	return ok
}
