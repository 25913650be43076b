package protojson_test

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/protojson"
)

func TestResultsAreTheirOwn(t *testing.T) {
	forSeeds(t, 400, func(g *prototest.Gen, mt protoreflect.MessageType) error {
		text, got, want := randomInput(g, mt), mt.New().Interface(), mt.New().Interface()
		if ref.Unmarshal(text, want) != nil {
			return nil
		}
		input := bytes.Clone(text)
		err := protojson.Unmarshal(input, got)
		if !bytes.Equal(input, text) {
			return errors.New("the input has changed")
		}
		var spare error
		if handOvers(func() { _ = protojson.Unmarshal(input, mt.New().Interface()) }) == 0 {
			spare = prototest.SpareCapacity(got)
		}
		out, _ := protojson.Marshal(got)
		kept := string(out)

		clear(input)
		other := mt.New().Interface()
		_ = protojson.Unmarshal(randomInput(g, mt), other)
		_, _ = protojson.Marshal(other)
		if !proto.Equal(got, want) || string(out) != kept {
			return errors.New("a result has changed")
		}
		return errors.Join(err, spare)
	})
}

func TestTargetIsReplaced(t *testing.T) {
	m := testpb.Record(1)
	tags := m.Tags
	must(t, protojson.Unmarshal([]byte(`{"tags":["new"]}`), m))
	must(t, prototest.Diff(m, &pb3.Record{Tags: []string{"new"}}))
	if tags[0] != "é" {
		t.Error("the old list has changed")
	}
}

func TestPooledStateKeepsNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	use := func() (weak.Pointer[pb3.Record], weak.Pointer[pb3.Record], weak.Pointer[protoregistry.Types]) {
		resolver, in, out := new(protoregistry.Types), &pb3.Batch{ById: map[int32]*pb3.Record{1: testpb.Record(1)}}, new(pb3.Batch)
		text, err := protojson.MarshalOptions{Resolver: resolver}.Marshal(in)
		must(t, errors.Join(err, protojson.UnmarshalOptions{Resolver: resolver}.Unmarshal(text, out)))
		return weak.Make(in.ById[1]), weak.Make(out.ById[1]), weak.Make(resolver)
	}
	in, out, resolver := use()
	runtime.GC() // once, which the pools outlive
	if in.Value() != nil || out.Value() != nil || resolver.Value() != nil {
		t.Errorf("still alive: source %p, result %p, resolver %p", in.Value(), out.Value(), resolver.Value())
	}
}

// rememberingResolver keeps the URLs that it is asked for, as a cache does.
type rememberingResolver struct {
	*protoregistry.Types
	urls []string
}

func (r *rememberingResolver) FindMessageByURL(url string) (protoreflect.MessageType, error) {
	r.urls = append(r.urls, url)
	return r.Types.FindMessageByURL(url)
}

func TestResolverMayKeepItsArguments(t *testing.T) {
	for _, content := range []proto.Message{new(pb3.Leaf), new(opaque.Lazy)} {
		inner, innerErr := anypb.New(content)
		outer, outerErr := anypb.New(inner)
		resolver := &rememberingResolver{Types: protoregistry.GlobalTypes}
		_, err := protojson.MarshalOptions{Resolver: resolver}.Marshal(outer)
		must(t, errors.Join(innerErr, outerErr, err))
		clear(outer.Value)
		if got, want := slices.Compact(resolver.urls), []string{outer.TypeUrl, inner.TypeUrl}; !slices.Equal(got, want) {
			t.Errorf("the resolver holds %q, want %q", got, want)
		}
	}
}

func TestConcurrentCalls(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { forSeeds(t, 60, checkRandomMessage) })
		group.Go(func() { forSeeds(t, 60, checkRandomInput) })
	}
	group.Wait()
}

func TestAppendAllocatesNothing(t *testing.T) {
	memtest.SkipIfInstrumented(t)
	m, buffer := testpb.Batch(20), make([]byte, 0, 1<<16)
	if n := testing.AllocsPerRun(20, func() { _, _ = protojson.Append(buffer, m) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
