package encode

import (
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/number"
	"github.com/taut/taut/internal/kernel/rfc3339"
)

var (
	anyType           = reflect.TypeFor[any]()
	float64Type       = reflect.TypeFor[float64]()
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
	case hasMarshalJSONTo(receiver):
		pl.encode, pl.weight = encodeStreamed, weight{mirrored: 1}
	case receiver.Implements(marshalerType):
		pl.encode, pl.adopts = encodeMarshaler, isUsers(t)
	case hasText(receiver):
		pl.encode, pl.method = encodeText, marshalText
		if dialect.AppendText && receiver.Implements(textAppenderType) {
			pl.method = appendText
		}
	default:
		return false
	}
	pl.blame()
	pl.isInterface = t.Kind() == reflect.Interface
	return true
}

func hasMarshaler(t reflect.Type) bool {
	return t.Implements(marshalerType) || hasMarshalJSONTo(t) || hasText(t)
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
			return e.rareTime((*time.Time)(p), n)
		}
		return encodeMarshaler(e, pl, p, n)
	}
	mem.Store8(e.Base, n, '"')
	mem.Store8(e.Base, end, '"')
	return end + 1
}

// rareTime writes, or fails on, a time that the fast path has declined.
func (e *Encoder) rareTime(t *time.Time, n int) int {
	text, err := t.AppendText(e.appended[:0])
	if err != nil && e.isStrict() {
		return e.refuse(n, *t, nil)
	} else if err != nil {
		return e.timeFailed(err)
	}
	return e.Quote(mem.StringOf(text), n)
}

// timeFailed ends encoding with an error of Time.AppendText, in the words of Go 1.27.
func (e *Encoder) timeFailed(err error) int {
	_, reason, _ := strings.Cut(err.Error(), ": ")
	return e.methodFailed(reflect.TypeFor[*time.Time](), marshalJSON, errors.New(reason))
}

func encodeMarshaler(e *Encoder, pl *plan, p mem.Pointer, n int) int {
	m, ok := pl.receiver(p).(json.Marshaler)
	if !ok {
		return e.Null(n)
	}
	if e.skips(pl) {
		return e.Write(n, Hole)
	}
	if e.isStrict() && pl.adopts && !e.mayCall(n) {
		return failed
	}
	out, err := m.MarshalJSON()
	if err != nil && e.isStrict() {
		return e.refuse(n, repeatedJSON{err: err}, pl.typ)
	} else if err != nil {
		return e.methodFailed(pl.blamed, marshalJSON, err)
	}
	if end := e.plainScalar(n, out); end > 0 {
		return end
	} else if e.isStrict() {
		return e.rawStrictly(pl, out, n)
	}
	return e.compact(pl, out, n)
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

// compact checks and writes what the MarshalJSON of pl has returned.
func (e *Encoder) compact(pl *plan, out []byte, n int) int {
	depth := 0
	if dialect.OutputDepthLimited {
		// Any guess that is too high will do, as long as the value fits.
		if depth = scan.MaxDepth / 2; e.depth >= maxDepth {
			depth = e.nesting(n)
		}
	}
	if pl.adopts && len(out) > len("{}") {
		if end := e.adopt(n, out, depth); end > 0 {
			return end
		}
	}
	compact, ok := e.text.Compact(out, depth)
	if !ok && dialect.OutputDepthLimited {
		compact, ok = e.text.Compact(out, e.nesting(n))
	}
	if ok {
		n = e.raw(n, mem.StringOf(compact))
	} else {
		n = e.invalidOutput(pl, out, n)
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
	if e.isStrict() && !e.mayCall(n) {
		return failed
	}
	text, err := e.callText(pl.method, receiver)
	switch {
	case e.isStrict() && err != nil:
		return e.refuse(n, pl.method.standIn(nil, err), pl.typ)
	case e.isStrict():
		return e.textStrictly(pl, text, n)
	case err != nil:
		return e.methodFailed(pl.blamed, pl.method, err)
	}
	return e.Quote(mem.StringOf(text), n)
}

// callText calls a text method. The text is valid until the next call.
func (e *Encoder) callText(m method, receiver any) ([]byte, error) {
	if m == appendText {
		return receiver.(encoding.TextAppender).AppendText(e.appended[:0])
	}
	return receiver.(encoding.TextMarshaler).MarshalText()
}
