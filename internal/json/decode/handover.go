package decode

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/mem"
)

// decodeForeign is the plan for types that JSON does not support, and for those
// that only encoding/json has rules for.
func decodeForeign(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	if i = d.settle(i); i < 0 {
		return i
	}
	if pl.callsUser && d.Byte(i) != 'n' {
		// Through a pointer, so that methods see the value's own address.
		pointer := p
		return d.handOver(&plan{typ: reflect.PointerTo(pl.typ), takesContainers: true}, mem.Pointer(&pointer), i)
	}
	return d.handOver(pl, p, i)
}

// handOver has encoding/json decode the value at i. That words a mismatch, and
// settles the corners in which its versions differ.
func (d *Decoder) handOver(pl *plan, p mem.Pointer, i int) int {
	if !d.check() {
		return scan.Bad
	}
	end := d.Skip(i)
	value, target := d.Bytes(i, end), reflect.NewAt(pl.typ, p).Elem()
	if !pl.takesContainers {
		value = hollow(value)
	}
	substitute := pl.methodsHidden || pl.isText
	if substitute {
		target = reflect.New(standIn(pl)).Elem()
	}
	earlier := d.failure.err
	if _, goOn := d.ask(target, pl.quoted, value, i, i); !goOn {
		return stop
	}
	if err, ok := d.failure.err.(*json.UnmarshalTypeError); ok && earlier == nil { //nolint:errorlint // ask has just made it
		d.failure.blamesSlot = pl.isText && dialect.TextBlamesSlot
		if substitute {
			err.Type = pl.typ
		}
	}
	return end
}

// hollow blanks the content of an array or object. That cannot matter to a
// mismatch, and ask would nest it one level deeper.
func hollow(value []byte) []byte {
	if value[0]|0x20 != '{' {
		return value
	}
	return slices.Concat(value[:1], bytes.Repeat([]byte{' '}, len(value)-2), value[len(value)-1:])
}

// standIn returns a type that refuses, in the same words, all that pl refuses. As
// a field, pl's own type might have other methods in reach than it has here.
func standIn(pl *plan) reflect.Type {
	t := pl.typ
	switch zero := reflect.Zero(t); {
	case pl.isText:
		return reflect.TypeFor[failedText]()
	case zero.CanInt():
		return reflect.TypeFor[int8]()
	case zero.CanUint():
		return reflect.TypeFor[uint8]()
	case zero.CanFloat():
		return reflect.TypeFor[float32]()
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return reflect.TypeFor[[]byte]()
	}
	return reflect.TypeFor[func()]()
}

// ask has encoding/json decode value into target, as if value stood at index i.
// An error belongs to the value at owner.
func (d *Decoder) ask(target reflect.Value, quoted bool, value []byte, i, owner int) (ok, goOn bool) {
	// As a field, the value can have the string option, and a second field shows
	// whether an error ends decoding.
	const name = "taut:value"
	const before, after = `{"` + name + `":`, `,"WentOn":true}`
	tag := reflect.StructTag(`json:"` + name + `"`)
	if quoted {
		tag = `json:"` + name + `,string"`
	}
	wrapper := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Value", Type: target.Type(), Tag: tag},
		{Name: "WentOn", Type: reflect.TypeFor[bool]()},
	}))
	wrapper.Elem().Field(0).Set(target)

	dialect.HandOver()
	reference := json.NewDecoder(bytes.NewReader(slices.Concat([]byte(before), value, []byte(after))))
	if d.UseNumber {
		reference.UseNumber()
	}
	if d.DisallowUnknownFields {
		reference.DisallowUnknownFields()
	}
	f := failure{err: reference.Decode(wrapper.Interface()), at: owner}
	target.Set(wrapper.Elem().Field(0))
	if f.err == nil {
		return true, true
	}

	if err, ok := f.err.(*json.UnmarshalTypeError); ok && err != nil { //nolint:errorlint // only its own errors are rebased
		if err.Field, f.relative = strings.CutPrefix(err.Field, name); f.relative {
			err.Offset += int64(i - len(before))
		}
		if !dialect.PathFromInput {
			err.Field = strings.TrimPrefix(err.Field, ".")
		}
	}
	if goOn = wrapper.Elem().Field(1).Bool(); goOn {
		d.save(f)
	} else {
		d.failure = f
	}
	return false, goOn
}

// askMember has encoding/json decode, into target, an object with only the key at
// index key, and value. An error belongs to the object at owner.
func (d *Decoder) askMember(target reflect.Value, key int, value []byte, owner int) (ok bool) {
	object := slices.Concat([]byte("{"), d.Bytes(key, d.Colon(d.SkipString(key))), value, []byte("}"))
	ok, _ = d.ask(target, false, object, key-1, owner)
	return ok
}
