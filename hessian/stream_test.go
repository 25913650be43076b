package hessian_test

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }

func next[T any](t *testing.T, d *hessian.Decoder) (v T) {
	t.Helper()
	must(t, d.Decode(&v))
	return v
}

func wantEnd(t *testing.T, d *hessian.Decoder) {
	t.Helper()
	for _, err := range []error{d.Decode(new(any)), d.Skip()} {
		if err != io.EOF { //nolint:errorlint // callers compare with ==
			t.Errorf("got %v at the end, want io.EOF", err)
		}
	}
}

func TestValuesOfAStreamShareTheTables(t *testing.T) {
	p, o := &point{1}, objectOf("t.P", "x", 1)
	values := []any{p, []int32{1}, &point{2}, "text", []int32{2}, p, []any{p}}
	want := wire(o, typedList("[int", 1), objectOf("t.P", "x", 2), "text", typedList("[int", 2), o, listOf(o))
	var stream bytes.Buffer
	e := hessian.NewEncoder(&stream)
	for _, v := range values {
		must(t, e.Encode(v))
	}
	must(t, diffBytes(stream.Bytes(), want))

	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
		d, got := hessian.NewDecoder(wrap(bytes.NewReader(want))), make([]any, len(values))
		for i := range got {
			must(t, d.Decode(&got[i]))
		}
		check(t, hessiantest.DiffShared(got, values))
		wantEnd(t, d)
	}
}

func TestReferenceToEarlierValueAfterItsTargetWasReused(t *testing.T) {
	o := objectOf("t.P", "x", 1)
	d := hessian.NewDecoder(bytes.NewReader(wire(o, objectOf("t.P", "x", 2), o, o)))
	var p point
	for _, want := range []int32{1, 2, 1} {
		if must(t, d.Decode(&p)); p.X != want {
			t.Errorf("got %d, want %d", p.X, want)
		}
	}
	p.X = 9
	check(t, hessiantest.Diff(next[*point](t, d), &point{1}))
}

func TestEncoderDoesNotTakeNewValuesForOldOnes(t *testing.T) {
	var stream bytes.Buffer
	e := hessian.NewEncoder(&stream)
	for i := range 200 {
		must(t, e.Encode(&node{Name: strconv.Itoa(i)}))
		if i%50 == 0 {
			runtime.GC()
		}
	}
	d := hessian.NewDecoder(&stream)
	for i := range 200 {
		must(t, hessiantest.Diff(next[*node](t, d), &node{Name: strconv.Itoa(i)}))
	}
}

func TestSkipFillsTheTables(t *testing.T) {
	o, filler := objectOf("t.P", "x", 1), strings.Repeat("a", 30000)
	d := hessian.NewDecoder(bytes.NewReader(wire(typedList("[t.P", o), filler, filler, filler, typedList("[t.P", objectOf("t.P", "x", 2), o), o)))
	for range 4 {
		must(t, d.Skip())
	}
	got, p := []any{next[any](t, d), next[*point](t, d)}, &point{1}
	check(t, hessiantest.DiffShared(got, []any{[]*point{{2}, p}, p}))
	wantEnd(t, d)
}

func TestStreamGoesOnAfterAMismatch(t *testing.T) {
	o := objectOf("t.P", "x", 1)
	mixed := listOf(o, "text", objectOf("t.Suit", "name", "A"), typedList("[int"))
	first := wire(mixed)
	d := hessian.NewDecoder(bytes.NewReader(wire(mixed, objectOf("t.Suit", "name", "B"), typedList("[int", 1), o, mixed, mixed)))
	check(t, hasPath(d.Decode(new([]*point)), "[1]"))
	if d.InputOffset() != int64(len(first)) {
		t.Errorf("the offset is %d, want %d", d.InputOffset(), len(first))
	}
	check(t, hessiantest.Diff([]any{next[any](t, d), next[any](t, d), next[any](t, d)}, []any{suit("B"), []int32{1}, &point{1}}))
	check(t, hasPath(d.Decode(new([]*point)), "[1]"))
	check(t, hessiantest.Diff(next[any](t, d), []any{&point{1}, "text", suit("A"), []int32{}}))
	wantEnd(t, d)
}

func TestOffsetsCountFromTheStartOfTheStream(t *testing.T) {
	filler := wire(strings.Repeat("a", 20000))
	d := hessian.NewDecoder(bytes.NewReader(slices.Concat(filler, filler, fromHex("79 54 79 40"))))
	must(t, errors.Join(d.Skip(), d.Decode(new(string))))
	for _, want := range []int{2*len(filler) + 1, 2*len(filler) + 3} {
		if e, _ := errors.AsType[*hessian.Error](d.Decode(new([]int))); e == nil || e.Offset != int64(want) {
			t.Errorf("got %v, want the offset %d", e, want)
		}
	}
}

