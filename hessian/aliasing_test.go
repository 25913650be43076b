package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"testing/iotest"
	"weak"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// churn makes calls that write over whatever the pools hold.
func churn(g *hessiantest.Gen) error {
	data, err := hessian.Marshal(accounts(5))
	return errors.Join(err, hessian.Unmarshal(data, new(any)), hessian.Unmarshal(g.Write(g.Graph(2)), new(any)))
}

func TestResultsOutliveInputAndLaterCalls(t *testing.T) {
	forSeeds(t, 400, func(g *hessiantest.Gen) error {
		typ := g.Struct(2)
		want, got := g.Value(typ), reflect.New(typ).Interface()
		input := g.Write(hessiantest.Model(want))
		original := bytes.Clone(input)
		out, err := hessian.Marshal(want)
		outCopy := bytes.Clone(out)
		err = errors.Join(err, hessian.Unmarshal(input, got), prefixed("input:", diffBytes(input, original)))
		clear(input)
		return errors.Join(err, churn(g), hessiantest.Diff(got, want), diffBytes(out, outCopy))
	})
}

func TestNamesOutliveInput(t *testing.T) {
	input := wire(listOf(objectOf("t.Outlives", "field", 1), objectOf("t.Outlives", "field", 2)))
	var got []hessian.Object
	must(t, hessian.Unmarshal(input, &got))
	clear(input)
	check(t, hessiantest.Diff(got[1], hessian.Object{Class: "t.Outlives", Fields: map[string]any{"field": int32(2)}}))
}

func TestResultsOutliveTheDecodersBuffer(t *testing.T) {
	var want []any
	for i := range 500 {
		want = append(want, strconv.Itoa(i), []byte(strconv.Itoa(i)))
	}
	d, got := hessian.NewDecoder(iotest.HalfReader(bytes.NewBuffer(wire(want...)))), make([]any, len(want))
	for i := range got {
		must(t, d.Decode(&got[i]))
	}
	check(t, hessiantest.Diff(got, want))
}

func TestWritingToResultsChangesNothingElse(t *testing.T) {
	var got []*account
	want := accounts(50)
	must(t, hessian.Unmarshal(marshaled(t, want), &got))
	for _, a := range slices.Concat(got, want) {
		clear(a.Token)
		a.Token, a.Tags, a.Scores = append(a.Token, "more"...), append(a.Tags, "more"), append(a.Scores, 1)
	}
	check(t, hessiantest.Diff(got, want))
}

func TestCopiesHaveBytesOfTheirOwn(t *testing.T) {
	var got []box[[]byte]
	must(t, hessian.Unmarshal(wire(listOf(append(repeated(objectOf("t.Box", "v", []byte{1}), 3).Items, objectOf("t.X", "v", nil, "f", longText(50)))...)), &got))
	clear(got[1].V)
	check(t, hessiantest.Diff(got, []box[[]byte]{{[]byte{1}}, {[]byte{0}}, {[]byte{1}}, {}}))
}

// spareCapacity looks at the slices below v, which has no cycle.
func spareCapacity(v reflect.Value) (err error) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return spareCapacity(v.Elem())
	case reflect.Struct:
		for f, field := range v.Fields() {
			if f.IsExported() {
				err = errors.Join(err, spareCapacity(field))
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		if v.Kind() == reflect.Slice && v.Cap() != v.Len() {
			return fmt.Errorf("a %v has length %d and capacity %d", v.Type(), v.Len(), v.Cap())
		}
		for _, item := range v.Seq2() {
			err = errors.Join(err, spareCapacity(item))
		}
	}
	return err
}

func TestSlicesHaveNoSpareCapacity(t *testing.T) {
	forSeeds(t, 400, func(g *hessiantest.Gen) error {
		typ := g.Type(3)
		v := g.Value(typ)
		input, typed, generic := g.Write(hessiantest.Model(v)), reflect.New(typ).Interface(), new(any)
		out, err := hessian.Marshal(v)
		err = errors.Join(err, hessian.Unmarshal(input, typed), hessian.Unmarshal(input, generic))
		return errors.Join(err, spareCapacity(reflect.ValueOf([]any{out, typed, generic})))
	})
}

