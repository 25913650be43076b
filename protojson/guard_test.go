//go:build unix

package protojson_test

import (
	"errors"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

func TestInputBesideUnreadablePages(t *testing.T) {
	place := memtest.GuardedPage(t)
	forSeeds(t, 200, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		// The content of an Any is read where it lies.
		packed := &anypb.Any{TypeUrl: string(mt.Descriptor().FullName())}
		wire, _ := proto.MarshalOptions{AllowPartial: true}.Marshal(randomMessage(g, mt, 0))
		packed.Value = place(wire, !g.OneIn(4))
		err := checkMarshal(ref.MarshalOptions{}, packed)
		return errors.Join(err, checkUnmarshal(ref.UnmarshalOptions{}, place(randomInput(g, mt), !g.OneIn(4)), mt))
	})
}

func TestStringsBesideUnreadablePages(t *testing.T) {
	place := memtest.GuardedPage(t)
	for n := 1; n < 100; n++ {
		for _, text := range []string{strings.Repeat("x", n), strings.Repeat("é", n)[:n]} {
			b := place([]byte(text), n%4 != 0)
			s := mem.StringOf(b)
			must(t, checkMarshal(ref.MarshalOptions{}, &pb3.Record{Name: s, Token: b, Labels: map[string]string{s: s, "other": ""}}))
		}
	}
}
