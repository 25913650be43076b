package encode

import (
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
	"github.com/taut/taut/internal/number"
	"github.com/taut/taut/internal/rfc3339"
)

var (
	timeType          = reflect.TypeFor[time.Time]()
	marshalerType     = reflect.TypeFor[json.Marshaler]()
	textMarshalerType = reflect.TypeFor[encoding.TextMarshaler]()
	textAppenderType  = reflect.TypeFor[encoding.TextAppender]()
)

// compileMethods reports whether the type of pl encodes itself. A pointer never
// does: its target, which is addressable, has the same methods.
func compileMethods(pl *plan) bool {
	t, receiver := pl.typ, pl.typ
	switch {
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Interface && dialect.DynamicMethods:
		return false
	case pl.addressable && t.Kind() != reflect.Interface:
		receiver = reflect.PointerTo(t)
	}
	switch {
	case t == timeType:
		pl.encode = encodeTime
	case dialect.HasV2Marshaler(receiver):
	case receiver.Implements(marshalerType):
		pl.encode = encodeMarshaler
	case hasText(receiver):
		pl.encode, pl.appends = encodeText, dialect.AppendText && receiver.Implements(textAppenderType)
	default:
		return false
	}
	pl.blame()
	pl.isInterface = t.Kind() == reflect.Interface
	return true
}

func hasText(t reflect.Type) bool {
	return t.Implements(textMarshalerType) || dialect.AppendText && t.Implements(textAppenderType)
}

// receiver returns what has the methods of the value at p: its address, or the
// content of an interface.
func (pl *plan) receiver(p mem.Pointer) any {
	if pl.isInterface {
		return pl.ref.Value(p).Interface()
	}
	return pl.ref.Pointer(p)
}

func encodeTime(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	end := rfc3339.Put(e.Base, n+1, (*time.Time)(p))
	if end == 0 {
		if dialect.TimeIsBuiltIn {
			return encodeForeign(e, pl, p, n)
		}
		return encodeMarshaler(e, pl, p, n)
	}
	mem.Store8(e.Base, n, '"')
	mem.Store8(e.Base, end, '"')
	return end + 1
}

func encodeMarshaler(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	m, ok := pl.receiver(p).(json.Marshaler)
	if !ok {
		return e.Null(n)
	}
	if e.skips(pl) {
		return e.Write(n, Hole)
	}
	out, err := m.MarshalJSON()
	if err == nil {
		if end := e.compact(n, out); end >= 0 {
			return end
		}
	}
	return e.methodFailed(pl, failedJSON{out, err})
}

// plainScalar writes out if it is a short number, or a string in which nothing needs
// escaping, as it most often is. Otherwise it returns 0.
func (e *Encoder) plainScalar(n int, out []byte) int {
	switch size := len(out); {
	case size >= 2 && size <= maxPiece && out[0] == '"' && out[size-1] == '"':
		if end, rest := e.escape(n+1, mem.StringOf(out[1:size-1]), e.style.ascii); rest == "" && end == n+size-1 {
			mem.Store8(e.Base, n, '"')
			mem.Store8(e.Base, end, '"')
			return end + 1
		}
	case size <= number.Padding:
		end := n + copy(e.Bytes[n:], out)
		if mem.Store8(e.Base, end, ','); number.Skip(e.Base, n) == end && size > 0 || string(out) == "null" {
			return end
		}
	}
	return 0
}

// compact checks and writes what MarshalJSON returned.
func (e *Encoder) compact(n int, out []byte) int {
	if end := e.plainScalar(n, out); end > 0 {
		return end
	}
	depth := 0
	if dialect.OutputDepthLimited {
		depth = scan.MaxDepth / 2
	}
	compact, ok := e.text.Compact(out, depth)
	if !ok && dialect.OutputDepthLimited {
		e.doubtful = true
		compact, ok = e.text.Compact(out, 0)
	}
	if ok {
		n = e.raw(n, mem.StringOf(compact))
	} else {
		n = failed
	}
	e.text.Release()
	return n
}

func encodeText(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	receiver := pl.receiver(p)
	if receiver == nil {
		return e.Null(n)
	}
	if e.skips(pl) {
		return e.Write(n, Hole)
	}
	text, failure := e.marshalText(pl, receiver)
	if failure != nil {
		return e.methodFailed(pl, failure)
	}
	return e.Quote(mem.StringOf(text), n)
}

// marshalText calls the text method of receiver, which stands for a value of pl.
// The text is valid until the next call. If that fails, it returns a value that fails in the same way.
func (e *Encoder) marshalText(pl *plan, receiver any) (text []byte, failure error) {
	var err error
	if pl.appends {
		if text, err = receiver.(encoding.TextAppender).AppendText(e.appended[:0]); err != nil {
			return nil, failedAppend{err}
		}
	} else if text, err = receiver.(encoding.TextMarshaler).MarshalText(); err != nil {
		return nil, failedText{err}
	}
	return text, nil
}

// These repeat the failure of a user's method, for encoding/json to word it.
type (
	failedJSON struct {
		out []byte
		err error
	}
	failedText   struct{ error }
	failedAppend struct{ error }
)

func (f failedJSON) MarshalJSON() ([]byte, error)        { return f.out, f.err }
func (f failedText) MarshalText() ([]byte, error)        { return nil, f.error }
func (f failedAppend) AppendText([]byte) ([]byte, error) { return nil, f.error }

// methodFailed ends encoding with the error that failure causes, blamed on the type of pl.
func (e *Encoder) methodFailed(pl *plan, failure any) int {
	dialect.HandOver()
	_, err := json.Marshal(failure)
	if wrapper, ok := errors.AsType[*json.MarshalerError](err); ok {
		wrapper.Type = pl.blamed
	}
	return e.fail(err)
}
