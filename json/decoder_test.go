package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/json"
)

type decoder interface {
	Decode(v any) error
	Token() (std.Token, error)
	More() bool
	InputOffset() int64
	Buffered() io.Reader
	UseNumber()
	DisallowUnknownFields()
}

func ourDecoder(r io.Reader) decoder       { return json.NewDecoder(r) }
func referenceDecoder(r io.Reader) decoder { return std.NewDecoder(r) }

// A script is a stream, the way it arrives, and the calls to make on it.
type script struct {
	data   []byte
	cuts   []int  // sorted offsets at which a read stops; a repeated one makes an empty read
	end    error  // follows the data; nil means io.EOF
	eager  bool   // whether end comes with the last bytes
	hiccup int    // if not 0, the cut with this number, from 1, is followed by one failed read
	steps  string // D decodes into typed and A into any; T, M, O, B, N and U stand for the other methods
	typed  target
}

func decodeSteps(n int) string { return strings.Repeat("AOB", n) }

// scriptReader plays a script's data in pieces, as a network connection would.
type scriptReader struct {
	script
	pos, piece int
	awaited    int // the last piece that was asked for
	limit      int // the most bytes in one read
}

func (r *scriptReader) Read(p []byte) (int, error) {
	if !r.eager || r.end != nil || r.piece <= len(r.cuts) { // asking again after io.EOF is no wait
		r.awaited = r.piece
	}
	end := r.end
	if end == nil {
		end = io.EOF
	}
	if r.piece > len(r.cuts) {
		return 0, end
	}
	if r.hiccup > 0 && r.hiccup == r.piece {
		r.hiccup = 0
		return 0, jsontest.ErrIO
	}
	stop := len(r.data)
	if r.piece < len(r.cuts) {
		stop = r.cuts[r.piece]
	}
	n := copy(p[:min(len(p), r.limit)], r.data[r.pos:stop])
	if r.pos += n; r.pos == stop {
		r.piece++
	}
	if r.eager && r.piece > len(r.cuts) {
		return n, end
	}
	return n, nil
}

// play returns the results of the steps, and how many pieces each had waited for.
func (s script) play(newDecoder func(io.Reader) decoder, limit int) (results string, awaited []int) {
	r := &scriptReader{script: s, awaited: -1, limit: limit}
	dec := newDecoder(r)
	var log strings.Builder
	var kept []any
	for i, step := range s.steps {
		fmt.Fprintf(&log, " | %d%c ", i, step)
		switch step {
		case 'D':
			kept = append(kept, s.typed())
			log.WriteString(jsontest.Decoded(kept[len(kept)-1], dec.Decode))
		case 'A':
			kept = append(kept, new(any))
			log.WriteString(jsontest.Decoded(kept[len(kept)-1], dec.Decode))
		case 'T':
			token, err := dec.Token()
			kept = append(kept, token)
			log.WriteString(jsontest.Dump([]any{token}) + jsontest.DumpError(err))
		case 'M':
			log.WriteString(strconv.FormatBool(dec.More()))
		case 'O':
			log.WriteString(strconv.FormatInt(dec.InputOffset(), 10))
		case 'B':
			buffered, err := io.ReadAll(dec.Buffered())
			rest := append(buffered, s.data[r.pos:]...)
			fmt.Fprint(&log, len(rest), " bytes left, intact: ", bytes.HasSuffix(s.data, rest), err)
		case 'N':
			dec.UseNumber()
		case 'U':
			dec.DisallowUnknownFields()
		}
		awaited = append(awaited, r.awaited)
	}
	return log.String() + " | afterwards " + jsontest.Dump(kept), awaited
}

