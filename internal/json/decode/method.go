package decode

import (
	"encoding"
	"encoding/json"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
)

// Users' methods get a copy of their input. Some keep it, against the rules, and
// must not find another request's bytes in it later.

func decodeUnmarshaler(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if !d.check() {
		return scan.Bad
	}
	i = d.SkipSpace(i)
	next, _ := d.callJSON(pl, p, i, i)
	return next
}

func decodeText(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if d.Byte(i) != '"' {
		return d.unexpected(pl, p, i)
	}
	if !d.check() {
		return scan.Bad
	}
	next, _ := d.callText(pl, p, i, i)
	return next
}

// callJSON gives the value at i to UnmarshalJSON. An error belongs to the value at owner.
func (d *Decoder) callJSON(pl *plan, p mem.Pointer, i, owner int) (next int, ok bool) {
	if next = d.Skip(i); d.SkipMethods {
		return next, false
	}
	raw := d.slabs.Clone(d.Bytes(i, next), d.inputLeft(i))
	if err := pl.ref.Pointer(p).(json.Unmarshaler).UnmarshalJSON(raw); err != nil {
		return d.methodFailed(&failedJSON{err}, owner, next), false
	}
	return next, true
}

// callText gives the string at i to UnmarshalText, as callJSON does.
func (d *Decoder) callText(pl *plan, p mem.Pointer, i, owner int) (next int, ok bool) {
	content, next := d.Unquote(i)
	if d.SkipMethods {
		return next, false
	}
	text := d.slabs.Clone(content, d.inputLeft(i))
	if err := pl.ref.Pointer(p).(encoding.TextUnmarshaler).UnmarshalText(text); err != nil {
		return d.methodFailed(&failedText{err}, owner, next), false
	}
	return next, true
}

// failedJSON and failedText repeat the failure of a user's method.
type (
	failedJSON struct{ err error }
	failedText struct{ err error }
)

func (f *failedJSON) UnmarshalJSON([]byte) error { return f.err }
func (f *failedText) UnmarshalText([]byte) error { return f.err }

// methodFailed records the error of failed, as encoding/json would pass it on.
func (d *Decoder) methodFailed(failed any, owner, end int) int {
	if !dialect.ErrorsStop && d.failure.err != nil {
		return end
	}
	dialect.HandOver()
	d.failure = failure{err: json.Unmarshal([]byte(`""`), failed), at: owner}
	if dialect.ErrorsStop {
		return stop
	}
	return end
}
