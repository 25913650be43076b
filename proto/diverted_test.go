package proto_test

import (
	"errors"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/switchtest"
	"github.com/taut/taut/proto"
)

func TestDivertedCallsChangeNothing(t *testing.T) {
	switchtest.InBothModes(t, "Marshal", func(t *testing.T) {
		forSeeds(t, 500, func(g *prototest.Gen, mt protoreflect.MessageType) error {
			g.Vary()
			return checkMarshal(g.Message(mt))
		})
	})
	switchtest.InBothModes(t, "Unmarshal", func(t *testing.T) {
		forSeeds(t, 1000, func(g *prototest.Gen, mt protoreflect.MessageType) error {
			return errors.Join(randomDecoding(g, mt).check(direct), randomDecoding(g, mt).check(through(new(proto.Arena))))
		})
	})
	for name, check := range map[string]func(*prototest.Gen, protoreflect.MessageType) error{"Clone": checkClone, "Merge": checkMerge, "Equal": checkEqual} {
		switchtest.InBothModes(t, name, func(t *testing.T) { forSeeds(t, 300, check) })
	}
}
