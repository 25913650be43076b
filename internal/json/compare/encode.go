package compare

import (
	"bytes"
	"errors"
	"reflect"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/switchover"
)

// Layout says how output is indented.
type Layout struct {
	Indented       bool
	Prefix, Indent string
}

// Encode runs a call that encodes v. The trial must write holes in place of calling users' methods.
func Encode(name string, v any, layout Layout, trial, reference Output) ([]byte, error) {
	typ := "<nil>"
	if v != nil {
		typ = reflect.TypeOf(v).String()
	}
	var found survey
	call := text(name, typ, trial, reference)
	call.TrialFirst = true
	call.Skip = func() switchover.Skip {
		found = surveyOf(v)
		return found.skip
	}
	call.Diff = func(got, want []byte) *switchover.Path { return diffEncoded(got, want, layout, reflect.ValueOf(v)) }
	call.Excuse = func(got, want switchover.Outcome[[]byte]) switchover.Skip {
		switch {
		case errors.Is(got.Err, dialect.ErrLeft):
			return switchover.LeftToReference
		case string(got.Result) == encode.Hole:
			return switchover.OwnMarshaler
		case got.Err == nil && want.Err == nil && hasTiedKeys(layout.undo(got.Result)) && hasTiedKeys(layout.undo(want.Result)):
			return switchover.TiedKeys
		case !found.holes && !hasHoles(got.Result):
			return switchover.NoSkip
		case want.Err != nil:
			return switchover.FailedMethod
		}
		// The trial ran before the methods. It gives the same again, unless they changed the value.
		if surveyOf(v).skip != switchover.NoSkip {
			return switchover.MeddlingMethod
		}
		if again, err := trial(); !bytes.Equal(again, got.Result) || (err == nil) != (got.Err == nil) {
			return switchover.MeddlingMethod
		}
		return switchover.NoSkip
	}
	return call.Run()
}

// maxDepth ends the survey of a cyclic value, which is then left to the reference.
const maxDepth = 1000

// survey is what there is in the parts of a value that a trial would encode.
type survey struct {
	holes bool
	skip  switchover.Skip
}

func surveyOf(v any) (s survey) {
	s.visit(reflect.ValueOf(v), 0)
	return s
}

func (s *survey) visit(v reflect.Value, depth int) {
	if s.skip != switchover.NoSkip || !v.IsValid() || isPlain(v.Type()) {
		return
	}
	// Of two times that cannot be keys, the map's random order picks the one to fail on.
	s.holes = s.holes || v.Kind() == reflect.Map && !isUsers(v.Type().Key()) && v.Type().Key().Kind() != reflect.String
	switch f, kind := factsOf(v.Type()), v.Kind(); {
	case f.marshals, f.pointerMarshals && v.CanAddr(), kind == reflect.Map && marshalsKeys(v.Type()):
		s.holes = true
	case f.foreign:
		s.skip = switchover.OwnMarshaler
	case kind == reflect.Struct:
		for _, field := range f.fields {
			if s.holes = s.holes || field.optional; !field.optional {
				s.visit(field.in(v), depth)
			}
		}
	case depth == maxDepth:
		s.skip = switchover.TooDeep
	case kind == reflect.Pointer, kind == reflect.Interface:
		s.visit(v.Elem(), depth+1)
	case (kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map) && !isPlain(v.Type().Elem()):
		for _, elem := range v.Seq2() {
			s.visit(elem, depth+1)
		}
	}
}

// isPlain reports whether t is a predeclared scalar.
func isPlain(t reflect.Type) bool {
	return (t.Kind() <= reflect.Float64 || t.Kind() == reflect.String) && t.PkgPath() == ""
}

// marshalsKeys reports whether a user's method may encode the keys of the map type t.
func marshalsKeys(t reflect.Type) bool {
	key := t.Key()
	return key.Kind() == reflect.Interface || key.Kind() != reflect.String && hasText(key) && isUsers(key)
}
