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
	data    [][]byte // what it decodes, for each value
	written int      // the size of all that it encodes
}

// contest checks taut, the reference and the peers. An error other than
// [errWrong] says why the type does not support the format.
func (in *input) contest(f *format, peers []Library) (contest, error) {
	s, judge, err := in.standards(f)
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
	} else if _, guest, err := in.standards(f.guest); err == nil {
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

// A standard is what a right round trip of one value gives in one format.
type standard struct {
	value
	in      *input
	loss    loss
	judge   Library // the reference, or else taut
	written []byte  // by the judge
	data    []byte  // what is decoded: that, or the user's sample
	want    any
}

// standards has one for each value.
type standards []standard

// standards returns what the libraries of f are held to, and the judge, which meets it.
func (in *input) standards(f *format) (all standards, judge entrant, err error) {
	if f.messages && !in.isMessage {
		return nil, judge, errors.New("the type is not a Protobuf message")
	}
	all = make(standards, len(in.values))
	for i, v := range in.values {
		if all[i], err = in.standard(f, v); err != nil {
			return nil, judge, v.blame(err)
		}
	}
	if !slices.ContainsFunc(all, func(s standard) bool { return !in.isZero(s.want) }) {
		return nil, judge, errors.New("it carries nothing of the value")
	}
	judge, err = all.admit(all[0].judge, false)
	return all, judge, err
}

func (in *input) standard(f *format, v value) (s standard, err error) {
	defer recoverTo(&err)
	s = standard{value: v, in: in, loss: f.loss, judge: *cmp.Or(f.reference, &f.taut), want: v.filled()}
	if s.written, err = s.judge.Marshal(s.want); err != nil {
		return s, err
	}
	if s.data = s.written; f == in.sampleFormat {
		s.data = v.sample
	}
	// A struct's tags and methods may drop data on purpose, and a reference knows which.
	if f.reference != nil && !in.isMessage {
		s.want = in.newValue()
		err = s.judge.Unmarshal(s.data, s.want)
	}
	return s, err
}

// admit checks a library on every value.
func (all standards) admit(lib Library, exact bool) (e entrant, err error) {
	defer recoverTo(&err)
	if lib.Register != nil {
		for _, t := range typesIn(nil, reflect.TypeOf(all[0].want)) {
			lib.Register(t)
		}
	}
	e = entrant{Library: lib, in: all[0].in, data: make([][]byte, len(all))}
	for i, s := range all {
		written, err := s.check(lib, exact)
		if err != nil {
			return e, s.blame(err)
		}
		e.data[i], e.written = s.data, e.written+len(written)
	}
	return e, nil
}

// check makes the round trip twice, since only the second time meets reused memory.
func (s standard) check(lib Library, exact bool) (written []byte, err error) {
	for range 2 {
		if written, err = lib.Marshal(s.filled()); err != nil {
			return nil, err
		}
		if exact && !bytes.Equal(written, s.written) && !s.varies() {
			return nil, fmt.Errorf("it encodes to other bytes than %s did", s.judge.Name)
		}
		if err := cmp.Or(s.reads(lib, s.data, s.want), s.readsBack(written)); err != nil {
			return nil, err
		}
	}
	return written, nil
}

// varies reports whether the judge's own bytes differ from call to call, as they do
// if a type's method ranges over a map. Two keys change places in one call of eight.
func (s standard) varies() bool {
	const tries = 200
	value := s.filled()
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
