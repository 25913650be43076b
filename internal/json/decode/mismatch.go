package decode

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
)

// A value that does not fit its target is an error, after which decoding goes on.
// Only the first is reported, so the others cost no more than passing them.

var (
	errNotText      = errors.New("JSON value must be string type")
	errHiddenStruct = errors.New("cannot set embedded pointer to unexported struct type")

	float64Type = reflect.TypeFor[float64]()
)

// mismatch refuses the value at i, which is of the wrong kind for pl.
func (d *Decoder) mismatch(pl *plan, i int) int {
	if d.Strict {
		return d.strictMismatch(pl, i)
	}
	end := d.Skip(i)
	if end < 0 || !d.isFirstFault() {
		return end
	}
	if pl.method != textMethod {
		d.setTypeError(pl.typ, kindName(d.Byte(i)), nil, i, end)
	} else {
		d.setTypeError(pl.typ, kindName(d.Byte(i)), errNotText, i, end)
		d.failure.blamesSlot = dialect.TextBlamesSlot
	}
	return end
}

// kindName names the kind of value that starts with c.
func kindName(c byte) string {
	switch c {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}

// setTypeError records that the value from i to end, described as what, does not fit t.
// Only the dialects on json/v2 show the cause.
func (d *Decoder) setTypeError(t reflect.Type, what string, cause error, i, end int) {
	switch {
	case dialect.OffsetsBeforeValue:
		end = i
	case d.Byte(i)|0x20 == '{':
		end = i + 1
	}
	d.setTypeErrorAt(t, what, cause, i, end)
}

func (d *Decoder) setTypeErrorAt(t reflect.Type, what string, cause error, i, offset int) {
	err := &json.UnmarshalTypeError{Value: what, Type: t, Offset: int64(d.offset(offset))}
	setCause(err, cause)
	d.failure = failure{err: err, at: i, needsPath: true}
}

// badNumber records that text, which is the value from i to end or its content, is no number of type t.
func (d *Decoder) badNumber(t reflect.Type, text []byte, i, end int) {
	if d.isFirstFault() {
		d.setTypeError(t, "number "+string(text), nil, i, end)
	}
}

// hugeNumber records that the number from i to end does not fit the float64 of an any.
// It returns what the any then holds, if that is set at all.
func (d *Decoder) hugeNumber(i, end int) any {
	if !dialect.HugeNumbersStored {
		if d.isFirstFault() {
			d.setTypeErrorAt(float64Type, "number "+string(d.Bytes(i, end)), nil, i, end+1)
		}
		return nil
	}
	d.badNumber(float64Type, d.Bytes(i, end), i, end)
	return d.saturated(math.MaxFloat64, i)
}

// saturated returns what json/v2 stores for the number at i, which lies beyond limit.
func (d *Decoder) saturated(limit float64, i int) float64 {
	switch {
	case !dialect.FloatsSaturate:
		return 0
	case d.Byte(i) == '-' || d.Byte(i+1) == '-' && d.Byte(i) == '"':
		return -limit
	}
	return limit
}

// noImplementation refuses the value at i for an interface that has methods, and holds no pointer.
func (d *Decoder) noImplementation(pl *plan, v reflect.Value, i int) int {
	if dialect.InterfacesCleared {
		v.SetZero()
		end := d.refuseUnread(pl.typ, nil, i)
		if end >= 0 && d.failure.at == i && i != d.start {
			d.failure.ofObject = d.Byte(d.SkipSpace(end)) == ':'
		}
		return end
	}
	if startsNumber(d.Byte(i)) && !d.UseNumber {
		if _, end, ok := d.rareFloat(i); !ok && end >= 0 {
			d.hugeNumber(i, end)
			return end
		}
	}
	return d.mismatch(pl, i)
}

// refuseUnread is mismatch where json/v2 finds the fault before it reads the value.
func (d *Decoder) refuseUnread(t reflect.Type, cause error, i int) int {
	if i = d.settle(i); i < 0 {
		return scan.Bad
	}
	if d.isFirstFault() {
		d.setTypeErrorAt(t, kindName(d.Byte(i)), cause, i, i)
	}
	return d.Skip(i)
}
