package decode

import (
	"encoding"
	"encoding/json"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
)

// method is one by which a type of the user's decodes itself. Since nothing can undo its
// work, the whole input is checked before the first is called.
type method uint8

const (
	noMethod   method = iota
	textMethod        // UnmarshalText
	jsonMethod        // UnmarshalJSON
	fromMethod        // UnmarshalJSONFrom
)

func decodeUnmarshaler(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	i = d.SkipSpace(i)
	end := d.checkedValue(i)
	switch {
	case end < 0:
		return end
	case d.isMostOfInput(i, end):
		return d.callOnMost(pl, p, i, end)
	}
	return d.call(pl, p, d.slabs.Clone(d.Bytes(i, end), d.inputLeft(i)), i, end)
}

// checkedValue returns the end of the value at i, or a negative index if that is invalid.
func (d *Decoder) checkedValue(i int) int {
	if d.Strict {
		end := d.Skip(i)
		if i == d.start && d.whole && d.IsEnd(end) {
			d.checkedEnd = d.End
		}
		return end
	}
	if i != d.start {
		return d.Skip(i)
	}
	if !d.check() {
		return scan.Bad
	}
	return d.TokenBefore(d.checkedEnd)
}

// callOnMost calls UnmarshalJSON on the value from i to end, which is most of the input.
func (d *Decoder) callOnMost(pl *plan, p mem.Pointer, i, end int) int {
	if !d.check() {
		return scan.Bad
	}
	defer d.lend()()
	raw := d.lastingInput()[i:end:end]
	// The method may overwrite that, so the follower must be past it, or else make another copy.
	if !d.passIfResumed(i) {
		d.lasting = nil
		d.follower.finish(&d.Options)
	}
	return d.call(pl, p, raw, i, d.setAside(i, end))
}

func decodeText(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) != '"' {
		if pl.nullClears && !d.check() { // undo leaves alone what has a method
			return scan.Bad
		}
		return d.unexpected(pl, p, i)
	}
	content, end := d.Unquote(i)
	if end < 0 {
		return end
	}
	return d.call(pl, p, d.slabs.Clone(content, d.inputLeft(i)), i, end)
}

// call gives text, which stands for the value from i to end, to UnmarshalJSON or UnmarshalText.
func (d *Decoder) call(pl *plan, p mem.Pointer, text []byte, i, end int) int {
	if !d.check() {
		return scan.Bad
	}
	var err error
	first := byte('"')
	if pl.method == jsonMethod {
		first = text[0] // which the method may overwrite
	}
	switch v := pl.ref.Pointer(p); {
	case d.SkipMethods:
		d.faults++ // so that a key makes no entry
	case pl.method == jsonMethod:
		err = v.(json.Unmarshaler).UnmarshalJSON(text)
	default:
		err = v.(encoding.TextUnmarshaler).UnmarshalText(text)
	}
	if err != nil && d.Strict {
		return d.strictMethodFailed(pl, err, first, i, end)
	} else if err != nil {
		return d.methodFailed(pl.method, err, i, end)
	}
	return end
}

// methodFailed records the error of a method on the value from i to end.
func (d *Decoder) methodFailed(m method, err error, i, end int) int {
	f := failure{err: err, at: i, method: m}
	if dialect.ErrorsStop || isFatal(err) {
		return d.abort(f)
	}
	if d.isFirstFault() {
		d.failure = f
	}
	return end
}
