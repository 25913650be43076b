//go:build goexperiment.jsonv2

package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/taut/taut/internal/json/output"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// mirror is the jsontext.Encoder that MarshalJSONTo gets. The method may ask it for its depth,
// JSON Pointer and offset, so it is first given the brackets and names that lead to the value,
// and filler of the right length for all else. For X in {"a":[true],"b":X} that is {"":1111111,"b":
//
// A jsontext.Encoder cannot be told to flush. So each value leaves a gap in the real
// output, and [mirror.Write] fills that when the text arrives.
type mirror struct {
	enc      *v2names.Encoder
	out      *output.Buffer
	whole    appender // takes the place of enc for a value at the root
	isOpen   bool
	patches  *patches // of a strict call
	gaps     []gap
	filled   int // how many gaps are full
	received int // how much text enc has passed on
	largest  int // the most that it passed on at once
	// The output before measured grows by growth when it is repaired. That
	// leaves alone the first exempt of the verbatim spans.
	measured, growth, exempt int
}

// gap is a part of the output that starts at the offset from in the mirror.
type gap struct {
	span
	from int
}

const endless = int(^uint(0) >> 2)

func hasMarshalJSONTo(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[v2names.MarshalerTo]())
}

// Options are kept as lists, since each call through v2names would allocate its own.
var (
	htmlOptions  = []v2names.Options{v2names.DefaultOptionsV1()}
	plainOptions = []v2names.Options{v2names.JoinOptions(v2names.DefaultOptionsV1(), v2names.EscapeForHTML(false))}
)

// quotedOptions are the options within a field that has the string tag, for which there
// is no public option.
var quotedOptions = sync.OnceValue(func() map[*style][]v2names.Options {
	all := map[*style][]v2names.Options{}
	for _, s := range []*style{plainStyle, htmlStyle} {
		var v struct {
			Spy settings.Spy `json:",string"` //nolint:staticcheck // the option reaches MarshalJSONTo
		}
		_ = v2names.MarshalWrite(io.Discard, &v, s.options()...)
		all[s] = []v2names.Options{v.Spy.Options}
	}
	return all
})

func (s *style) options() []v2names.Options {
	if s.html {
		return htmlOptions
	}
	return plainOptions
}

func marshalByReference(v any) ([]byte, error) {
	out, err := v2names.Marshal(v, htmlOptions...)
	return slices.Clip(out), err
}

// encodeByReference is [Encoder.Encode] for a value that encoding/json writes from the first byte on.
func (e *Encoder) encodeByReference(v any, style *style) ([]byte, error) {
	w := &e.mirror.whole
	w.out, w.n, e.trusted = &e.Buffer, 0, 0
	if err := v2names.MarshalWrite(w, v, style.options()...); err != nil {
		return nil, err
	}
	e.Needed(w.n)
	return e.Bytes[:w.n], nil
}

// appender writes after the first n bytes of out.
type appender struct {
	out *output.Buffer
	n   int
}

func (a *appender) Write(text []byte) (int, error) {
	a.n = a.out.Write(a.n, mem.StringOf(text))
	return len(text), nil
}

// inMirror has encoding/json write v at n, with the string option if quoted is set.
func (e *Encoder) inMirror(v any, quoted bool, n int) int {
	m := &e.mirror
	if m.out = &e.Buffer; e.isStrict() {
		return e.strictMirror(v, n)
	}
	if n == 0 {
		out, err := e.encodeByReference(v, e.style)
		if err != nil {
			return e.fail(err)
		}
		m.gaps = append(m.gaps, gap{span{0, len(out)}, 0})
		return len(out)
	}
	if quoted {
		return e.mirrored(v, n, quotedOptions()[e.style])
	}
	return e.mirrored(v, n, nil)
}

// mirrored leaves a gap at n for v, which it writes with those options added.
func (e *Encoder) mirrored(v any, n int, options []v2names.Options) int {
	m, from := &e.mirror, e.follow(n)
	m.gaps = append(m.gaps, gap{span{n, endless}, from})
	if e.isStrict() {
		defer lentEncoders.End(&e.lend(m.enc).Loan)
	}
	if err := v2names.MarshalEncode(m.enc, v, options...); err != nil {
		return e.fail(err)
	}
	end, written := n+m.offset()-from, n+max(m.received-from, 0)
	e.Reserve(written, end-written)
	m.gaps[len(m.gaps)-1].end, m.measured = end, end
	e.trail.at, e.trail.isAfter = end, true // the trail must not read a gap
	return end
}

// refuseName fails on a key that is no string, in the map that starts at n.
func (e *Encoder) refuseName(n int) int {
	e.follow(n)
	err := e.mirror.enc.WriteToken(v2names.BeginObject)
	if err == nil {
		err = e.mirror.enc.WriteToken(v2names.Null)
	}
	return e.fail(&json.UnsupportedValueError{Str: err.Error()})
}

// Write takes text from the jsontext.Encoder, and copies the parts of it that belong in gaps.
func (m *mirror) Write(text []byte) (int, error) {
	first := m.received
	m.received, m.largest = first+len(text), max(m.largest, len(text))
	for ; m.filled < len(m.gaps); m.filled++ {
		g := m.gaps[m.filled]
		last := g.from + g.end - g.start
		if from, to := max(g.from, first), min(last, m.received); from < to {
			m.out.Write(g.start+from-g.from, mem.StringOf(text[from-first:to-first]))
		}
		if last > m.received {
			break
		}
	}
	return len(text), nil
}

func (m *mirror) offset() int { return int(m.enc.OutputOffset()) }

