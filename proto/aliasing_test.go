package proto_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"testing"
	"weak"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

var churnInput = encoded(testpb.Batch(12))

// churn makes calls that write over whatever the pools hold.
func churn(g *prototest.Gen, mt protoreflect.MessageType) error {
	m, list := mt.New().Interface(), new(pb3.Batch)
	err := errors.Join(proto.Unmarshal(g.Wire(mt), m), proto.Unmarshal(churnInput, list))
	_, marshalErr := proto.Marshal(m)
	_, appendErr := proto.Append(nil, list)
	return errors.Join(err, marshalErr, appendErr)
}

func TestResultsOutliveInputAndLaterCalls(t *testing.T) {
	forSeeds(t, 900, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Unknown, g.Extensions, g.Long = true, true, g.OneIn(8)
		input := g.Wire(mt)
		d, original := newDecoding(mt, input), bytes.Clone(input)
		// Nothing reads got until the input is gone, so that its lazy fields stay undecoded.
		err := errors.Join(prototest.Pick(g, direct, through(new(proto.Arena)))(defaults, input, d.got), ref.Unmarshal(original, d.want))
		out, marshalErr := proto.Marshal(d.want)
		appended, appendErr := proto.Append(nil, d.want)
		outputs := slices.Concat(out, appended)
		err = errors.Join(err, marshalErr, appendErr, prefixed("input", prototest.DiffBytes(input, original)))
		clear(input)
		return errors.Join(err, churn(g, mt), prototest.Diff(d.got, d.want), prototest.DiffBytes(slices.Concat(out, appended), outputs))
	})
}

func TestWritingToBytesChangesNothingElse(t *testing.T) {
	for _, unmarshal := range []unmarshaler{direct, through(new(proto.Arena))} {
		got, want := new(pb3.Batch), testpb.Batch(50)
		must(t, unmarshal(defaults, encoded(want), got))
		for _, r := range slices.Concat(got.Records, want.Records) {
			clear(r.Token)
			r.Token = append(r.Token, "more"...)
		}
		must(t, prototest.Diff(got, want))
	}
}

func TestSlicesHaveNoSpareCapacity(t *testing.T) {
	forSeeds(t, 2400, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Unknown, g.Long = true, g.OneIn(10)
		input, m := g.Wire(mt), mt.New().Interface()
		if g.OneIn(2) {
			input = g.Rewrite(mt.Descriptor(), append(input, g.Wire(mt)...))
		}
		var out []byte
		var err, marshalErr error
		if handOvers(func() {
			err = proto.UnmarshalOptions{AllowPartial: true}.Unmarshal(input, m)
			out, marshalErr = proto.MarshalOptions{AllowPartial: true}.Marshal(m)
		}) > 0 {
			return errors.Join(err, marshalErr) // protobuf-go allocated some of the slices
		}
		if cap(out) != len(out) {
			return fmt.Errorf("Marshal's result has length %d and capacity %d", len(out), cap(out))
		}
		return errors.Join(err, marshalErr, prototest.SpareCapacity(m))
	})
}

func TestAppendWritesOnlyItsResult(t *testing.T) {
	forSeeds(t, 1200, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Unknown, g.Long = true, g.OneIn(10)
		m := g.Message(mt)
		head, size := g.IntN(20), ref.Size(m)
		room := prototest.Pick(g, 0, max(0, size-1), size, size+1, size+40, 2*size+5000)
		before := bytes.Repeat([]byte{0xa5}, head+room+32)
		buf := bytes.Clone(before)
		got, err := proto.Append(buf[:head:head+room], m)
		if err != nil || len(got) != head+size {
			return errors.Join(err, fmt.Errorf("appended %d bytes, want %d", len(got)-head, size))
		}
		if size > 0 && size <= room && &got[0] != &buf[0] {
			return fmt.Errorf("%d bytes did not go into room for %d", size, room)
		}
		end := head + min(size, room)
		return errors.Join(
			prototest.DiffBytes(got[:head], before[:head]), prototest.DiffBytes(buf[:head], before[:head]),
			prefixed("past the result", prototest.DiffBytes(buf[end:], before[end:])),
		)
	})
}

// A program may wrap a payload in the buffer that it lies in.
func TestAppendOverTheBytesOfItsMessage(t *testing.T) {
	for _, size := range []int{1, 20, 100, 1000} {
		for _, bounds := range [][2]int{{0, 0}, {0, 1}, {10, 0}, {10, 50}} {
			before, after := bounds[0], bounds[1]
			for _, wrap := range []func([]byte) proto.Message{
				func(b []byte) proto.Message { return wrapperspb.Bytes(b) },
				func(b []byte) proto.Message { return &pb3.Flat{Number: 1, Extra: b} },
			} {
				buf := prototest.New(1).Bytes(before + size + after)
				m := wrap(buf[before : before+size])
				want := encoded(m)
				got, err := proto.Append(buf[:0:len(buf)], m)
				must(t, errors.Join(err, prototest.DiffBytes(got, want)))
			}
		}
	}
}

func TestPoolsKeepNoUserValueAlive(t *testing.T) {
	// Each use returns checks of whether a value is still reachable.
	type probes = map[string]func() bool
	partsOf := func(m *pb3.Batch) probes {
		p := probes{"message": reachable(m)}
		for _, r := range append(slices.Collect(maps.Values(m.ById)), m.Records...) {
			if r.GetHome() != nil && len(r.Tags) > 0 && len(r.Token) > 0 {
				id := fmt.Sprint(" of record ", r.Id)
				p["struct"+id], p["home"+id], p["tags"+id], p["token"+id] = reachable(r), reachable(r.Home), reachable(&r.Tags[0]), reachable(&r.Token[0])
			}
		}
		return p
	}
	sample := func() *pb3.Batch {
		m := testpb.Batch(3)
		m.ById = map[int32]*pb3.Record{4: testpb.Record(4), 5: testpb.Record(5)}
		for _, r := range append(slices.Collect(maps.Values(m.ById)), m.Records...) {
			r.Token = make([]byte, 32<<r.Id<<r.Id) // too large to share an allocation, and some too long to be copied at once
		}
		return m
	}
	encode := func(call func(m *pb3.Batch)) func() probes {
		return func() probes {
			m := sample()
			call(m)
			return partsOf(m)
		}
	}
	decode := func(tail string) func() probes {
		return func() probes {
			m, input := new(pb3.Batch), append(encoded(sample()), unhex(tail)...)
			_ = proto.Unmarshal(input, m)
			p := partsOf(m)
			p["input"] = reachable(&input[0])
			return p
		}
	}
	for name, use := range map[string]func() probes{
		"Size":          encode(func(m *pb3.Batch) { proto.Size(m) }),
		"Marshal":       encode(func(m *pb3.Batch) { _, _ = proto.Marshal(m) }),
		"Deterministic": encode(func(m *pb3.Batch) { _, _ = proto.MarshalOptions{Deterministic: true}.Marshal(m) }),
		"failed Marshal": encode(func(m *pb3.Batch) {
			m.ById[4].Name = "\xff"
			_, _ = proto.MarshalOptions{Deterministic: true}.Marshal(m)
		}),
		"Append": func() probes {
			out, _ := proto.Append(make([]byte, 0, 4096), sample())
			return probes{"buffer": reachable(&out[0])}
		},
		"Unmarshal":        decode(""),
		"failed Unmarshal": decode("0a 06 3a00 3a02 0880"),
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

// reachable returns a check of whether p's target has survived, which does not keep it alive.
func reachable[T any](p *T) func() bool {
	w := weak.Make(p)
	return func() bool { return w.Value() != nil }
}