func TestSyntaxAndReaderErrorsAreFinal(t *testing.T) {
	for name, c := range map[string]struct {
		r    io.Reader
		want error
	}{
		"syntax":         {bytes.NewReader(fromHex("91 40 91 91")), nil},
		"truncation":     {bytes.NewReader(fromHex("91 7a 91")), io.ErrUnexpectedEOF},
		"only a class":   {bytes.NewReader(fromHex("91 43 0161 90")), io.ErrUnexpectedEOF},
		"between values": {io.MultiReader(bytes.NewReader(fromHex("91")), iotest.ErrReader(errCustom)), errCustom},
		"in a value":     {iotest.DataErrReader(io.MultiReader(bytes.NewReader(fromHex("91 7a")), iotest.ErrReader(errCustom))), errCustom},
		"once":           {iotest.TimeoutReader(io.MultiReader(bytes.NewReader(fromHex("91 79")), bytes.NewReader(fromHex("91 91")))), iotest.ErrTimeout},
		"no progress":    {io.MultiReader(bytes.NewReader(fromHex("91")), readerFunc(func([]byte) (int, error) { return 0, nil })), io.ErrNoProgress},
	} {
		d := hessian.NewDecoder(c.r)
		next[int](t, d)
		for _, err := range []error{d.Decode(new(any)), d.Decode(new(any)), d.Skip()} {
			if err == nil || errors.Is(err, io.EOF) || c.want != nil && !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
		}
		d.Reset(bytes.NewReader(wire(1)))
		next[int](t, d)
	}
}

// An idle connection may time out between values without losing its place.
func TestReaderErrorBetweenValuesMayPass(t *testing.T) {
	d := hessian.NewDecoder(iotest.TimeoutReader(iotest.OneByteReader(bytes.NewReader(wire(1, 2)))))
	next[int](t, d)
	if err := d.Decode(new(int)); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("got %v, want the reader's error", err)
	}
	check(t, hessiantest.Diff(next[int](t, d), 2))
}

// On a connection, another read would block until the peer's next message.
func TestDecoderDoesNotWaitForMoreThanTheValue(t *testing.T) {
	forSeeds(t, 400, func(g *hessiantest.Gen) error {
		data, overread := g.Write(g.Graph(2)), false
		err := hessian.NewDecoder(readerFunc(func(b []byte) (int, error) {
			if len(data) == 0 {
				overread = true
				return 0, io.EOF
			}
			n := copy(b, data[:1+g.IntN(len(data))])
			data = data[n:]
			return n, nil
		})).Decode(new(any))
		if overread {
			return errors.New("read past the value")
		}
		return err
	})
}

func TestBuffered(t *testing.T) {
	r := strings.NewReader("\x02hi and the rest")
	d := hessian.NewDecoder(r)
	next[string](t, d)
	rest, err := io.ReadAll(io.MultiReader(d.Buffered(), r))
	if err != nil || string(rest) != " and the rest" || d.InputOffset() != 3 {
		t.Errorf("got %q and %v at offset %d", rest, err, d.InputOffset())
	}
}

func TestResetForgetsTheTables(t *testing.T) {
	v := []any{&point{1}, []int32{1}, level(1), hessian.Object{Class: "t.O"}}
	var first, second bytes.Buffer
	e := hessian.NewEncoder(&first)
	must(t, e.Encode(v))
	e.Reset(&second)
	must(t, e.Encode(v))
	must(t, diffBytes(second.Bytes(), first.Bytes()))

	d := hessian.NewDecoder(nil)
	for _, stale := range []string{"5190", "60 91", "70 90"} {
		d.Reset(bytes.NewReader(append(first.Bytes(), "unread"...)))
		next[any](t, d)
		d.Reset(bytes.NewReader(fromHex(stale)))
		if d.InputOffset() != 0 || d.Decode(new(any)) == nil {
			t.Errorf("%s was accepted after Reset", stale)
		}
	}
}

func TestFailedEncodeLeavesNoTrace(t *testing.T) {
	kept := &node{Name: "kept"}
	v := []any{kept, &point{1}, []int32{1}, level(1), suit("A"), sortedMap{}, &cents{1}, hessian.Object{Class: "t.O"}, accounts(100)}
	var got, want bytes.Buffer
	e, clean := hessian.NewEncoder(&got), hessian.NewEncoder(&want)
	must(t, errors.Join(e.Encode(kept), clean.Encode(kept)))
	if e.Encode([]any{v, make(chan int)}) == nil {
		t.Fatal("a channel was accepted")
	}
	must(t, errors.Join(e.Encode(v), clean.Encode(v)))
	must(t, diffBytes(got.Bytes(), want.Bytes()))
}

// holder stands for whatever it holds.
type holder struct{ value any }

func (h *holder) MarshalHessian() (any, error) { return h.value, nil }

