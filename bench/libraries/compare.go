package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/taut/taut/bench/libraries/pipe"
	"github.com/taut/taut/internal/measure"
)

// result is a row's times, in nanoseconds.
type result struct {
	name  string
	built float64            // in taut's build, calling encoding/json
	plain map[string]float64 // in the plain build, for each contender that is right
	wrong []string           // why the others are left out
}

// best returns the fastest contender of the plain build, other than taut.
func (r result) best() string {
	best := pipe.Standard
	for _, peer := range []string{pipe.Goccy, pipe.Sonic} {
		if t, ok := r.plain[peer]; ok && t < r.plain[best] {
			best = peer
		}
	}
	return best
}

// compare checks a row in both builds, and then times it.
func (b builds) compare(row string, config measure.Config) (result, error) {
	right, wrong, err := b.check(row)
	if err != nil {
		return result{}, err
	}
	plainRequest := pipe.Request{Op: pipe.Time, Config: config, Contenders: right}
	tautRequest := pipe.Request{Op: pipe.Time, Config: config, Contenders: []string{pipe.Standard}}
	var plain, taut pipe.Reply
	for range config.Rounds + 1 {
		if plain, err = b.plain.ask(plainRequest); err != nil {
			return result{}, err
		}
		if taut, err = b.taut.ask(tautRequest); err != nil {
			return result{}, err
		}
		plainRequest, tautRequest = pipe.Request{Op: pipe.Resume}, pipe.Request{Op: pipe.Resume}
	}
	r := result{name: row, built: taut.Times[0].Nanos, plain: map[string]float64{}, wrong: wrong}
	for i, contender := range right {
		r.plain[contender] = plain.Times[i].Nanos
	}
	return r, nil
}

// check loads a row, and sorts the plain build's contenders by whether they agree
// with encoding/json. A peer may spell its JSON otherwise; taut may not.
func (b builds) check(row string) (right, wrong []string, err error) {
	request := pipe.Request{Op: pipe.Check, Row: row}
	plain, plainErr := b.plain.ask(request)
	taut, tautErr := b.taut.ask(request)
	if err := errors.Join(plainErr, tautErr); err != nil {
		return nil, nil, err
	}
	const differs = "another result"
	want := plain.Outcomes[0]
	if want.Err != "" {
		return nil, nil, errors.New(want.Err)
	}
	if got := taut.Outcomes[0]; got != want {
		return nil, nil, fmt.Errorf("taut build: %s", cmp.Or(got.Err, differs))
	}
	for _, got := range plain.Outcomes {
		switch {
		case got.Contender == pipe.Taut && got.Exact != want.Exact:
			return nil, nil, fmt.Errorf("taut by import: %s", cmp.Or(got.Err, differs))
		case got.Meaning == want.Meaning:
			right = append(right, got.Contender)
		default:
			wrong = append(wrong, fmt.Sprintf("%s in %s: %.100q", got.Contender, row, cmp.Or(got.Err, differs)))
		}
	}
	return right, wrong, nil
}