// checkStream compares the results of s, and checks that our Decoder never
// waits for a piece that the reference could answer without.
func checkStream(s script) error {
	var got, want []int
	reference := func(limit int) (results string) {
		results, want = s.play(referenceDecoder, limit)
		return results
	}
	err := jsontest.Compare(func() (results string) {
		results, got = s.play(ourDecoder, len(s.data))
		return results
	}, func() string { return reference(len(s.data)) })
	if err != nil && reference(1) != reference(len(s.data)) {
		return nil // the reference's answer depends on the size of its buffer
	}
	for i := 0; err == nil && i < min(len(got), len(want)); i++ {
		if got[i] > want[i] {
			err = fmt.Errorf("step %d%c waited for piece %d; encoding/json stopped at %d", i, s.steps[i], got[i], want[i])
		}
	}
	if err == nil {
		return nil
	}
	if s.typed != nil {
		err = fmt.Errorf("target %s\n%w", describe(s.typed()), err)
	}
	return fmt.Errorf("stream %s\ncuts %s, end %w, eager %t, hiccup %d, steps %s\n%w",
		jsontest.Brief(s.data), jsontest.Brief(fmt.Sprint(s.cuts)), s.end, s.eager, s.hiccup, s.steps, err)
}

// randomScript chooses how data arrives, and which calls read it.
func randomScript(g *jsontest.Gen, data []byte, typed target) script {
	s := script{data: data, typed: typed, eager: g.OneIn(3)}
	if g.OneIn(6) {
		s.data, s.end = data[:g.IntN(len(data)+1)], jsontest.Pick(g, jsontest.ErrIO, fmt.Errorf("body: %w", jsontest.ErrIO), io.ErrUnexpectedEOF)
	}
	size := jsontest.Pick(g, 1, 4, 70, 1000, 1<<20)
	for at := 1 + g.IntN(size); at < len(s.data); at += 1 + g.IntN(size) {
		s.cuts = append(s.cuts, at)
		if g.OneIn(50) {
			s.cuts = append(s.cuts, at)
		}
	}
	if g.OneIn(10) {
		s.hiccup = g.IntN(len(s.cuts) + 1)
	}
	s.steps = jsontest.Pick(g, "", "", "N", "U", "T")
	mix := jsontest.Pick(g, "D", "DDDMOB", "DAMOBNU", "TTTTMOB", "TTTTTTDAMMOOBNU")
	for range 4 + g.IntN(40) {
		s.steps += string(mix[g.IntN(len(mix))])
	}
	return s
}

func TestRandomDecoder(t *testing.T) {
	forSeeds(t, 3000, func(g *jsontest.Gen) error {
		g.Noise = jsontest.Pick(g, 0, 0.05, 0.2)
		typ := reflect.TypeFor[any]()
		if !g.OneIn(3) {
			typ = g.Type()
		}
		var data []byte
		for range g.IntN(5) {
			data = append(data, g.Document(jsontest.Pick(g, typ, typ, reflect.SliceOf(typ)))...)
			data = append(data, jsontest.Pick(g, "", "\n", "\n", " \r\n ")...)
		}
		if g.OneIn(3) {
			data = g.Corrupt(data)
		}
		return checkStream(randomScript(g, data, jsontest.Pick(g, zeroOf(typ), zeroOf(typ), filled(typ, g.Uint64()))))
	})
}

var cornerStreams = []string{
	``, "  \n", `1`, `1 2`, `-1-2`, `01`, `1.5.5`, `1e`, `1x`, `truefalse`, `nullnul`, `"a""b"`, `"a\u00e9\ud83d\ude00" `, `"\q`, "\"a\n",
	`{}{}`, `[][] `, `[1,2]x`, `[1 2]`, `[1,]`, `[,1]`, `[1}`, `]`, `,1`, `1,2`, `[ 1 , `, `[tx`, `{"W":1,"x":[true]} {"W":"a"} {"H":2}`,
	`{"W" 1}`, `{"W" : `, `{1:2}`, `{"W":1,}`, `{"W":1 "H":2}`, `[1e999,2]`,
}