func TestFailedEncodeLeavesNoNumberOnAnEarlierValue(t *testing.T) {
	for earlier := range 20 { // with and without an index
		var out bytes.Buffer
		e, h := hessian.NewEncoder(&out), new(holder)
		var want []any
		write := func(v, model any) {
			must(t, e.Encode(v))
			want = append(want, model)
		}
		for n := range int32(earlier) {
			write([]any{n}, listOf(n))
		}
		write(h, nil)
		if h.value = []any{make(chan int)}; e.Encode(h) == nil {
			t.Fatal("a channel was encoded")
		}
		write([]any{"other"}, listOf("other"))
		h.value = []any{"own"}
		own := listOf("own")
		write(h, own)
		write(h, own)
		check(t, diffBytes(out.Bytes(), wire(want...)))
	}
}

func TestWriterErrors(t *testing.T) {
	failing := true
	e := hessian.NewEncoder(writerFunc(func(b []byte) (int, error) {
		if failing {
			return 1, errCustom
		}
		return len(b), nil
	}))
	if err := e.Encode(&point{1}); !errors.Is(err, errCustom) {
		t.Errorf("got %v, want the writer's error", err)
	}
	// Part of a value is out, so nothing that follows could be read.
	if failing = false; e.Encode(&point{2}) == nil {
		t.Error("the stream went on after a partial write")
	}
	e.Reset(io.Discard)
	must(t, e.Encode(&point{3}))
}

// The inner node is finished, but leads to the outer one, which is not.
func TestLaterReferenceIntoAFailedCycle(t *testing.T) {
	outer := objectOf("t.Node", "next", nil, "name", 1)
	inner := objectOf("t.Node", "next", outer, "name", "inner")
	outer.Values[0] = inner
	d := hessian.NewDecoder(bytes.NewReader(wire(outer, inner)))
	check(t, hasPath(d.Decode(new(*node)), "name"))
	check(t, hasPath(d.Decode(new(*node)), "next.name"))
}

// Here it is the outer node that is finished, from within the inner one.
func TestLaterReferenceIntoAFailedCycleThatWasSkipped(t *testing.T) {
	outer := objectOf("t.Node", "next", nil, "name", "outer")
	inner := objectOf("t.Node", "next", outer, "name", 1)
	outer.Values[0] = inner
	d := hessian.NewDecoder(bytes.NewReader(wire(outer, inner, outer)))
	must(t, d.Skip())
	check(t, hasPath(d.Decode(new(*node)), "name"))
	check(t, hasPath(d.Decode(new(*node)), "next.name"))
}

func TestLaterReferenceIntoACycleThroughAReusedTarget(t *testing.T) {
	outer := objectOf("t.Node", "next", nil, "name", "outer")
	inner := objectOf("t.Node", "next", outer, "name", "inner")
	outer.Values[0] = inner
	d := hessian.NewDecoder(bytes.NewReader(wire(outer, objectOf("t.Node", "name", "other"), inner)))
	var target node
	must(t, errors.Join(d.Decode(&target), d.Decode(&target)))
	check(t, hessiantest.Diff(next[*node](t, d).Next.Name, "outer"))
}

func TestResetGoesOnWithBufferedInput(t *testing.T) {
	var out bytes.Buffer
	e := hessian.NewEncoder(&out)
	want := &node{Name: "first"}
	for range 3 {
		must(t, errors.Join(e.Encode(want), e.Encode(want)))
		e.Reset(&out)
	}
	d := hessian.NewDecoder(&out)
	for range 3 {
		first, second := next[*node](t, d), next[*node](t, d)
		if check(t, hessiantest.Diff(first, want)); first != second {
			t.Error("a reference after Reset is not shared")
		}
		d.Reset(io.MultiReader(d.Buffered(), &out))
	}
	if err := d.Skip(); !errors.Is(err, io.EOF) {
		t.Errorf("got %v at the end", err)
	}
}

// Each read gives one whole value, as a connection does whose peer waits for an answer.
func TestValuesThatArriveOneByOneShareTheTables(t *testing.T) {
	var pipe bytes.Buffer
	e, d := hessian.NewEncoder(&pipe), hessian.NewDecoder(&pipe)
	sent := accounts(2)
	for range 2 {
		var first, again []*account
		var home *point
		must(t, errors.Join(e.Encode(sent), d.Decode(&first)))
		if err := d.Skip(); !errors.Is(err, io.EOF) {
			t.Fatalf("got %v between the values", err)
		}
		must(t, errors.Join(e.Encode(sent[1].Home), d.Decode(&home), e.Encode(append(accounts(1), sent[0])), d.Decode(&again)))
		if home != first[1].Home || again[1] != first[0] || again[0] == first[0] {
			t.Errorf("got %p and %v after %v", home, again, first)
		}
		e.Reset(&pipe)
		d.Reset(&pipe)
	}
}
