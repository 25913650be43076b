package simd

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

const maxText = 1 << 10

// checker runs each kernel and its twin against a plain model, on memory that
// touches a guard page.
type checker struct{ in, out, out2, out3 []byte }

func newChecker(t testing.TB) checker {
	guarded := func(size int) []byte { return memtest.Guarded(t, size) }
	return checker{guarded(maxText), guarded(maxText*MaxEscape + EscapePadding), guarded(maxText + 2), guarded(maxText)}
}

func tail(b []byte, n int) []byte { return b[len(b)-n:] }

func (c checker) all(t *testing.T, text []byte) {
	for _, placed := range [][]byte{c.in[:len(text)], tail(c.in, len(text))} {
		copy(placed, text)
		c.index(t, tail(placed, len(text)/BlockSize*BlockSize))
		c.escape(t, placed)
		c.utf8(t, placed)
		checkCount(t, placed)
		c.copyText(t, placed)
		c.base64(t, placed)
	}
}

func checkCount(t *testing.T, text []byte) {
	end, want := len(text), 0
	if wide := slices.IndexFunc(text, func(b byte) bool { return b >= 0xF0 }); wide >= 0 {
		end = wide
	}
	end -= end % CountBlock
	for _, b := range text[:end] {
		if utf8.RuneStart(b) {
			want++
		}
	}
	for _, count := range []func(mem.Pointer, int) (int, int){countRunes, countRunesGo} {
		if size, runes := count(mem.Data(text), len(text)); size != end || runes != want {
			t.Fatalf("%q: %d runes in %d bytes, want %d in %d", text, runes, size, want, end)
		}
	}
}

func (c checker) index(t *testing.T, text []byte) {
	if len(text) == 0 {
		return
	}
	stops, solids := tail(c.out, len(text)/8), tail(c.out2, len(text)/8)
	for _, index := range []func(mem.Pointer, mem.Pointer, int, mem.Pointer, mem.Pointer) bool{Index, indexGo} {
		copied := tail(c.out3, len(text))
		clear(copied)
		high := index(mem.Data(copied), mem.Data(text), len(text)/BlockSize, mem.Data(stops), mem.Data(solids))
		if high != (slices.Max(text) >= 0x80) || !bytes.Equal(copied, text) {
			t.Fatalf("%q: high = %v, copy = %q", text, high, copied)
		}
		for i, b := range text {
			stop, solid := stops[i/8]>>(i%8)&1 != 0, solids[i/8]>>(i%8)&1 != 0
			if stop != (b < ' ' || b == '"' || b == '\\') || solid != (strings.IndexByte(" \t\r\n", b) < 0) {
				t.Fatalf("%q: byte %d has stop %v, solid %v", text, i, stop, solid)
			}
		}
	}
}

func replacement(b byte) string {
	if b >= 0xF0 {
		return ""
	}
	return fmt.Sprintf("%06x", b)[b%6:]
}

var testEscapes = NewEscapes(Span{0xE8, 0x1F}, '\\', `"<>&`, replacement)

func (c checker) escape(t *testing.T, text []byte) {
	var want []byte
	wantRead := len(text)
	for i, b := range text {
		if b >= 0xF0 {
			wantRead = i
			break
		}
		if b >= 0xE8 || b < ' ' || strings.IndexByte(`\"<>&`, b) >= 0 {
			want = append(want, replacement(b)...)
		} else {
			want = append(want, b)
		}
	}
	out := tail(c.out, len(text)*MaxEscape+EscapePadding)
	for _, escape := range []func(mem.Pointer, mem.Pointer, int, *Escapes) (int, int){Escape, escapeGo} {
		clear(out)
		read, written := escape(mem.Data(out), mem.Data(text), len(text), testEscapes)
		if read != wantRead || !bytes.Equal(out[:written], want) {
			t.Fatalf("%q: read %d and wrote %q, want %d and %q", text, read, out[:written], wantRead, want)
		}
	}
}

