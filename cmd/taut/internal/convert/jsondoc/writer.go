package jsondoc

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/hessian/wire"
)

// maxIndent is the deepest level that gets lines of its own. Without one, the
// output would grow as the square of the depth.
const maxIndent = 32

var margin = "\n" + strings.Repeat("  ", maxIndent)

// Writer writes indented JSON. Each value at the top ends its line.
type Writer struct {
	out     []byte
	closers []byte
	// oneLine is the number of open containers from which on all stays on one line, or 0.
	oneLine         int
	isEmpty, hasKey bool // about the innermost container
}

// Bytes returns what has been written.
func (w *Writer) Bytes() []byte { return w.out }

// Depth returns the number of open arrays and objects.
func (w *Writer) Depth() int { return len(w.closers) }

// start writes what comes before a key or a value.
func (w *Writer) start() {
	if cap(w.out)-len(w.out) < 256 {
		w.out = slices.Grow(w.out, len(w.out)+256) // append would copy a large text five times over
	}
	if !w.hasKey && w.Depth() > 0 {
		if !w.isEmpty {
			w.out = append(w.out, ',')
		}
		if w.oneLine == 0 {
			w.newLine()
		} else if !w.isEmpty {
			w.out = append(w.out, ' ')
		}
	}
	w.isEmpty, w.hasKey = false, false
}

func (w *Writer) newLine() { w.out = append(w.out, margin[:1+2*w.Depth()]...) }

// end takes out, which ends with a value.
func (w *Writer) end(out []byte) {
	if w.out = out; w.Depth() == 0 {
		w.newLine()
	}
}

// Open starts an array or an object, by its bracket.
func (w *Writer) Open(bracket byte) {
	w.start()
	w.out, w.closers, w.isEmpty = append(w.out, bracket), append(w.closers, bracket+2), true
	if w.oneLine == 0 && w.Depth() > maxIndent {
		w.oneLine = w.Depth()
	}
}

// OpenMarked starts an object of one line with the given key. Its value and Close must follow.
func (w *Writer) OpenMarked(key string) {
	if w.Open('{'); w.oneLine == 0 {
		w.oneLine = w.Depth()
	}
	w.Key(key)
}

// Close ends the innermost array or object.
func (w *Writer) Close() {
	closer := w.closers[w.Depth()-1]
	w.closers = w.closers[:w.Depth()-1]
	if w.oneLine == 0 && !w.isEmpty {
		w.newLine()
	}
	if w.isEmpty = false; w.oneLine > w.Depth() {
		w.oneLine = 0
	}
	w.end(append(w.out, closer))
}

// Key writes a key, and returns w for its value.
func (w *Writer) Key(key string) *Writer {
	w.start()
	w.out, w.hasKey = append(appendQuoted(w.out, key), ": "...), true
	return w
}

// String writes a string.
func (w *Writer) String(s string) {
	w.start()
	w.end(appendQuoted(w.out, s))
}

// Base64 writes bytes as a string.
func (w *Writer) Base64(b []byte) {
	w.start()
	w.end(append(base64.StdEncoding.AppendEncode(append(w.out, '"'), b), '"'))
}

// Raw writes a scalar that is JSON already.
func (w *Writer) Raw(text string) {
	w.start()
	w.end(append(w.out, text...))
}

// Int writes an integer.
func (w *Writer) Int(n int64) {
	w.start()
	w.end(strconv.AppendInt(w.out, n, 10))
}

// Float writes a finite float of that many bits, always with a point or an exponent.
func (w *Writer) Float(f float64, bits int) {
	w.start()
	format := byte('f')
	if size := math.Abs(f); size != 0 && size < 1e-6 || size >= 1e21 {
		format = 'e'
	}
	out := strconv.AppendFloat(w.out, f, format, -1, bits)
	if !bytes.ContainsAny(out[len(w.out):], ".e") {
		out = append(out, ".0"...)
	}
	w.end(out)
}

// Copy writes v. If more is not nil, it may add members to the end of each object.
func (w *Writer) Copy(v Value, more func(object Value)) {
	switch v.Kind() {
	case Array:
		w.Open('[')
		for _, item := range v.Items() {
			w.Copy(item, more)
		}
		w.Close()
	case Object:
		w.Open('{')
		for key, value := range v.Members() {
			w.Key(key.Text()).Copy(value, more)
		}
		if more != nil {
			more(v)
		}
		w.Close()
	default:
		w.start()
		w.end(append(w.out, v.Raw()...))
	}
}

func appendQuoted(out []byte, s string) []byte {
	out = append(out, '"')
	from := 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' && (c != 0xED || wire.Surrogate(s[i:]) == 0) {
			continue
		}
		out = append(out, s[from:i]...)
		if short := strings.IndexByte("\"\\\n\r\t", c); short >= 0 {
			out = append(out, '\\', `"\nrt`[short])
		} else if c < ' ' {
			out = fmt.Appendf(out, `\u%04x`, c)
		} else {
			out, i = fmt.Appendf(out, `\u%04x`, wire.Surrogate(s[i:])), i+2
		}
		from = i + 1
	}
	return append(append(out, s[from:]...), '"')
}
