package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/taut/taut/internal/measure/fill"
)

// input is the value that is timed.
type input struct {
	newValue  func() any // returns a pointer to a zero value
	filled    func() any // returns a pointer to a new copy of the value
	isMessage bool

	sample       []byte // without white space, as it would be sent
	sampleFormat *format
	notes        []string
}

func (in *input) notef(format string, args ...any) {
	in.notes = append(in.notes, fmt.Sprintf(format, args...))
}

func (j Job) newInput(newValue func() any) (*input, error) {
	in := &input{newValue: newValue}
	_, in.isMessage = fill.AsMessage(newValue())
	if j.Sample != nil {
		return in, in.useSample(j.Sample)
	}
	in.filled = func() any {
		value := newValue()
		fill.Value(value, j.Seed)
		return value
	}
	return in, nil
}

func (in *input) useSample(text []byte) error {
	if in.sampleFormat = &jsonFormat; in.isMessage {
		in.sampleFormat = &protoJSONFormat
	}
	reader := in.sampleFormat.reference
	value := in.newValue()
	if err := reader.Unmarshal(text, value); err != nil {
		return err
	}
	if in.isZero(value) {
		return errors.New("it leaves the value empty; do its keys match the fields?")
	}
	if !in.isMessage {
		strict := json.NewDecoder(bytes.NewReader(text))
		strict.DisallowUnknownFields()
		if err := strict.Decode(in.newValue()); err != nil {
			in.notef("The sample has more than the type holds, which decoding skips: %s.", strings.TrimPrefix(err.Error(), "json: "))
		}
	}
	in.filled = func() any {
		value := in.newValue()
		if err := reader.Unmarshal(text, value); err != nil {
			panic(err)
		}
		return value
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, text)
	in.sample = compact.Bytes()
	return err
}

func (in *input) isZero(value any) bool { return loss{}.compare(value, in.newValue()) == nil }