func TestDecoderCorners(t *testing.T) {
	for _, stream := range cornerStreams {
		for cut := 0; cut <= len(stream); cut += stride() {
			for _, steps := range []string{decodeSteps(4), "UDODODO", strings.Repeat("TOB", 8), strings.Repeat("MOTO", 6), "NTAOMAOTATO", "TTDOBTMDO"} {
				s := script{data: []byte(stream), cuts: []int{cut}, steps: steps, typed: zero[Box], eager: cut%2 == 0}
				must(t, checkStream(s))
				s.data, s.cuts, s.end = s.data[:cut], nil, jsontest.ErrIO
				must(t, checkStream(s))
			}
		}
	}
	must(t, checkStream(script{data: []byte("1 2 3"), steps: "DOAO", typed: func() any { return nil }}))
}

func TestDecoderOnLongValues(t *testing.T) {
	forSeeds(t, 18, func(g *jsontest.Gen) error {
		data := slices.Concat(encoded(records(g.IntN(400))), []byte(strings.Repeat(" ", g.IntN(5000))), encoded(records(20)))
		return checkStream(randomScript(g, data, zero[[]record]))
	})
}

// In-memory readers invite short cuts, which must leave the same bytes unread.
func TestDecoderOnMemoryReaders(t *testing.T) {
	const stream = `{"W":1} {"W":2} rest`
	for _, r := range []io.Reader{strings.NewReader(stream), bytes.NewReader([]byte(stream)), bytes.NewBufferString(stream)} {
		dec := json.NewDecoder(r)
		var box Box
		must(t, errors.Join(dec.Decode(&box), dec.Decode(&box)))
		rest, err := io.ReadAll(io.MultiReader(dec.Buffered(), r))
		if err != nil || box.W != 2 || string(rest) != " rest" {
			t.Errorf("%T: decoded %v, then read %q, %v", r, box, rest, err)
		}
	}
}

// endless repeats its text for ever.
type endless struct {
	text []byte
	pos  int
}

func (e *endless) Read(p []byte) (int, error) {
	for n := 0; n < len(p); {
		c := copy(p[n:], e.text[e.pos:])
		n, e.pos = n+c, (e.pos+c)%len(e.text)
	}
	return len(p), nil
}

func TestLongStreamRunsInConstantMemory(t *testing.T) {
	memtest.SkipIfChecked(t)
	one := encoded(records(1)[0])
	decode := func(dec *json.Decoder) error { return dec.Decode(new(record)) }
	token := func(dec *json.Decoder) error { _, err := dec.Token(); return err }
	for name, c := range map[string]struct {
		start, separator string
		next             func(*json.Decoder) error
	}{"values": {"0 ", "\n", decode}, "elements": {"[", ",", decode}, "tokens": {"[", ",", token}} {
		dec := json.NewDecoder(io.MultiReader(strings.NewReader(c.start), &endless{text: slices.Concat(one, []byte(c.separator))}))
		must(t, token(dec))
		heapAt := func(offset int64) int64 {
			for dec.InputOffset() < offset {
				must(t, c.next(dec))
			}
			return memtest.LiveHeap()
		}
		early := heapAt(200 << 10)
		if growth := heapAt(int64(seeds.Scaled(4<<20))+200<<10) - early; growth > 256<<10 {
			t.Errorf("%s: the heap grew by %d bytes", name, growth)
		}
		runtime.KeepAlive(dec)
	}
}

// A Decoder that went back to the value's start on each read would not finish.
func TestOneValueInSmallReads(t *testing.T) {
	n := seeds.Scaled(600 << 10)
	for _, doc := range []string{`"` + strings.Repeat(`a`, n) + `"`, "[" + strings.Repeat("[1],", n/4) + "1]"} {
		var got std.RawMessage
		used := memtest.Allocated(func() { must(t, json.NewDecoder(iotest.OneByteReader(strings.NewReader(doc))).Decode(&got)) })
		if string(got) != doc || used > int64(32*n) {
			t.Errorf("decoded %d of %d bytes, and allocated %d", len(got), len(doc), used)
		}
	}
}
