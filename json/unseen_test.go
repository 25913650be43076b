package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

// These tests change the fields that JSON does not see while a call runs. A write
// to one shows as a lost count or a dropped lock; a read shows only under -race.

type tally struct {
	lock  sync.Mutex
	count int
	last  *int
}

// guardedType returns a struct with tallies that JSON does not see, among random
// fields and more such structs. None is in a list or has omitzero, since
// encoding/json itself moves, clears and tests those as a whole.
func guardedType(g *jsontest.Gen, depth int) reflect.Type {
	fields := make([]reflect.StructField, 2+g.IntN(5))
	for i := range fields {
		f := reflect.StructField{Name: "F" + strconv.Itoa(i), Type: reflect.TypeFor[tally]()}
		switch n := g.IntN(7); {
		case n == 0:
			f.Name, f.PkgPath = "f"+strconv.Itoa(i), "json_test"
		case n == 1:
			f.Tag = `json:"-"`
		case n < 4 && depth > 0:
			if f.Type = guardedType(g, depth-1); g.OneIn(2) {
				f.Type = reflect.PointerTo(f.Type)
			}
			f.Tag = jsontest.Pick[reflect.StructTag](g, "", "", `json:",omitempty"`, `json:",embed"`, `json:",string"`, `json:"x,case:strict"`)
		case n == 4:
			f.Type = g.Type()
		default:
			f.Type = jsontest.Pick(g, jsontest.Zoo()...)
		}
		fields[i] = f
	}
	return reflect.StructOf(fields)
}

// tallies returns those that v leads to.
func tallies(v reflect.Value) (found []*tally) {
	switch {
	case v.Kind() == reflect.Pointer && !v.IsNil():
		return tallies(v.Elem())
	case v.Type() == reflect.TypeFor[tally]():
		return []*tally{(*tally)(v.Addr().UnsafePointer())}
	case v.Kind() == reflect.Struct && v.Type().Name() == "":
		for _, field := range v.Fields() {
			found = append(found, tallies(field)...)
		}
	}
	return found
}

// meddle runs call while another goroutine counts in the tallies of v, which are
// zero before and after. If hold is set, their locks are held meanwhile.
func meddle(v any, hold bool, call func() error) error {
	all := tallies(reflect.ValueOf(v))
	for _, t := range all {
		if hold {
			t.lock.Lock()
		}
	}
	var stop atomic.Bool
	var wg sync.WaitGroup
	rounds := 0
	wg.Go(func() {
		for ; rounds == 0 || !stop.Load(); rounds++ {
			for _, t := range all {
				t.count++
				t.last = &rounds
			}
			runtime.Gosched()
		}
	})
	err := func() error {
		defer wg.Wait()
		defer stop.Store(true)
		return call()
	}()
	for _, t := range all {
		if free := t.lock.TryLock(); t.count != rounds || free == hold {
			err = fmt.Errorf("an unseen field was written: count %d of %d, lock free: %t", t.count, rounds, free)
		}
		*t = tally{}
	}
	return err
}

func TestUnseenFieldsInDecoding(t *testing.T) {
	var arena json.Arena
	forSeeds(t, 200, func(g *jsontest.Gen) error {
		typ := guardedType(g, 2)
		for _, g.Noise = range []float64{0, 0.3} {
			doc := g.Document(typ)
			for _, doc := range [][]byte{doc, g.Corrupt(doc), []byte("[]")} {
				hold, into := g.OneIn(2), jsontest.Pick(g, zeroOf(typ), filled(typ, g.Uint64()))
				unmarshal := jsontest.Pick(g, json.Unmarshal, arena.Unmarshal)
				err := jsontest.CheckUnmarshal(func(doc []byte, v any) error {
					return meddle(v, hold, func() error { return unmarshal(doc, v) })
				}, doc, into)
				if err := errors.Join(err, checkMeddledStream(doc, hold, into)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func checkMeddledStream(doc []byte, hold bool, into target) error {
	run := func(newDecoder func(io.Reader) decoder) func() string {
		return func() string {
			// The wording of a bad escape depends on where a read ends, so both get the same reads.
			dec := newDecoder(iotest.OneByteReader(bytes.NewReader(doc)))
			return jsontest.Decoded(into(), func(v any) error { return meddle(v, hold, func() error { return dec.Decode(v) }) })
		}
	}
	if err := jsontest.Compare(run(ourDecoder), run(referenceDecoder)); err != nil {
		return fmt.Errorf("stream %s\ntarget %s\n%w", jsontest.Brief(doc), describe(into()), err)
	}
	return nil
}

func TestUnseenFieldsInEncoding(t *testing.T) {
	forSeeds(t, 200, func(g *jsontest.Gen) error {
		hold := g.OneIn(2)
		return jsontest.CheckMarshal(func(v any) (out []byte, err error) {
			err = meddle(v, hold, func() error {
				out, err = json.Marshal(v)
				return err
			})
			return out, err
		}, g.Value(guardedType(g, 2)))
	})
}

type lockedSettings struct {
	mu    sync.Mutex
	Name  string
	Limit int
	Loads int `json:"-"`
}

func TestTargetThatHoldsItsOwnLock(t *testing.T) {
	const goroutines, rounds = 4, 300
	for name, decode := range decoders {
		for _, doc := range []string{`[]`, `{"Name":"a"}`, `{"Limit":"a"}`, `{"Name":"a",x}`, `{"Name":`} {
			s := new(lockedSettings)
			var wg sync.WaitGroup
			for range goroutines {
				wg.Go(func() {
					for range rounds {
						s.mu.Lock()
						_ = decode([]byte(doc), s) // other tests compare the error
						s.Name = ""
						s.Loads++
						s.mu.Unlock()
					}
				})
			}
			if wg.Wait(); s.Loads != goroutines*rounds {
				t.Errorf("%s of %s: %d loads were counted", name, doc, s.Loads)
			}
		}
	}
}

func TestLockTakenWhileDecodeWaits(t *testing.T) {
	for _, rest := range []string{``, `x`, `"a"}`, `1}`} {
		var s lockedSettings
		r, w := io.Pipe()
		done := make(chan error)
		go func() { done <- json.NewDecoder(r).Decode(&s) }()
		// The second write returns once Decode has asked for more.
		for _, piece := range []string{`{"Name":"a","Limit":`, ` `} {
			_, err := io.WriteString(w, piece)
			must(t, err)
		}
		s.mu.Lock()
		s.Loads = 7
		_, err := io.WriteString(w, rest)
		must(t, errors.Join(err, w.Close()))
		if err := <-done; (err == nil) != (rest == `1}`) {
			t.Errorf("ending in %q: error %v", rest, err)
		}
		if s.mu.TryLock() || s.Loads != 7 {
			t.Errorf("ending in %q: the lock or the count was overwritten", rest)
		}
	}
}
