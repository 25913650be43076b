package harness

import (
	"fmt"

	"github.com/taut/taut/internal/measure/fill"
)

// input is the values that are timed.
type input struct {
	newValue  func() any // returns a pointer to a zero value
	values    []value
	isMessage bool

	sampleFormat *format // nil for a seeded value
	notes        []string
}

type value struct {
	filled func() any // returns a pointer to a new copy of the value
	sample []byte     // without white space, as it would be sent
	place  string     // tells it from the other samples, if there are some
}

// blame adds to an error which sample it is about.
func (v value) blame(err error) error {
	if err == nil || v.place == "" {
		return err
	}
	return fmt.Errorf("%w (%s)", err, v.place)
}

func (in *input) notef(format string, args ...any) {
	in.notes = append(in.notes, fmt.Sprintf(format, args...))
}

func (j Job) newInput(newValue func() any) (*input, error) {
	in := &input{newValue: newValue}
	_, in.isMessage = fill.AsMessage(newValue())
	if j.Samples != nil {
		return in, in.useSamples(j.Samples, j.Seed)
	}
	in.values = []value{{filled: func() any {
		value := newValue()
		fill.Value(value, j.Seed)
		return value
	}}}
	return in, nil
}

func (in *input) isZero(value any) bool { return loss{}.compare(value, in.newValue()) == nil }
