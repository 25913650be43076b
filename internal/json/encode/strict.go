//go:build goexperiment.jsonv2

package encode

import (
	"io"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
)

// A strict call that cannot go on starts again in json/v2, if no user's code has run. Otherwise
// json/v2 is led through the output so far (replay.go), and so finds the fault and words it.

// A Call is one of json/v2, with options that taut knows.
type Call struct {
	settings.Settings
	Options []v2names.Options
	// IsTrial keeps users' methods and json/v2 from being called. See [Encoder.SkipMethods] and [dialect.ErrLeft].
	IsTrial bool
}

// strictState is what an Encoder needs for a strict call.
type strictState struct {
	options     []v2names.Options
	calledUser  bool
	needsReplay bool // the output may be too deep
	// hasNoMirror is set if the output is not yet in its final form or place, so a mirror would mislead.
	hasNoMirror bool
	checked     int // how much of the output is known to be UTF-8
	mayOmitAt   int // the start of the last value that is taken back if it is empty
	fault       fault
	coder       *v2names.Encoder // that [Resume] writes to, whose options take the place of those above
	host        host
}

// Append appends the JSON for v to dst. After an error it appends what json/v2 would have written.
func (c *Call) Append(dst []byte, v any) ([]byte, error) {
	e := Get()
	out, err := e.strictly(c, v, false)
	if err == dialect.ErrLeft && !c.IsTrial { //nolint:errorlint // a user's error may wrap anything
		if out, err = e.byReference(c, v); dst == nil {
			e.Release()
			return out, err
		}
	}
	if dst == nil {
		dst = make([]byte, len(out))
		copy(dst, out)
	} else {
		dst = append(dst, out...)
	}
	e.Release()
	return dst, err
}

// Write writes the JSON for v to w.
func (c *Call) Write(w io.Writer, v any) error {
	e := Get()
	// A MarshalJSONTo may stream more than memory holds, which only json/v2 can pass on as it comes.
	out, err := e.strictly(c, v, true)
	switch err { //nolint:errorlint // as above
	case dialect.ErrLeft:
		dialect.HandOver()
		err = v2names.MarshalWrite(w, v, c.Options...)
	case nil:
		err = WriteText(w, out)
	}
	e.Release()
	return err
}

// WriteText writes text to w, and returns its error as json/v2 would.
func WriteText(w io.Writer, text []byte) error {
	if _, err := w.Write(text); err != nil {
		return v2names.MarshalWrite(failedWriter{err}, nil) // which wraps it in a private type
	}
	return nil
}

// failedWriter repeats the failure of a user's writer.
type failedWriter struct{ err error }

func (w failedWriter) Write([]byte) (int, error) { return 0, w.err }

// strictly returns the JSON for v in memory that belongs to e, or [dialect.ErrLeft].
func (e *Encoder) strictly(c *Call, v any, hasNoMirror bool) (out []byte, err error) {
	indents := c.Has(settings.Indents)
	n := e.writeStrictly(c, v, hasNoMirror || indents)
	switch {
	case n >= 0 && e.isFinal(n):
		if e.Needed(n); !indents {
			out = e.Bytes[:n]
		} else {
			out, _ = e.indenter.Indent(e.Bytes[:n], scan.Layout{Prefix: c.Prefix, Indent: c.Indent, MaxDepth: scan.MaxDepth})
		}
	case !e.calledUser || c.IsTrial:
		err = dialect.ErrLeft
	default:
		r := e.replay(n)
		out, _ = v2names.Marshal(r, c.Options...)
		err = r.err
	}
	e.endStrictly()
	return out, err
}

func (e *Encoder) writeStrictly(c *Call, v any, hasNoMirror bool) int {
	e.flags, e.SkipMethods, e.calledUser, e.needsReplay = c.Flags, c.IsTrial, false, false
	e.options, e.hasNoMirror, e.checked, e.mayOmitAt = c.Options, hasNoMirror, 0, 0
	if e.style, e.trusted = plainStyle, 0; c.Has(settings.EscapesHTML) {
		e.style = htmlStyle
	}
	if e.escapes = e.style.ascii; v != nil && !c.IsTrial {
		if root := plannerFor(c.Flags).dynamic(v); root.isDense || hasNoMirror && root.plan.weight.mirrored > 0 {
			return failed
		}
	}
	n := e.any(v, 0)
	if e.mirror.isOpen {
		n = e.closeStrictMirror(n)
	}
	return n
}

// isFinal reports whether an output of length n is not too deep, and has no rune to refuse, replace or escape.
func (e *Encoder) isFinal(n int) bool {
	if e.needsReplay || e.escapes != e.style.text {
		return !e.needsReplay
	}
	from, faults := max(e.firstHigh, e.checked), simd.Invalid
	if e.flags.Has(settings.EscapesSeparators) {
		from, faults = e.firstHigh, faults|simd.LineSeparator
	}
	return from >= n || simd.CheckUTF8(mem.String(e.Base, from, n-from))&faults == 0
}

func (e *Encoder) endStrictly() {
	if e.trail.at > 0 || len(e.mirror.gaps) > 0 {
		e.trail.reset()
		e.mirror.gaps = kept(e.mirror.gaps)
	}
	if e.word = nil; e.open != nil || e.target != nil {
		e.leaveDeep()
	}
	e.strictState, e.flags, e.err, e.depth, e.place = strictState{}, lenientFlags, nil, 0, 0
}

// mayCall reports whether json/v2 would get as far as calling user's code for the value at n.
func (e *Encoder) mayCall(n int) bool {
	if e.escapes == e.style.text && !e.flags.Has(settings.AllowsInvalidUTF8) {
		if from := max(e.firstHigh, e.checked); from < n && simd.CheckUTF8(mem.String(e.Base, from, n-from))&simd.Invalid != 0 {
			e.refuse(n, nil, nil)
			return false
		}
		e.checked = n
	}
	e.calledUser = true
	return true
}