// follow leads the mirror to the value that starts at n, and returns its own offset for that.
// Its writes repeat valid output, so they cannot fail.
func (e *Encoder) follow(n int) int {
	m, t := &e.mirror, &e.trail
	if !m.isOpen {
		if m.enc == nil {
			m.enc = new(v2names.Encoder)
		}
		if m.isOpen = true; e.isStrict() {
			m.enc.Reset(m, append(slices.Clip(e.options), v2names.AllowDuplicateNames(true))...)
		} else {
			m.enc.Reset(m, e.style.options()...)
		}
	}
	t.advance(e.Bytes, n)
	e.measure(n)

	// One filler makes up the offset: the last before the value, or else one in a level that ends.
	first, padded := max(t.kept-1, 0), len(t.levels)-1
	for padded >= first && t.levels[padded].index == t.levels[padded].mirrored {
		padded--
	}
	if closers := m.enc.StackDepth() - t.kept; closers > 0 {
		missing := 0
		if padded < first {
			missing = e.repairedOffset(t.levels[first].start) - len(",") - closers - m.offset()
		}
		_ = m.close(closers, missing)
	}
	separator := 0
	for k := first; k < len(t.levels); k++ {
		l, end := &t.levels[k], 0
		if k == padded {
			end = e.repairedOffset(l.start) - len(",")
		}
		m.enter(l, k >= t.kept, end)
		if separator = min(l.index, len(",")); l.colon > 0 {
			separator = len(":")
			_ = m.enc.WriteValue(e.repaired(span{l.start, l.colon}))
		}
	}
	t.kept = len(t.levels)
	return m.offset() + separator
}

// measure brings the growth up to n.
func (e *Encoder) measure(n int) {
	m := &e.mirror
	if e.escapes == e.style.text {
		m.growth += e.growth(span{m.measured, n})
		for _, kept := range e.verbatim[m.exempt:] {
			m.growth -= e.growth(kept)
		}
	}
	m.measured, m.exempt = n, len(e.verbatim)
}

// repairedOffset returns where the output at i will stand after repair. From
// there to the place last measured, there must be only names and brackets.
func (e *Encoder) repairedOffset(i int) int {
	return i + e.mirror.growth - e.growth(span{i, e.mirror.measured})
}

// growth returns how much longer the part s of the output will be after repair.
func (e *Encoder) growth(s span) int { return len(e.repaired(s)) - (s.end - s.start) }

// repaired returns the part s of the output as it will be after repair. It is valid until the next call.
func (e *Encoder) repaired(s span) []byte {
	text := e.Bytes[s.start:s.end]
	if e.escapes != e.style.text || simd.CheckUTF8(mem.StringOf(text)) == 0 {
		return text
	}
	if e.isStrict() && !e.flags.Has(settings.EscapesSeparators) {
		return []byte(string(bytes.Runes(text)))
	}
	text = appendRepaired(e.scratch[:0], text)
	e.keepScratch(text)
	return text
}

// enter stands in for the elements of l before its current one, which are to reach the offset end.
func (m *mirror) enter(l *level, isNew bool, end int) {
	isObject, skipped := l.colon > 0, l.index-l.mirrored
	switch {
	case isNew && isObject:
		_ = m.enc.WriteToken(v2names.BeginObject)
	case isNew:
		_ = m.enc.WriteToken(v2names.BeginArray)
	}
	// An index is part of the pointer, but one member can stand for many.
	for ; !isObject && skipped > 1; skipped, l.mirrored = skipped-1, l.mirrored+1 {
		_ = pad(m.enc, 1)
	}
	if skipped > 0 {
		m.filler(isObject, end-m.offset()-min(l.mirrored, len(",")))
	}
	l.mirrored = l.index + 1
}

// close ends count levels, and adds missing bytes to the first that they are enough for.
func (m *mirror) close(count, missing int) (err error) {
	for ; count > 0 && err == nil; count-- {
		kind, _ := m.enc.StackIndex(m.enc.StackDepth())
		closer, least := v2names.EndArray, len(",1")
		if kind == '{' {
			closer, least = v2names.EndObject, len(`,"":1`)
		}
		if missing >= least {
			m.filler(kind == '{', missing-len(","))
			missing = 0
		}
		err = m.enc.WriteToken(closer)
	}
	return err
}

var (
	noName = []byte(`""`)
	digits = bytes.Repeat([]byte("1"), 1<<10)
)

// filler writes an element of size bytes, or the shortest there is.
func (m *mirror) filler(isMember bool, size int) {
	if isMember {
		_ = m.enc.WriteValue(noName)
		size -= len(`"":`)
	}
	_ = pad(m.enc, max(size, 1))
}

// pad writes a value of size bytes: a number, or a list of them, which the encoder need not hold at once.
func pad(enc *v2names.Encoder, size int) error {
	if size <= len(digits) {
		return enc.WriteValue(digits[:size])
	}
	err := enc.WriteToken(v2names.BeginArray)
	piece := len(digits) / 2
	for size -= len("[]"); size > len(digits) && err == nil; size -= piece + len(",") {
		err = pad(enc, piece)
	}
	if err != nil {
		return err
	}
	return errors.Join(pad(enc, size), enc.WriteToken(v2names.EndArray))
}

// closeMirror fills the remaining gaps of an output of length n, unless encoding has failed.
func (e *Encoder) closeMirror(n int) int {
	m := &e.mirror
	if n >= 0 && m.isOpen {
		if err := m.close(m.enc.StackDepth(), 0); err != nil {
			n = e.fail(err)
		}
	}
	if m.largest > bufpool.MaxHeld || n < 0 && m.isOpen && m.offset()-m.received > bufpool.MaxHeld {
		m.enc = nil
	}
	if m.patches != nil {
		m.patches.apply(e.Bytes, m.gaps)
	}
	*m = mirror{enc: m.enc, gaps: m.gaps, patches: m.patches}
	return n
}