func TestAppendWritesOnlyItsResult(t *testing.T) {
	forSeeds(t, 400, func(g *hessiantest.Gen) error {
		v := []any{g.Text(), g.Binary(), g.Long(), g.Double()}
		want, head := wire(listOf(v...)), g.IntN(20)
		room := hessiantest.Pick(g, 0, len(want)-1, len(want), len(want)+1, len(want)+5000)
		before := bytes.Repeat([]byte{0xa5}, head+room+32)
		buf := bytes.Clone(before)
		got, err := hessian.Append(buf[:head:head+room], v)
		if err == nil && len(want) <= room && &got[0] != &buf[0] {
			return fmt.Errorf("%d bytes did not go into room for %d", len(want), room)
		}
		end := head + min(len(want), room)
		return errors.Join(err, diffBytes(got, slices.Concat(before[:head], want)), prefixed("past the result:", diffBytes(buf[end:], before[end:])))
	})
}

// reachable returns a check of whether p's target has survived, which does not keep it alive.
func reachable[T any](p *T) func() bool {
	w := weak.Make(p)
	return func() bool { return w.Value() != nil }
}

func TestPoolsKeepNoUserValueAlive(t *testing.T) {
	type probes = map[string]func() bool
	type sample struct {
		ByID map[int32]*account
		List []*account
		Same box[[]*account]
		Last any
	}
	partsOf := func(s *sample) probes {
		p := probes{"root": reachable(s)}
		for _, a := range append(slices.Collect(maps.Values(s.ByID)), s.List...) {
			id := fmt.Sprint(" of account ", a.ID)
			p["struct"+id], p["tags"+id], p["token"+id] = reachable(a), reachable(&a.Tags[0]), reachable(&a.Token[0])
		}
		return p
	}
	newSample := func(last any) *sample {
		all := accounts(4)
		return &sample{map[int32]*account{3: all[3]}, slices.Clone(all[:3]), box[[]*account]{all[:2]}, last}
	}
	encode := func(last any, call func(v any)) func() probes {
		return func() probes {
			s := newSample(last)
			call(s)
			return partsOf(s)
		}
	}
	decode := func(tail string, call func([]byte, any) error) func() probes {
		return func() probes {
			s, input := new(sample), append(marshaled(t, newSample(nil)), tail...)
			_ = call(input, s)
			p := partsOf(s)
			p["input"] = reachable(&input[0])
			return p
		}
	}
	marshal := func(v any) { _, _ = hessian.Marshal(v) }
	for name, use := range map[string]func() probes{
		"Marshal":        encode(nil, marshal),
		"failed Marshal": encode(map[int]any{1: 1i}, marshal),
		"Encode":         encode(nil, func(v any) { _ = hessian.NewEncoder(io.Discard).Encode(v) }),
		"failed Encode":  encode(1i, func(v any) { _ = hessian.NewEncoder(io.Discard).Encode(v) }),
		"Append": func() probes {
			out, _ := hessian.Append(make([]byte, 0, 4096), newSample(nil))
			return probes{"buffer": reachable(&out[0])}
		},
		"Unmarshal":        decode("", hessian.Unmarshal),
		"failed Unmarshal": decode("N", hessian.Unmarshal),
		"Decode":           decode("", decoders["Decoder"]),
	} {
		p := use()
		runtime.GC() // a sync.Pool keeps its items through one collection
		for part, isReachable := range p {
			if isReachable() {
				t.Errorf("%s: %s is still reachable", name, part)
			}
		}
	}
}

func TestResetLetsGoOfValues(t *testing.T) {
	var stream bytes.Buffer
	e, d := hessian.NewEncoder(&stream), hessian.NewDecoder(&stream)
	probes := func() []func() bool {
		sent := accounts(1)[0]
		must(t, e.Encode(sent))
		return []func() bool{reachable(sent), reachable(next[*account](t, d))}
	}()
	e.Reset(&stream)
	d.Reset(&stream)
	runtime.GC()
	if probes[0]() || probes[1]() {
		t.Errorf("still reachable: from the Encoder %t, from the Decoder %t", probes[0](), probes[1]())
	}
	runtime.KeepAlive([]any{e, d})
}
