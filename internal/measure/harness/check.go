package harness

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

var errWrong = errors.New("taut's result is not that of the reference")

// A contest is the libraries whose round trips in one format are right.
type contest struct {
	format   string
	entrants []entrant
}

type entrant struct {
	Library
	in      *input
	data    []byte // what it decodes
	written int    // the size of what it encodes
}

// contest checks taut, the reference and the peers. An error other than
// [errWrong] says why the type does not support the format.
func (in *input) contest(f *format, peers []Library) (contest, error) {
	s, judge, err := in.standard(f)
	if err != nil {
		return contest{}, err
	}
	c := contest{f.name, []entrant{judge}}
	if f.reference != nil {
		ours, err := s.admit(f.taut, f.exact)
		if err != nil {
			return contest{}, fmt.Errorf("%w: %w", errWrong, err)
		}
		c.entrants = []entrant{ours, judge}
	} else if _, guest, err := in.standard(f.guest); err == nil {
		c.entrants = append(c.entrants, guest)
		in.notef("The reference of %s is not a Go library, so its rows show %s on the same value.", f.name, guest.Name)
	}
	for _, peer := range peers {
		if e, err := s.admit(peer, false); err != nil {
			in.notef("Left out %s: %v.", peer.Name, err)
		} else {
			c.entrants = append(c.entrants, e)
		}
	}
	return c, nil
}

// A standard is what a right round trip gives in one format.
type standard struct {
	in      *input
	loss    loss
	judge   Library // the reference, or else taut
	written []byte  // by the judge
	data    []byte  // what is decoded: that, or the user's sample
	want    any
}

// standard returns what the libraries of f are held to, and the judge, which meets it.
func (in *input) standard(f *format) (s standard, judge entrant, err error) {
	defer recoverTo(&err)
	if f.messages && !in.isMessage {
		return s, judge, errors.New("the type is not a Protobuf message")
	}
	s = standard{in: in, loss: f.loss, judge: *cmp.Or(f.reference, &f.taut), want: in.filled()}
	if s.written, err = s.judge.Marshal(s.want); err != nil {
		return s, judge, err
	}
	if s.data = s.written; f == in.sampleFormat {
		s.data = in.sample
	}
	// A struct's tags and methods may drop data on purpose, and a reference knows which.
	if f.reference != nil && !in.isMessage {
		s.want = in.newValue()
		if err := s.judge.Unmarshal(s.data, s.want); err != nil {
			return s, judge, err
		}
	}
	if in.isZero(s.want) {
		return s, judge, errors.New("it carries nothing of the value")
	}
	judge, err = s.admit(s.judge, false)
	return s, judge, err
}

// admit checks a library twice, since only the second time meets reused memory.
func (s standard) admit(lib Library, exact bool) (e entrant, err error) {
	defer recoverTo(&err)
	if lib.Register != nil {
		for _, t := range typesIn(nil, reflect.TypeOf(s.want)) {
			lib.Register(t)
		}
	}
	var written []byte
	for range 2 {
		if written, err = lib.Marshal(s.in.filled()); err != nil {
			return e, err
		}
		if exact && !bytes.Equal(written, s.written) && !s.varies() {
			return e, fmt.Errorf("it encodes to other bytes than %s did", s.judge.Name)
		}
		if err := cmp.Or(s.reads(lib, s.data, s.want), s.readsBack(written)); err != nil {
			return e, err
		}
	}
	return entrant{lib, s.in, s.data, len(written)}, nil
}

// varies reports whether the judge's own bytes differ from call to call, as they do
// if a type's method ranges over a map. Two keys change places in one call of eight.
func (s standard) varies() bool {
	const tries = 200
	value := s.in.filled()
	for range tries {
		if again, err := s.judge.Marshal(value); err == nil && !bytes.Equal(again, s.written) {
			return true
		}
	}
	return false
}

// readsBack checks that written means what the judge's own output does. That may
// be less than the sample, as for a field that is read but never written.
func (s standard) readsBack(written []byte) error {
	want := s.in.newValue()
	if err := s.judge.Unmarshal(s.written, want); err != nil {
		return err
	}
	return s.reads(s.judge, written, want)
}

func (s standard) reads(lib Library, data []byte, want any) error {
	got := s.in.newValue()
	if err := lib.Unmarshal(data, got); err != nil {
		return err
	}
	return s.loss.compare(got, want)
}

func recoverTo(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v", p)
	}
}

// typesIn appends t and the types that it is made of to found, once each.
func typesIn(found []reflect.Type, t reflect.Type) []reflect.Type {
	if slices.Contains(found, t) {
		return found
	}
	found = append(found, t)
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return typesIn(found, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				found = typesIn(found, field.Type)
			}
		}
	}
	return found
}
