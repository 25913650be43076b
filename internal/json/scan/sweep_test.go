package scan

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/kernel/simd"
)

// checkSweep compares a sweep with encoding/json. Only depth excuses one that does not vouch for valid text.
func checkSweep(t *testing.T, data []byte) {
	if !simd.CanLex() {
		t.Skip("this machine has no kernel")
	}
	if !opens(data) {
		return
	}
	var want bytes.Buffer
	valid, shallow := json.Compact(&want, data) == nil, bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) < 64
	var text Text
	defer text.Release()
	compact, ok := text.sweepCompact(data)
	if ok != sweepAll(data) || ok != valid && (ok || shallow) || ok && !bytes.Equal(compact, want.Bytes()) {
		t.Fatalf("%q gives %q, %t; want %q, %t", data, compact, ok, want.Bytes(), valid)
	}

	want.Reset()
	_ = json.Indent(&want, data, ">", "  ")
	var in Indenter
	layout := Layout{">", "  ", MaxDepth}
	if got, ok := in.Check(&text, data, layout); ok != valid || ok && !bytes.Equal(bytes.TrimSpace(got), bytes.TrimSpace(want.Bytes())) {
		t.Fatalf("%q is indented as %q, %t; want %q", data, got, ok, want.Bytes())
	}
	in.Release()
}

// Every short sequence of pieces lies across the end of a block, and of a word of tokens.
func TestSweepOfEverySequence(t *testing.T) {
	for _, alphabet := range []struct {
		open, pieces, close string
		length              int
	}{
		{`[`, `0 1 - . e + , true`, `]`, 5},
		{`["`, `\ " u 0 n g \u00 \\\\\\\`, `"]`, 5},
		{`[`, `[ ] { } : , "" 1`, `]`, 5},
		{`[{`, `[ ] { } : , "": 1`, `}]`, 5},
	} {
		count := 0
		var extend func(text string, left int)
		extend = func(text string, left int) {
			count++
			whole := alphabet.open[1:] + text + alphabet.close
			checkSweep(t, []byte("["+strings.Repeat(" ", 56+count%7)+whole))
			checkSweep(t, []byte("["+strings.Repeat("1,", 29+count%3)+whole))
			for piece := range strings.FieldsSeq(alphabet.pieces) {
				if left > 0 {
					extend(text+piece, left-1)
				}
			}
		}
		if testing.Short() {
			alphabet.length -= 2
		}
		extend("", alphabet.length)
	}
}

const sample = `{"a" : [ true,false , null, -0.5e+10,0, 12E3, "x\"\\\u00e9\n", {} ,[ ]],` + "\r\n\t" + `"long": "` +
	`0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 ` +
	`0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 0123456789 世界", "z":{"y":null}}`

func TestSweepOfEveryByteInEveryPlace(t *testing.T) {
	for at := range len(sample) {
		for b := range 256 {
			data := []byte(strings.Repeat(" ", (at+b)%simd.BlockSize) + sample)
			data[len(data)-1-at] = byte(b)
			checkSweep(t, data)
		}
		checkSweep(t, []byte(sample[:at]))
	}
}

func TestSweepOfLongText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		data := []byte("[" + strings.Repeat(sample+strings.Repeat(" ", r.IntN(200))+",", r.IntN(10)) + strings.Repeat("1,", r.IntN(2000)) + "2]")
		checkSweep(t, data)
		data[r.IntN(len(data))] = sample[r.IntN(70)]
		checkSweep(t, data)
	}
}

func TestSkipOfLongValues(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var text Text
	for range 1000 {
		value := sample
		for len(value) < 3*longValue {
			if repeated := strings.Repeat(`,"k":`+value, r.IntN(3)); r.IntN(2) == 0 {
				value = `{"a":1` + repeated + `,"v":` + value + "}"
			} else {
				value = "[" + value + strings.Repeat(",-1.5", r.IntN(100)) + "]"
			}
		}
		data := []byte(value + [...]string{"", " ", ",[1]]", "]}", "x", `"`}[r.IntN(6)])
		if r.IntN(2) == 0 {
			data[r.IntN(len(data))] = sample[r.IntN(70)]
		}
		want, reference := Bad, json.NewDecoder(bytes.NewReader(data))
		if reference.Decode(new(json.RawMessage)) == nil {
			want = int(reference.InputOffset())
		}
		if text.Load(data); text.Skip(0) != want {
			t.Fatalf("%q ends at %d, want %d", data, text.Skip(0), want)
		}
	}
}

func TestSweepFollowsDeepText(t *testing.T) {
	r, text := rand.New(rand.NewPCG(1, 2)), new(Text)
	for depth := 1; depth <= MaxDepth+1; depth++ {
		if depth == 300 {
			depth = MaxDepth - 70
		}
		var opened, closed []byte
		for range depth {
			if r.IntN(2) == 0 {
				opened, closed = append(opened, "[0,"...), append(closed, "]1,"...)
			} else {
				opened, closed = append(opened, `{"a":`...), append(closed, `}1:"b",`...)
			}
		}
		slices.Reverse(closed)
		data := slices.Concat(opened, []byte("null"), closed)
		got := sweepAll(data)
		mustVouch := depth < 300 && simd.CanLex()
		if text.Load(data); got != (depth <= MaxDepth) && (got || mustVouch) || (text.Skip(0) == len(data)) != (depth <= MaxDepth) {
			t.Fatalf("at depth %d, the sweep says %t, and the value ends at %d of %d", depth, got, text.Skip(0), len(data))
		}
		wrong := len(opened) + len("null") + r.IntN(len(closed)/2)
		data[wrong+bytes.IndexAny(data[wrong:], "]}")] ^= ']' ^ '}'
		if text.Load(data); sweepAll(data) || text.Skip(0) != Bad {
			t.Fatalf("at depth %d, a wrong closer is taken", depth)
		}
	}
}

func FuzzSweep(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("[" + strings.Repeat(`1.5,{"":[]},`, 20) + "0]"))
	f.Fuzz(checkSweep)
}
