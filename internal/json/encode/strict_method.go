//go:build goexperiment.jsonv2

package encode

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// rawStrictly writes out, the result of the MarshalJSON of pl.
func (e *Encoder) rawStrictly(pl *plan, out []byte, n int) int {
	isStrictJSON := e.loadStrictly(out, n)
	if e.text.Release(); !isStrictJSON {
		return e.rareRaw(pl, out, n)
	}
	out, _ = e.text.Compact(out, 0)
	n = e.shortest(out, n)
	e.text.Release()
	return n
}

// loadStrictly loads raw into e.text, and reports whether json/v2 would take it as the value at n.
func (e *Encoder) loadStrictly(raw []byte, n int) bool {
	t := &e.text
	t.Load(raw)
	t.BeStrict()
	t.Depth = e.depthAt(n, len(raw))
	return t.IsEnd(t.Skip(0))
}

// shortest writes valid and compact JSON as json/v2 does: with each string in its shortest form.
func (e *Encoder) shortest(out []byte, n int) int {
	if e.escapes != e.style.text && e.flags.Has(settings.EscapesSeparators) {
		e.escapes, e.firstHigh = e.style.text, n // so that the output is searched for them
	}
	for from := 0; ; {
		found := bytes.IndexByte(out[from:], '\\')
		if found < 0 {
			break
		}
		switch from += found; out[from+1] {
		case '/':
			n, out, from = e.rawText(n, out[:from]), out[from+1:], 0
		case 'u':
			r, size := scan.UnescapeRune(out[from:])
			n, out, from = e.rune(e.rawText(n, out[:from]), r), out[from+size:], 0
		default:
			from += len(`\n`)
		}
	}
	return e.rawText(n, out)
}

// rawText writes a part of valid JSON.
func (e *Encoder) rawText(n int, text []byte) int {
	if e.style.html {
		n, _ = e.escape(n, mem.StringOf(text), htmlEscapes)
		return n
	}
	return e.Write(n, mem.StringOf(text))
}

// rune writes r within a string.
func (e *Encoder) rune(n int, r rune) int {
	if r >= utf8.RuneSelf {
		e.Room(n)
		return n + utf8.EncodeRune(e.Bytes[n:], r)
	}
	e.appended[0] = byte(r)
	return e.rest(n, mem.StringOf(e.appended[:1]))
}

// depthAt returns how many arrays and objects are open at n, or any number that leaves room for size bytes of JSON.
func (e *Encoder) depthAt(n, size int) int {
	if e.depth < maxDepth && size < lastNesting/2 {
		return 0
	}
	return e.nesting(n)
}

// rareRaw takes what is not strict JSON, which an option may allow.
func (e *Encoder) rareRaw(pl *plan, out []byte, n int) int {
	if e.flags.Has(settings.AllowsRepeatedNames | settings.AllowsInvalidUTF8) {
		if text, err := e.apart(repeatedJSON{out: out}); err == nil {
			return e.Write(n, mem.StringOf(text))
		}
	}
	return e.refuse(n, repeatedJSON{out: out}, pl.typ)
}

// apart has json/v2 write v on its own, compactly.
func (e *Encoder) apart(v any) ([]byte, error) {
	dialect.HandOver()
	options := slices.Clip(e.options)
	if e.coder != nil {
		options = append(options, e.coder.Options())
	}
	return v2names.Marshal(v, append(options, compactOptions...)...)
}

var compactOptions = []v2names.Options{v2names.Multiline(false), v2names.SpaceAfterColon(false)}

// textStrictly writes text, the result of a text method of pl.
func (e *Encoder) textStrictly(pl *plan, text []byte, n int) int {
	if simd.CheckUTF8(mem.StringOf(text))&simd.Invalid != 0 && !e.flags.Has(settings.AllowsInvalidUTF8) {
		return e.refuse(n, pl.method.standIn(bytes.Clone(text), nil), pl.typ)
	}
	return e.Quote(mem.StringOf(text), n)
}

// needsApart reports whether the value at n cannot be written in the mirror.
func (e *Encoder) needsApart(n int) bool { return e.hasNoMirror || n == e.mayOmitAt }

// strictMirror is [Encoder.inMirror] for a strict call.
func (e *Encoder) strictMirror(v any, n int) int {
	needsApart := e.needsApart(n)
	if needsApart && !e.calledUser || !e.mayCall(n) {
		return failed
	}
	if needsApart {
		text, err := e.apart(v)
		if err != nil {
			return e.refuse(n, failedApart{text, err}, nil)
		}
		e.needsReplay = e.needsReplay || !fits(text, e.depthAt(n, len(text)))
		return e.Write(n, mem.StringOf(text))
	}
	// The mirror itself allows a repeated name, since its filler has none.
	options := refusesRepeats
	if e.flags.Has(settings.AllowsRepeatedNames) {
		options = nil
	}
	end := e.mirrored(v, n, options)
	if end < 0 {
		return e.refuse(min(e.mirror.gaps[e.mirror.filled].start, n), nil, nil)
	}
	if !e.flags.Has(settings.AllowsInvalidUTF8) { // or mayCall has not checked what lies before
		e.checked = end
	}
	return end
}

var refusesRepeats = []v2names.Options{v2names.AllowDuplicateNames(false)}

// closeStrictMirror is [Encoder.closeMirror] that also fills the gaps before a fault, unless that was in one.
func (e *Encoder) closeStrictMirror(n int) int {
	if n < 0 && e.err == nil {
		_ = e.mirror.close(e.mirror.enc.StackDepth(), 0) // the fault is not in the mirror
	}
	return e.closeMirror(n)
}
