package prototest_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

func TestInputsAreRepeatableAndVaried(t *testing.T) {
	types, outcomes := testpb.Types(), ""
	for seed := range uint64(500) {
		mt := types[int(seed)%len(types)]
		input := func() []byte {
			g := prototest.New(seed)
			g.Vary()
			g.Long = false
			return g.Input(mt)
		}
		b := input()
		if !bytes.Equal(b, input()) {
			t.Fatalf("seed %d gave two inputs", seed)
		}
		outcomes += fmt.Sprintln(proto.Unmarshal(b, mt.New().Interface()))
	}
	for outcome, least := range map[string]int{"<nil>": 250, "invalid wire-format": 50, "invalid UTF-8": 3, "required field": 10} {
		if n := strings.Count(outcomes, outcome); n < least {
			t.Errorf("%d inputs gave %s, want at least %d", n, outcome, least)
		}
	}
}

func TestRewrittenInputStaysValid(t *testing.T) {
	for i, mt := range testpb.Types() {
		g := prototest.New(uint64(i))
		g.Unknown = true
		b := g.Rewrite(mt.Descriptor(), g.Wire(mt))
		if err := (proto.UnmarshalOptions{AllowPartial: true}).Unmarshal(b, mt.New().Interface()); err != nil {
			t.Errorf("%s: %v", mt.Descriptor().FullName(), err)
		}
	}
}

func TestComparisonsSeeSmallDifferences(t *testing.T) {
	unknown := func(b ...byte) proto.Message {
		m := new(pb3.Ping)
		m.ProtoReflect().SetUnknown(b)
		return m
	}
	malformed := proto.Unmarshal([]byte{0}, new(pb3.Pet))
	for name, err := range map[string]error{
		"empty list":     prototest.Diff(&pb3.Dice{Rolls: []int32{}}, &pb3.Dice{}),
		"nil map value":  prototest.Diff(&pb3.Home{Pets: map[string]*pb3.Pet{"": nil}}, &pb3.Home{Pets: map[string]*pb3.Pet{"": {}}}),
		"NaN":            prototest.Diff(&pb3.Reading{Celsius: math.NaN()}, &pb3.Reading{Celsius: math.Float64frombits(math.MaxUint64)}),
		"unknown order":  prototest.Diff(unknown(8, 1, 16, 1), unknown(16, 1, 8, 1)),
		"other phrase":   prototest.DiffError(malformed, proto.Unmarshal([]byte{10, 1, 255}, new(pb3.Pet))),
		"foreign error":  prototest.DiffError(errors.New(malformed.Error()), malformed),
		"spare capacity": prototest.SpareCapacity(&pb3.Tree{Kids: []*pb3.Tree{{Numbers: make([]int32, 1, 2)}}}),
	} {
		if err == nil {
			t.Errorf("%s: no difference reported", name)
		}
	}
}
