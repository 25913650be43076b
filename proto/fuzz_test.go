package proto_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/proto"
)

func addInputs(f *testing.F) {
	for i, mt := range types {
		g := prototest.New(uint64(i))
		g.Unknown, g.Extensions = true, true
		f.Add(uint8(i), uint8(0), g.Wire(mt))
		f.Add(uint8(i), uint8(g.Uint32()), g.Input(mt))
	}
}

func FuzzUnmarshal(f *testing.F) {
	addInputs(f)
	f.Fuzz(func(t *testing.T, typ, options uint8, input []byte) {
		d := newDecoding(types[int(typ)%len(types)], input)
		d.options = optionsFrom(options)
		defined, err := d.run(direct)
		must(t, err)
		if defined {
			must(t, errors.Join(d.check(direct), checkMarshal(d.got)))
		}
	})
}

func FuzzArena(f *testing.F) {
	addInputs(f)
	f.Fuzz(func(t *testing.T, typ, options uint8, input []byte) {
		var arena proto.Arena
		for _, b := range [][]byte{input, input[:len(input)/2], slices.Concat(input, input), input} {
			d := newDecoding(types[int(typ)%len(types)], b)
			d.options = optionsFrom(options)
			must(t, d.check(through(&arena)))
			arena.Reset()
		}
	})
}

func FuzzMarshal(f *testing.F) {
	for i := range types {
		f.Add(uint8(i), uint64(i), "é")
	}
	f.Fuzz(func(t *testing.T, typ uint8, seed uint64, text string) {
		g := prototest.New(seed)
		g.Vary()
		must(t, checkMarshal(g.Message(types[int(typ)%len(types)])))
		for _, m := range holdersOf(text) {
			must(t, checkMarshal(m))
		}
	})
}
