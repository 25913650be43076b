package jsongen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/kernel/model"
)

const (
	encoderPrefix     = "tautEncodeJSON"
	encoderParameters = "(e *$Encoder, pl *$EncodePlan, p $Pointer, n int) int"
	fieldsPerEncoder  = 48
)

// output writes one function of an encoder. It joins fixed texts.
type output struct {
	writer
	pending string // text that is not yet written
}

func (w writer) startEncoder(name string) *output {
	w.code("\nfunc %s"+encoderParameters+" {", name)
	return &output{writer: w}
}

// flush writes any pending text, and makes sure that a value may start after it.
func (o *output) flush() {
	text := o.pending
	if o.pending = ""; text == "" {
		return
	}
	for k, piece := range pieces(text) {
		if k%2 == 0 { // a plan's instruction writes as much after one check
			o.code("e.Room(n)")
		}
		if len(piece) >= 4 {
			o.code("n = e.Text%d(n, %s)", wordFor(piece), source.Quote(piece))
			continue
		}
		for _, b := range []byte(piece) {
			o.code("n = e.Byte(n, %q)", b)
		}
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
		o.flush()
		o.code("return %s\n}", result)
	}
	return partName(0, s)
}

func (o *output) encodeField(m member, lead string) {
	if condition := o.presence(m); condition != "" {
		o.flush()
		o.code("if %s {", condition)
		defer func() {
			o.flush()
			o.code("}")
		}()
	}
	if o.pending += lead; m.NeedsEscaping() {
		o.flush()
		o.code("n = e.Quote(%s, n)", source.Quote(m.Name))
		o.pending = ":"
	} else {
		o.pending += `"` + m.Name + `":`
	}
	// The plan counts the depth of a struct that leads back to itself by an embedded pointer alone.
	t := m.Declared().Type
	mayRecur := len(m.pointers) > 0 && (t.Kind() == reflect.Struct || t.Kind() == reflect.Array) && t.Known() != model.Time
	if m.address == "" || mayRecur || m.OmitZero && methodsOf(t).Has(model.IsZero) {
		o.flush()
		o.call(fmt.Sprintf("e.Field(pl, %d, p, n)", m.index))
		return
	}
	v := o.fieldValue(m)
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
