//go:build goexperiment.jsonv2

package encode

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/lent"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
)

// A MarshalJSONTo often gives its coder to MarshalEncode. A coder checks all that it is given, and
// takes as long for that as json/v2 does to encode. So it gets digits of the right length, and
// the true text is put over those once the coder has given them back.

// lentEncoders has the coders of strict calls that methods may be using.
var lentEncoders lent.Coders[v2names.Encoder, patches]

// patches are the texts for which a coder holds digits.
type patches struct {
	lent.Loan[v2names.Encoder, patches]
	flags settings.Flags
	text  []byte
	list  []gap // each is a span of text
	// short counts, by a hash of their type, the values in a row that were too short to repay a Resume.
	short [32]uint8
}

// lend lets [Resume] serve enc, until the loan ends.
func (e *Encoder) lend(enc *v2names.Encoder) *patches {
	if e.mirror.patches == nil {
		e.mirror.patches = new(patches)
	}
	p := e.mirror.patches
	p.flags = e.flags
	lentEncoders.Lend(&p.Loan, enc, p)
	return p
}

// apply puts the patches into out, which has the coder's text in those gaps, and forgets them.
func (p *patches) apply(out []byte, gaps []gap) {
	for _, patch := range p.list {
		for len(gaps) > 1 && gaps[1].from <= patch.from {
			gaps = gaps[1:]
		}
		copy(out[min(gaps[0].start+patch.from-gaps[0].from, len(out)):], p.text[patch.start:patch.end])
	}
	clear(p.short[:])
	if p.list, p.text = kept(p.list), p.text[:0]; cap(p.text) > maxKeptPatches {
		p.text = nil
	}
}

const (
	maxKeptPatches = 256 << 10
	// minPatch is the length below which a coder gets the true text. It takes back an empty value by its looks.
	minPatch = 16
	// minResumed is the length from which a value takes less time by Resume.
	minResumed = 48
)

// Resume is json/v2's MarshalEncode, if enc is that of a strict call of taut's and
// the value is worth coming back for. Otherwise it does nothing.
func Resume(enc *v2names.Encoder, v any) (isDone bool, err error) {
	p := lentEncoders.Find(enc)
	if p == nil || v == nil {
		return false, nil
	}
	short := &p.short[reflect.ValueOf(reflect.TypeOf(v)).Pointer()/32%uintptr(len(p.short))]
	if *short++; *short > 2 && *short%patience != 0 {
		return false, nil
	}
	kind, count := enc.StackIndex(enc.StackDepth())
	if kind == '{' && count%2 == 0 || enc.StackDepth() > maxDepth || !plannerFor(p.flags).dynamic(v).isWorthResuming() {
		return false, nil
	}
	c := Call{Settings: settings.Of(enc.Options())}
	if c.Flags != p.flags { // a method has added options
		return false, nil
	}
	e := Get()
	e.coder = enc
	n := e.writeStrictly(&c, v, true)
	if n >= minResumed {
		*short = 0
	}
	switch isDone = true; {
	case n >= minPatch && e.isFinal(n):
		err = p.add(enc, e.Bytes[:n])
	case n >= 0 && e.isFinal(n):
		err = enc.WriteValue(e.Bytes[:n])
	case e.calledUser:
		err = e.replay(n).writeTo(enc)
	default:
		isDone = false
	}
	e.endStrictly()
	e.Release()
	return isDone, err
}

func (p *patches) add(enc *v2names.Encoder, text []byte) error {
	err := pad(enc, len(text))
	if start := len(p.text); err == nil {
		p.text = append(p.text, text...)
		p.list = append(p.list, gap{span{start, len(p.text)}, int(enc.OutputOffset()) - len(text)})
	}
	return err
}

// isWorthResuming reports whether d is a struct, list or map that needs no mirror.
func (d *dynamic) isWorthResuming() bool {
	pl := d.plan
	if d.held == asPointer && pl.elem != nil {
		pl = pl.elem
	}
	return pl.blamed == nil && pl.weight.mirrored == 0 && hasParts(pl.typ)
}

func hasParts(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.Struct || kind == reflect.Map || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Interface
}

// mayNest reports whether a value of type t is large enough to repay a [host].
func mayNest(t reflect.Type) bool {
	const small = 32
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return hasParts(t) && (t.Kind() != reflect.Struct || t.Size() > small)
}

// host learns the coder of a call that json/v2 makes from the first byte on, and so lets methods resume.
type host struct {
	e   *Encoder
	v   any
	err error
}

// MarshalJSONTo keeps its error, which json/v2 would add to.
func (h *host) MarshalJSONTo(enc *v2names.Encoder) error {
	defer lentEncoders.End(&h.e.lend(enc).Loan)
	if h.err = v2names.MarshalEncode(enc, h.v); h.err != nil {
		return errReplayed
	}
	return nil
}

// byReference has json/v2 do a whole call.
func (e *Encoder) byReference(c *Call, v any) (out []byte, err error) {
	dialect.HandOver()
	if v == nil || c.Has(settings.Indents) || !plannerFor(c.Flags).dynamic(v).isDense || !mayNest(reflect.TypeOf(v)) {
		out, err = v2names.Marshal(v, c.Options...)
		return slices.Clip(out), err
	}
	h := &e.host
	*h, e.flags = host{e: e, v: v}, c.Flags
	out, _ = v2names.Marshal(h, c.Options...)
	e.mirror.patches.apply(out, []gap{{}})
	*h, e.flags, err = host{}, lenientFlags, h.err
	return slices.Clip(out), err
}