func (checker) utf8(t *testing.T, text []byte) {
	var want Finding
	if !utf8.Valid(text) {
		want = Invalid
	} else if bytes.ContainsAny(text, "\u2028\u2029") {
		want = LineSeparator
	}
	if got := CheckUTF8(mem.StringOf(text)); got != want {
		t.Fatalf("%q: found %d, want %d", text, got, want)
	}
	prefix := 0
	for prefix < len(text) {
		r, size := utf8.DecodeRune(text[prefix:])
		if r == utf8.RuneError && size == 1 || r == '\u2028' || r == '\u2029' {
			break
		}
		prefix += size
	}
	if got, twin := PlainPrefix(mem.StringOf(text)), findUTF8FaultGo(mem.Data(text), len(text)); got != prefix || twin != prefix {
		t.Fatalf("%q: the plain prefix is %d, and the twin's %d; want %d", text, got, twin, prefix)
	}
}

func (c checker) copyText(t *testing.T, text []byte) {
	if len(text) < 32 {
		return
	}
	hasHigh := slices.ContainsFunc(text, func(b byte) bool { return b >= 0x80 })
	for _, kernel := range []func(mem.Pointer, string) uint64{CopyText, copyTextGo} {
		for _, out := range [][]byte{c.out3[:len(text)], tail(c.out3, len(text))} {
			clear(out)
			if highs := kernel(mem.Data(out), mem.StringOf(text)); highs != 0 != hasHigh || !bytes.Equal(out, text) {
				t.Fatalf("the copy of %q is %q, with the high bits %#x", text, out, highs)
			}
		}
	}
}

func (c checker) base64(t *testing.T, text []byte) {
	want := base64.StdEncoding.AppendEncode(nil, text)
	encoded := tail(c.out, len(want))
	if EncodeBase64(encoded, text); !bytes.Equal(encoded, want) {
		t.Fatalf("%q is encoded as %q, want %q", text, encoded, want)
	}
	c.unbase64(t, encoded)
	c.unbase64(t, text)
}

func (c checker) unbase64(t *testing.T, text []byte) {
	want, err := base64.StdEncoding.AppendDecode(nil, text)
	out := tail(c.out2, DecodedBase64Len(text))
	if n, ok := DecodeBase64(out, text); ok != (err == nil) || ok && !bytes.Equal(out[:n], want) {
		t.Fatalf("%q is decoded as %q, %v; want %q, %v", text, out[:n], ok, want, err)
	}
}

func TestEveryByteInBase64(t *testing.T) {
	c := newChecker(t)
	for b := range 256 {
		for at := range 132 {
			text := bytes.Repeat([]byte("a/+9"), 33)
			text[at] = byte(b)
			c.unbase64(t, text)
		}
	}
}

func TestRandomText(t *testing.T) {
	c, r := newChecker(t), rand.New(rand.NewPCG(1, 1))
	runes := []rune("\"\\<>& \t\r\n\x00é世😀\u2027\u2028\u2029\u3028\ud7ff\U0010ffff")
	for range 20_000 {
		var text []byte
		for size, plain := r.IntN(300), 1+r.IntN(60); len(text) < size; {
			if r.IntN(plain) == 0 {
				text = utf8.AppendRune(text, runes[r.IntN(len(runes))])
			} else {
				text = append(text, 'a'+byte(r.IntN(26)))
			}
		}
		if len(text) > 0 && r.IntN(2) == 0 {
			text[r.IntN(len(text))] = byte(r.Uint32())
		}
		c.all(t, text)
	}
}

func TestEveryPairOfBytes(t *testing.T) {
	c := newChecker(t)
	for pair := range 1 << 16 {
		for continuations := range 3 {
			text := bytes.Repeat([]byte{'a'}, 68)
			copy(text[pair%67:], append([]byte{byte(pair >> 8), byte(pair)}, "\x80\xbf"[:continuations]...))
			c.utf8(t, text)
		}
	}
}

func FuzzKernels(f *testing.F) {
	f.Add([]byte(strings.Repeat("a \"世\\界<\u2028\n", 9)))
	c := newChecker(f)
	f.Fuzz(func(t *testing.T, text []byte) { c.all(t, text[:min(len(text), maxText)]) })
}
