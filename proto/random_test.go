package proto_test

import (
	"errors"
	"sync"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/proto"
)

func TestMarshalRandomMessages(t *testing.T) {
	forSeeds(t, 6000, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Vary()
		return checkMarshal(g.Message(mt))
	})
}

func TestUnmarshalRandomInput(t *testing.T) {
	forSeeds(t, 12000, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		return randomDecoding(g, mt).check(direct)
	})
}

// A decoded message must work like any other, whatever memory its parts share.
func TestDecodedMessagesCanBeUsed(t *testing.T) {
	var arena proto.Arena
	forSeeds(t, 1200, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		arena.Reset()
		g.Unknown = true
		d := newDecoding(mt, g.Rewrite(mt.Descriptor(), g.Wire(mt)))
		unmarshal := prototest.Pick(g, direct, through(&arena))
		if defined, err := d.run(unmarshal); !defined {
			return err
		}
		more := g.Message(mt)
		ref.Merge(d.got, more)
		ref.Merge(d.want, more)
		d.options.Merge = true
		return errors.Join(d.check(unmarshal), checkMarshal(d.got))
	})
}

func TestEveryPrefixOfAnInput(t *testing.T) {
	forSeeds(t, 2*len(types), func(g *prototest.Gen, mt protoreflect.MessageType) error {
		g.Unknown = true
		b := g.Wire(mt)
		for n := range min(len(b), 150) {
			if err := newDecoding(mt, b[:n]).check(direct); err != nil {
				return err
			}
		}
		return nil
	})
}

func TestConcurrentUse(t *testing.T) {
	forSeeds(t, 6*len(types), func(g *prototest.Gen, mt protoreflect.MessageType) error {
		m := g.Message(mt)
		input, errs := encoded(m), make([]error, 4)
		var group sync.WaitGroup
		for i := range errs {
			group.Go(func() {
				errs[i] = errors.Join(checkMarshal(m), newDecoding(mt, input).check(direct), newDecoding(mt, input).check(through(new(proto.Arena))))
			})
		}
		group.Wait()
		return errors.Join(errs...)
	})
}
