package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

func TestModelReadsWhatItWrites(t *testing.T) {
	forSeeds(t, 400, func(g *hessiantest.Gen) error {
		values := []any{g.Graph(3), g.Graph(3)}
		read, err := hessiantest.Read(g.Write(values...))
		return errors.Join(err, hessiantest.DiffShared(hessiantest.Generic(read...), hessiantest.Generic(values...)))
	})
}

func TestRandomGraphsInRandomForms(t *testing.T) {
	forSeeds(t, 1600, func(g *hessiantest.Gen) error {
		v := g.Graph(3)
		want := hessiantest.Generic(v)[0]
		if err := decodesTo(g.Write(v), &want, hessiantest.DiffShared); err != nil {
			return err
		}
		data, err := hessian.Marshal(want)
		read, modelErr := hessiantest.Read(data)
		if err = errors.Join(err, modelErr); err != nil {
			return err
		}
		return errors.Join(diffBytes(data, wire(read...)), hessiantest.DiffLoose(hessiantest.Generic(read...), []any{want}))
	})
}

func TestRandomStreamsWithSkipsAndMismatches(t *testing.T) {
	forSeeds(t, 1200, func(g *hessiantest.Gen) error {
		values := make([]any, 8)
		for i := range values {
			values[i] = g.Graph(2)
		}
		d := hessian.NewDecoder(hessiantest.Pick(g, iotest.HalfReader, iotest.OneByteReader)(bytes.NewReader(g.Write(values...))))
		var got, kept []any
		diff := hessiantest.DiffShared
		for _, v := range values {
			var err error
			switch g.IntN(6) {
			case 0, 1:
				err = d.Skip()
			case 2:
				// What a failed call decoded may be forgotten, and decoded again.
				_, diff = d.Decode(reflect.New(g.Type(2)).Interface()), hessiantest.Diff
			default:
				got, kept = append(got, nil), append(kept, v)
				err = d.Decode(&got[len(got)-1])
			}
			if err != nil {
				return err
			}
		}
		return diff(append([]any{}, got...), hessiantest.Generic(kept...))
	})
}

func TestRandomGoTypes(t *testing.T) {
	forSeeds(t, 1600, func(g *hessiantest.Gen) error {
		typ := g.Type(3)
		for range 3 {
			if err := checkGoValue(g, g.Value(typ)); err != nil {
				return fmt.Errorf("%v: %w", typ, err)
			}
		}
		return nil
	})
}

func checkGoValue(g *hessiantest.Gen, v any) error {
	data, err := hessian.Marshal(v)
	read, modelErr := hessiantest.Read(data)
	if err = errors.Join(err, modelErr); err != nil {
		return err
	}
	return errors.Join(
		prefixed("Java's forms:", diffBytes(data, wire(read...))),
		prefixed("round trip:", decodesTo(data, v, hessiantest.DiffShared)),
		prefixed("other forms:", decodesTo(g.Write(read...), v, hessiantest.DiffShared)),
		prefixed("meaning:", hessiantest.Diff(hessiantest.Normalize(read[0]), hessiantest.Normalize(hessiantest.Model(v)))),
	)
}

// A value that is skipped and then referred to must decode as if it stood there.
func TestRandomGoTypesThroughReferences(t *testing.T) {
	forSeeds(t, 800, func(g *hessiantest.Gen) error {
		typ := g.Struct(3)
		v := reflect.ValueOf(g.Value(typ)).Elem()
		want := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "A", Type: typ}, {Name: "B", Type: reflect.PointerTo(typ)}}))
		want.Elem().Field(0).Set(v)
		m := hessiantest.Model(v.Interface())
		if m != nil {
			want.Elem().Field(1).Set(v.Addr())
		}
		names := []string{"skipped", "a", "b"}
		g.Shuffle(3, reflect.Swapper(names))
		return decodesTo(g.Write(&hessiantest.Object{Class: "t.T", Names: names, Values: []any{m, m, m}}), want.Interface(), hessiantest.Diff)
	})
}

func TestDamagedInput(t *testing.T) {
	seeds := fuzzSeeds(t)
	forSeeds(t, 8000, func(g *hessiantest.Gen) error {
		data := hessiantest.Pick(g, seeds...)
		if g.OneIn(2) {
			data = g.Write(g.Graph(2))
		}
		data = g.Damage(data)
		return errors.Join(checkInput(data, reflect.TypeFor[any]()), checkInput(data, hessiantest.Pick(g, fuzzTargets...)))
	})
}

func TestConcurrentUse(t *testing.T) {
	type late struct{ X int32 }
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for seed := range uint64(20) {
				g := hessiantest.NewGen(1<<32 + seed) // the workers meet the same new types
				check(t, checkGoValue(g, g.Value(g.Struct(2))))
				check(t, decodesTo(marshaled(t, accounts(3)), new(any(accounts(3))), hessiantest.DiffShared))
				if worker == 0 {
					hessian.Register[late]("t.Late")
				}
			}
		})
	}
	group.Wait()
}
