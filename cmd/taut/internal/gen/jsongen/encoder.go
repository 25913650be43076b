package jsongen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/kernel/model"
)

const (
	encoderPrefix     = "tautEncodeJSON"
	encoderParameters = "(e *$Encoder, pl *$EncodePlan, p $Pointer, n int) int"
	fieldsPerEncoder  = 48
)

// output writes one function of an encoder. It joins fixed texts, and checks for
// room only where the output may have used up its leeway.
type output struct {
	writer
	pending string // text that is not yet written
	used    int    // the most that n may be past the Encoder's limit
}

// unknown is used after a call, which may leave no leeway.
const unknown = encode.Leeway + encode.MaxBounded

func (w writer) startEncoder(name string) *output {
	w.code("\nfunc %s"+encoderParameters+" {", name)
	return &output{writer: w, used: unknown}
}

// reserve accounts for size more bytes before the next value.
func (o *output) reserve(size int) {
	if o.used += size; o.used > encode.Leeway {
		o.code("e.Room(n)")
		o.used = size
	}
}

// flush writes the pending text, and makes sure that a value may start after it.
func (o *output) flush() {
	text := o.pending
	if o.pending = ""; len(text) < 4 {
		o.reserve(len(text))
		if len(text) >= 2 {
			o.code("n = e.Pair(n, %q, %q)", text[0], text[1])
		}
		if len(text)%2 == 1 {
			o.code("n = e.Byte(n, %q)", text[len(text)-1])
		}
		return
	}
	for _, piece := range pieces(text) {
		o.reserve(len(piece))
		o.code("n = e.Text%d(n, %s)", wordFor(piece), source.Quote(piece))
	}
}

// settle writes any pending text, before or at the end of a branch.
func (o *output) settle() {
	if o.pending != "" {
		o.flush()
	}
}

// writeEncoder writes the functions that encode s, and returns the name of the first.
func (w writer) writeEncoder(s *source.Struct, members []member) string {
	// Unless the first field is always there, each starts with a comma, and the brace replaces one.
	isFixed := w.presence(members[0]) == ""
	parts := slices.Collect(slices.Chunk(members, fieldsPerEncoder))
	for n, part := range parts {
		o := w.startEncoder(partName(n, s))
		o.declareStruct(s, part)
		if n == 0 && !isFixed {
			o.code("start := n")
		}
		for _, m := range part {
			if m.index == 0 && isFixed {
				o.encodeField(m, "{")
			} else {
				o.encodeField(m, ",")
			}
		}
		for later := 1; n == 0 && later < len(parts); later++ {
			o.flush()
			o.call(partName(later, s) + "(e, pl, p, n)")
		}
		result := "n"
		if n == 0 && isFixed {
			o.pending += "}"
		} else if n == 0 {
			result = "e.Enclose(start, n, '{')"
		}
		o.settle()
		o.code("return %s\n}", result)
	}
	for _, m := range members {
		w.writeListEncoders(w.fieldValue(m))
	}
	return partName(0, s)
}

func (o *output) encodeField(m member, lead string) {
	if condition := o.presence(m); condition != "" {
		o.settle()
		o.code("if %s {", condition)
		defer func(used int) {
			o.settle()
			o.code("}")
			o.used = max(o.used, used)
		}(o.used)
	}
	if o.pending += lead; m.NeedsEscaping() {
		o.flush()
		o.code("n = e.Quote(%s, n)", source.Quote(m.Name))
		o.pending, o.used = ":", encode.MaxBounded
	} else {
		o.pending += `"` + m.Name + `":`
	}
	v := o.fieldValue(m)
	// The plan counts the depth of a struct that leads back to itself by an embedded pointer alone.
	mayRecur := len(m.pointers) > 0 && (v.kind == reflect.Struct || v.kind == reflect.Array) && v.holdsStruct()
	if m.address == "" || mayRecur || m.OmitZero && methodsOf(m.Declared().Type).Has(model.IsZero) {
		o.flush()
		o.call(fmt.Sprintf("e.Field(pl, %d, p, n)", m.index))
		return
	}
	v.isFilled = m.OmitEmpty
	o.encodeValue(v, m.plan(), m.address)
}

// presence returns the condition for m to be written, or "" if it always is.
func (w writer) presence(m member) string {
	t, byPlan := m.Declared().Type, fmt.Sprintf("!e.Omits(pl, %d, p)", m.index)
	if m.address == "" {
		if m.OmitEmpty || m.OmitZero || slices.ContainsFunc(m.Path[:len(m.Path)-1], func(f model.Field) bool { return f.Type.Kind() == reflect.Pointer }) {
			return byPlan
		}
		return ""
	}
	var tests []string
	if len(m.pointers) > 0 {
		tests = make([]string, 0, len(m.pointers))
	}
	for _, pointer := range m.pointers {
		tests = append(tests, pointer+" != nil")
	}
	switch kind := t.Kind(); {
	case !m.OmitZero && (!m.OmitEmpty || kind == reflect.Struct):
	case m.OmitZero && methodsOf(t).Has(model.IsZero):
		return byPlan
	case kind == reflect.Bool:
		tests = append(tests, at("bool", m.address))
	case kind == reflect.String:
		tests = append(tests, at("string", m.address)+` != ""`)
	case kind >= reflect.Int && kind <= reflect.Float64:
		tests = append(tests, at(kind.String(), m.address)+" != 0")
	case kind == reflect.Slice && m.OmitEmpty:
		tests = append(tests, w.sliceAt(m.address)+".Len != 0")
	case kind == reflect.Map && m.OmitEmpty:
		tests = append(tests, at(w.Support("Pointer"), m.address)+" != nil", byPlan)
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map, kind == reflect.Interface:
		tests = append(tests, at(w.Support("Pointer"), m.address)+" != nil")
	default:
		return byPlan
	}
	return strings.Join(tests, " && ")
}
