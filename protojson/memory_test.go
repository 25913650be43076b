package protojson_test

import (
	"bytes"
	"errors"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	ref "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/internal/memtest"
	"github.com/taut/taut/internal/proto/prototest"
	"github.com/taut/taut/internal/proto/testpb"
	"github.com/taut/taut/internal/proto/testpb/forjson"
	"github.com/taut/taut/internal/proto/testpb/opaque"
	"github.com/taut/taut/internal/proto/testpb/pb3"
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

const listLength = 1000

func checkRetention[M proto.Message](t *testing.T, name string, limit int64, source M, pick func(m M, i int) any) {
	t.Helper()
	text, err := protojson.Marshal(source)
	must(t, err)
	mt := typeOf(source)
	memtest.CheckRetention(t, name, limit, listLength, func(i int) any {
		m := mt.New().Interface()
		must(t, protojson.Unmarshal(text, m))
		return pick(m.(M), i)
	})
}

func TestKeptValuesHoldLittle(t *testing.T) {
	list := testpb.Batch(listLength)
	checkRetention(t, "string", memtest.StringLimit, list, func(m *pb3.Batch, i int) any { return m.Records[i].Home.Text })
	checkRetention(t, "bytes", memtest.StringLimit, list, func(m *pb3.Batch, i int) any { return m.Records[i].Token })
	checkRetention(t, "map key", memtest.StringLimit, list, func(m *pb3.Batch, i int) any { return slices.Collect(maps.Keys(m.Records[i].Labels))[0] })
	checkRetention(t, "record", memtest.RecordLimit, list, func(m *pb3.Batch, i int) any { return m.Records[i] })
	checkRetention(t, "oneof", memtest.RecordLimit, list, func(m *pb3.Batch, i int) any { return m.Records[i].Value })

	byID, known, tree := &pb3.Batch{ById: map[int32]*pb3.Record{}}, new(forjson.Known), new(pb3.Tree)
	var opaques []*opaque.Collections
	for i, r := range list.Records {
		byID.ById[int32(i)] = r
		value, valueErr := structpb.NewValue(map[string]any{"name": r.Name, "list": []any{1, r.Name}})
		packed, anyErr := anypb.New(r)
		must(t, errors.Join(valueErr, anyErr))
		known.Values, known.Anys = append(known.Values, value), append(known.Anys, packed)
		leaf := &pb3.Tree{Name: strings.Repeat("x", i%90)}
		tree.Kids = append(tree.Kids, &pb3.Tree{Kids: []*pb3.Tree{leaf}, Link: &pb3.Tree_Chosen{Chosen: leaf}})
		opaques = append(opaques, opaque.Collections_builder{ListMessage: []*opaque.Collections{{}}, OfString: &r.Name}.Build())
	}
	hosts := new(forjson.Host)
	for _, r := range list.Records {
		host := new(forjson.Host)
		proto.SetExtension(host, forjson.E_Texts, r.Tags)
		hosts.Guests = append(hosts.Guests, host)
	}
	checkRetention(t, "extensions", memtest.RecordLimit, hosts, func(m *forjson.Host, i int) any { return m.Guests[i] })
	checkRetention(t, "map", memtest.RecordLimit, byID, func(m *pb3.Batch, i int) any { return m.ById[int32(i)] })
	checkRetention(t, "Value", memtest.RecordLimit, known, func(m *forjson.Known, i int) any { return m.Values[i] })
	checkRetention(t, "Any", memtest.RecordLimit, known, func(m *forjson.Known, i int) any { return m.Anys[i] })
	checkRetention(t, "list below a oneof", memtest.RecordLimit, &pb3.Tree{Link: &pb3.Tree_Chosen{Chosen: tree}, Next: tree},
		func(m *pb3.Tree, i int) any { return m.GetChosen().Kids[i] })
	checkRetention(t, "opaque", memtest.RecordLimit, opaque.Collections_builder{ListMessage: opaques}.Build(),
		func(m *opaque.Collections, i int) any { return m.GetListMessage()[i] })
}

// Values that lie outside the slabs must count as those within them do.
func TestNeighboursOutsideTheSlabsAreNotKept(t *testing.T) {
	lazy := func(size int) string {
		return `{"any":{` + typePrefix + `taut.test.opaque.Lazy","text":"` + strings.Repeat("x", size) + `"}},`
	}
	children := func(text string) []*forjson.Known {
		m := new(forjson.Known)
		must(t, protojson.Unmarshal([]byte(`{"children":[`+text+`{}]}`), m))
		return m.Children
	}
	const length = 200
	text := strings.Repeat(lazy(3000), length)
	memtest.CheckRetention(t, "handed over", memtest.RecordLimit, length, func(i int) any { return children(text)[i] })

	for name, large := range map[string]string{"large handed over": lazy(100_000), "large mask": `{"mask":"` + strings.Repeat("a,", 5000) + `a"},`} {
		var text string
		for gap := range 4 { // some put a large one in the chunk of a small one
			text += strings.Repeat(`{},`, 15+gap) + large
		}
		memtest.CheckRetention(t, name, memtest.RecordLimit, 1, func(int) any {
			return slices.DeleteFunc(children(text), func(m *forjson.Known) bool { return m.Any != nil || m.Mask != nil })
		})
	}
}

func TestLineBreaksInBase64AreNotKept(t *testing.T) {
	text := []byte(`{"token":"AAAA` + strings.Repeat(`\r\n`, 20_000) + `"}`)
	memtest.CheckRetention(t, "bytes", memtest.StringLimit, 1, func(int) any {
		m := new(pb3.Record)
		must(t, protojson.Unmarshal(text, m))
		return m.Token
	})
}
