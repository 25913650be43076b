package fill

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"strconv"
	"time"
)

func hasMarshaler(pointer any) bool {
	switch pointer.(type) {
	case json.Marshaler, json.Unmarshaler, encoding.TextMarshaler, encoding.TextUnmarshaler:
		return true
	}
	return false
}

// custom fills a type that encodes itself, and so has rules of its own. It takes
// the first guess that the type accepts, and otherwise leaves v zero.
func (f *filler) custom(v reflect.Value, name string) {
	f.byKind(v, name)
	target := v.Addr().Interface()
	if !v.IsZero() && survives(target) {
		return
	}
	instant := f.Instant(time.Second)
	guesses := []string{
		f.digits(),
		strconv.Quote(instant.Format(time.RFC3339)),
		strconv.Quote(instant.Format(time.DateOnly)),
		strconv.Quote(f.UUID()),
		strconv.Quote(f.digits()),
		strconv.Quote(f.duration().String()),
		`"192.0.2.1"`,
	}
	for _, guess := range guesses {
		v.SetZero()
		if succeeds(func() bool { return json.Unmarshal([]byte(guess), target) == nil }) && survives(target) {
			return
		}
	}
	v.SetZero()
}

// survives reports whether the JSON of what pointer points to is read back as it was.
func survives(pointer any) bool {
	return succeeds(func() bool {
		back := reflect.New(reflect.TypeOf(pointer).Elem()).Interface()
		text, err := json.Marshal(pointer)
		if err != nil || json.Unmarshal(text, back) != nil {
			return false
		}
		again, err := json.Marshal(back)
		return err == nil && bytes.Equal(text, again)
	})
}

// succeeds takes a panic for a refusal, as from a method that looks a guess up in a table.
func succeeds(try func() bool) bool {
	defer func() { _ = recover() }()
	return try()
}
