package jsontest

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
)

// Document returns valid JSON in the shape of t, with departures from that
// shape as g.Noise asks.
func (g *Gen) Document(t reflect.Type) []byte {
	w := writer{Gen: g}
	g.budget = 150
	w.value(t, 0)
	return w.buf
}

// Corrupt returns a copy of doc that is cut short, or has a byte or a few
// added, dropped or changed. The copy is usually not valid JSON.
func (g *Gen) Corrupt(doc []byte) []byte {
	doc = slices.Clone(doc)
	at := g.IntN(len(doc) + 1)
	next := min(at+1, len(doc))
	stray := Pick(g, `"`, `\`, ",", ":", "{", "}", "[", "]", "0", "-", ".", "e", "x", " ", "\n", "\x00", "\x0b", "\xff", `\u12`, "null", "\ufeff")
	switch g.IntN(6) {
	case 0:
		return doc[:at]
	case 1:
		return slices.Delete(doc, at, next)
	case 2:
		return slices.Replace(doc, at, next, []byte(stray)...)
	case 3:
		return slices.Replace(doc, at, next, byte(g.Uint32()))
	case 4:
		return append(doc, stray...)
	}
	return slices.Insert(doc, at, []byte(stray)...)
}

// Number returns a valid JSON number, which fits a float32 if g is ordinary.
func (g *Gen) Number() string {
	switch n := g.IntN(8); {
	case n == 0 && !g.Ordinary:
		return Pick(g, Numbers...)
	case n < 3:
		return strconv.FormatInt(int64(g.bits()), 10)
	}
	f := g.Float()
	if g.Ordinary && (f > 1e38 || f < -1e38) {
		f = 1e38
	}
	return strconv.FormatFloat(f, Pick[byte](g, 'g', 'g', 'f', 'e', 'E'), Pick(g, -1, -1, -1, g.IntN(25)), 64)
}

// appendString appends s in quotes with the fewest escapes, invalid UTF-8 included.
func appendString(dst []byte, s string) []byte {
	return append(appendEscaped(append(dst, '"'), s), '"')
}

func appendEscaped(dst []byte, s string) []byte {
	for _, c := range []byte(s) {
		if i := strings.IndexByte("\"\\\n\t", c); i >= 0 {
			dst = append(dst, '\\', `"\nt`[i])
		} else if c < ' ' {
			dst = fmt.Appendf(dst, `\u%04x`, c)
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

type writer struct {
	*Gen
	buf []byte
}

func (w *writer) text(s string) { w.buf = append(w.buf, s...) }

// noisy decides on a departure that causes no error, wrong on one that may.
func (w *writer) noisy() bool { return w.Float64() < w.Noise }
func (w *writer) wrong() bool { return !w.Ordinary && w.Float64() < w.Noise/2 }

func (w *writer) space() {
	if w.noisy() {
		w.text(strings.Repeat(Pick(w.Gen, " ", " ", "\n", "\t", "\r\n"), Pick(w.Gen, 1, 1, 1, 2, w.IntN(80))))
	}
}

// str writes s, perhaps with one character escaped for no reason.
func (w *writer) str(s string) {
	if s == "" || !w.noisy() {
		w.buf = appendString(w.buf, s)
		return
	}
	runes := []rune(s)
	at := w.IntN(len(runes))
	w.buf = appendEscaped(append(w.buf, '"'), string(runes[:at]))
	for _, unit := range utf16.Encode(runes[at : at+1]) {
		w.text(fmt.Sprintf(Pick(w.Gen, `\u%04x`, `\u%04X`), unit))
	}
	if w.wrong() {
		w.text(Pick(w.Gen, Escapes...))
	}
	w.buf = append(appendEscaped(w.buf, string(runes[at+1:])), '"')
}

// sequence writes n items between the two brackets.
func (w *writer) sequence(brackets string, n int, item func(i int)) {
	w.text(brackets[:1])
	w.space()
	for i := range n {
		if i > 0 {
			w.text(",")
		}
		item(i)
	}
	w.text(brackets[1:])
}

func (w *writer) key(name string) {
	w.space()
	w.str(name)
	w.space()
	w.text(":")
}

func (w *writer) value(t reflect.Type, depth int) {
	w.space()
	defer w.space()
	if w.budget--; w.budget < 0 || depth > maxDepth || w.noisy() && w.OneIn(2) {
		w.text("null")
		return
	}
	if w.wrong() {
		t = anyType
	}
	switch p := reflect.PointerTo(t); {
	case t == timeType && w.wrong():
		w.text(`"` + Pick(w.Gen, Times...) + `"`)
	case t == timeType:
		w.text(w.Time().Format(`"` + time.RFC3339Nano + `"`))
	case t == numberType:
		w.text(w.Number())
	case documentShapes[t] != nil:
		w.byKind(Pick(w.Gen, documentShapes[t]...), depth)
	case p.Implements(reflect.TypeFor[json.Unmarshaler]()):
		w.byKind(anyType, depth)
	case p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		w.str(w.Text())
	default:
		w.byKind(t, depth)
	}
}

func (w *writer) byKind(t reflect.Type, depth int) {
	element := func(int) { w.value(t.Elem(), depth+1) }
	switch t.Kind() {
	case reflect.Pointer:
		w.value(t.Elem(), depth+1)
	case reflect.Struct:
		w.object(t, depth)
	case reflect.String:
		w.str(w.Text())
	case reflect.Array:
		w.sequence("[]", max(0, t.Len()+Pick(w.Gen, 0, 0, 0, -1, 1)), element)
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 && !w.noisy() {
			w.base64()
		} else {
			w.sequence("[]", w.length(), element)
		}
	case reflect.Map:
		w.sequence("{}", w.length(), func(i int) {
			w.key(w.mapKey(t.Key()))
			element(i)
		})
	case reflect.Interface:
		w.byKind(Pick(w.Gen, dynamicTypes...), depth)
	default:
		w.text(w.scalar(t))
	}
}

func (w *writer) base64() {
	s := base64.StdEncoding.EncodeToString([]byte(w.Text()))
	if w.wrong() {
		s = string(w.Corrupt([]byte(s)))
	}
	w.str(s)
}

// scalar returns a literal for t, if t is a boolean or numeric type.
func (w *writer) scalar(t reflect.Type) string {
	switch v := reflect.New(t).Elem(); {
	case v.Kind() == reflect.Bool:
		return Pick(w.Gen, "true", "false")
	case w.wrong():
		return Pick(w.Gen, Numbers...)
	case v.CanInt(), v.CanUint():
		w.fillNumber(v)
		return Dump(v.Interface())
	}
	return w.Number()
}

func (w *writer) mapKey(t reflect.Type) string {
	switch {
	case w.wrong():
		return Pick(w.Gen, BadNumbers...)
	case w.OneIn(5):
		return Pick(w.Gen, "0", "1") // likely to repeat
	case t == timeType:
		return w.Time().Format(time.RFC3339)
	case t.Kind() == reflect.Pointer:
		return w.mapKey(t.Elem())
	case t.Kind() == reflect.String:
		return w.Text()
	}
	return w.scalar(t)
}

type member struct {
	name   string
	typ    reflect.Type
	quoted bool
}

// members lists every key that might match a field of t. Which of them do is
// for the codec to decide.
func members(t reflect.Type, depth int) []member {
	var all []member
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if strings.HasPrefix(options, "embed") { // which only Go 1.27 knows, so both forms are listed
			all = append(all, embeddedMembers(inner, depth)...)
		}
		switch {
		case f.Anonymous && name == "" && inner.Kind() == reflect.Struct && depth < 4:
			all = append(all, members(inner, depth+1)...)
		case name == "":
			all = append(all, member{f.Name, f.Type, strings.Contains(options, "string")})
		case slices.Contains(oddNames, name):
			all = append(all, member{f.Name, f.Type, false})
			fallthrough
		default:
			all = append(all, member{name, f.Type, strings.Contains(options, "string")})
		}
	}
	return all
}

// embeddedMembers lists keys for a field of type t with the option embed.
func embeddedMembers(t reflect.Type, depth int) []member {
	switch {
	case t.Kind() == reflect.Struct && depth < 4:
		return members(t, depth+1)
	case t.Kind() == reflect.Map:
		return []member{{name: "more", typ: t.Elem()}, {name: "<most>", typ: t.Elem()}}
	}
	return []member{{name: "more", typ: anyType}}
}

func (w *writer) object(t reflect.Type, depth int) {
	all := members(t, 0)
	var chosen []member
	for _, m := range all {
		// Under Ordinary, a key must not reach a field of another type.
		ambiguous := w.Ordinary && slices.ContainsFunc(all, func(o member) bool { return o.typ != m.typ && strings.EqualFold(o.name, m.name) })
		if ambiguous || w.noisy() {
			continue
		}
		if w.noisy() {
			m.name = Pick(w.Gen, strings.ToUpper(m.name), strings.ToLower(m.name), strings.Map(unicode.SimpleFold, m.name))
		}
		chosen = append(chosen, m)
		if w.noisy() {
			chosen = append(chosen, m)
		}
		if w.noisy() {
			chosen = append(chosen, member{name: m.name + "?", typ: anyType})
		}
		if w.wrong() {
			m.name = Pick(w.Gen, m.name[:len(m.name)-1], m.name+"\x00", m.name+`":`, strings.ReplaceAll(m.name, "_", ""), w.Text())
			chosen = append(chosen, m)
		}
	}
	if w.Float64() < 2*w.Noise {
		w.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	}
	w.sequence("{}", len(chosen), func(i int) {
		w.key(chosen[i].name)
		start := len(w.buf)
		w.value(chosen[i].typ, depth+1)
		if chosen[i].quoted && !w.OneIn(6) {
			inner := w.buf[start:]
			if w.wrong() {
				inner = w.Corrupt(inner)
			}
			w.buf = appendString(w.buf[:start], string(inner))
		}
	})
}
