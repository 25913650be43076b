package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

func TestStringLengths(t *testing.T) {
	for n, head := range map[int]string{0: "00", 1: "01", 31: "1f", 32: "3020", 255: "30ff", 256: "3100", 1023: "33ff", 1024: "530400", 32768: "538000"} {
		for _, unit := range []string{"a", "é", "中"} {
			s := strings.Repeat(unit, n)
			checkScalar(t, s, append(fromHex(head), s...))
			checkModelAgrees(t, s, append(fromHex(head), s...))
		}
	}
}

func TestUnitsOfText(t *testing.T) {
	for s, want := range map[string]string{
		"\x00": "01 00", "\x7f\u0080": "02 7f c280", "\u07ff\u0800": "02 dfbf e0a080", "\ud7ff\ue000\ufffd\uffff": "04 ed9fbf ee8080 efbfbd efbfbf",
		"😀": "02 eda0bd edb880", "\U00010000\U0010ffff": "04 eda080 edb080 edafbf edbfbf",
		"\xed\xa0\xbdx": "02 eda0bd 78", "x\xed\xb8\x80": "02 78 edb880", "\xed\xb8\x80\xed\xa0\xbd": "02 edb880 eda0bd",
		"\xed\xa0\xbd😀": "03 eda0bd eda0bd edb880",
	} {
		checkScalar(t, s, fromHex(want))
		checkModelAgrees(t, s, fromHex(want))
	}
	checkDecode(t, fromHex("03 61 c080 62"), "a\x00b")
}

func TestWideCharacterAtEveryPosition(t *testing.T) {
	for n := range 70 {
		for _, wide := range []string{"é", "中", "😀"} {
			for _, filler := range []string{"a", "文"} {
				var texts []any
				for at := range n + 1 {
					texts = append(texts, strings.Repeat(filler, at)+wide+strings.Repeat(filler, n-at))
				}
				data := wire(listOf(texts...))
				var got []any
				must(t, errors.Join(diffBytes(marshaled(t, texts), data), hessian.Unmarshal(data, &got)))
				must(t, hessiantest.Diff(got, texts))
			}
		}
	}
}

// Long text is checked in blocks, and a rare character may fall anywhere in one.
func TestLongRunsWithRareCharacters(t *testing.T) {
	forSeeds(t, 400, func(g *hessiantest.Gen) error {
		var text, bad string
		for range 1 + g.IntN(4) {
			text += strings.Repeat(hessiantest.Pick(g, "a", "é", "中", "a中", "한", "\u0800"), g.IntN(hessiantest.Pick(g, 70, 200, 1500)))
			bad = text + hessiantest.Pick(g, "\xff", "\x80", "\xc1\xbf", "\xe0\x9f\xbf", "\xe4\xb8")
			text += hessiantest.Pick(g, "", "\x00", "\uffff", "\u2028", "😀", "\xed\xa0\xbd")
		}
		if _, err := hessian.Marshal(bad + text); err == nil {
			return fmt.Errorf("invalid UTF-8 before byte %d was accepted", len(bad))
		}
		want := []any{text, text}
		data := wire(listOf(want...))
		return errors.Join(diffBytes(marshaled(t, want), data), decodesTo(data, &want, hessiantest.Diff))
	})
}

func TestWideCharactersAmongASCII(t *testing.T) {
	forSeeds(t, 400, func(g *hessiantest.Gen) error {
		var b strings.Builder
		for range 1 + g.IntN(12) {
			b.WriteRune(0x10000 + g.Int32N(0x100000))
			b.WriteString(strings.Repeat("taut", 10)[g.IntN(41):] + hessiantest.Pick(g, "", "", "", "é"))
		}
		text := b.String()
		return errors.Join(diffBytes(marshaled(t, text), wire(text)), decodesTo(wire(text), &text, hessiantest.Diff))
	})
}

func TestLongStringsAreChunked(t *testing.T) {
	a := func(n int) string { return strings.Repeat("a", n) }
	const high, low = "\xed\xa0\xbd", "\xed\xb8\x80"
	for s, want := range map[string]string{
		a(32769):        "R\x80\x00" + a(32768) + "\x01a",
		a(65536):        "R\x80\x00" + a(32768) + "S\x80\x00" + a(32768),
		a(65536 + 32):   "R\x80\x00" + a(32768) + "R\x80\x00" + a(32768) + "\x30\x20" + a(32),
		a(32766) + "😀":  "S\x80\x00" + a(32766) + high + low,
		a(32767) + "😀":  "R\x7f\xff" + a(32767) + "\x02" + high + low,
		a(32766) + "😀b": "R\x80\x00" + a(32766) + high + low + "\x01b",
	} {
		checkBoth(t, s, []byte(want))
		checkModelAgrees(t, s, []byte(want))
	}
	for _, s := range []string{strings.Repeat("中", 33000), "a" + strings.Repeat("😀", 33000), a(32767) + high + "b", strings.Repeat("中", 33000) + "😀", strings.Repeat("😀 and some words of ASCII", 3000)} {
		checkBoth(t, s, wire(s))
	}
}

func TestStringSplitAnywhere(t *testing.T) {
	const text = "a😀é中😀😀z"
	units := hessiantest.Units(text)
	chunk := func(tag byte, part []uint16) []byte {
		return append([]byte{tag, 0, byte(len(part))}, wire(hessiantest.Text(part))[1:]...)
	}
	for i := range len(units) + 1 {
		for j := i; j <= len(units); j++ {
			head := slices.Concat(chunk('R', units[:i]), chunk('R', units[i:j]))
			for _, last := range [][]byte{chunk('S', units[j:]), chunk(0, units[j:])[2:], append([]byte{0x30}, chunk(0, units[j:])[2:]...)} {
				s := slices.Concat(head, last)
				checkDecode(t, s, text)
				checkDecode(t, slices.Concat([]byte("H"), s, s, []byte("Z")), map[string]any{text: text})
				checkDecode(t, slices.Concat([]byte("C"), s, wire(2), s, wire("x"), []byte{0x60}, s, wire(1)), point{1})
			}
		}
	}
}

func TestBadTextIsRefused(t *testing.T) {
	for _, bad := range []string{"01 f09f9880", "02 f09f9880", "01 80", "01 bf", "01 ff", "01 f8", "01 c3", "01 e4b8", "02 61", "52 0001 61 91", "52 0001 61 21 00", "52 0001 61 4e"} {
		checkRefused[string](t, fromHex(bad), "")
		checkRefused[any](t, fromHex(bad), "")
		if hessian.NewDecoder(bytes.NewReader(fromHex(bad))).Skip() == nil {
			t.Errorf("Skip accepted %s", bad)
		}
	}
}

func TestInvalidUTF8IsNotEncoded(t *testing.T) {
	for _, bad := range []string{"\xff", "\x80", "\xc3", "\xc3a", "\xc0\x80", "\xe4\xb8", "\xe4a\xad", "\xe0\x80\x80", "\xed\xa0", "\xf0\x9f\x98", "\xf0\x80\x80\x80", "\xf4\x90\x80\x80"} {
		for _, n := range []int{0, 1, 7, 15, 31, 40, 33000} {
			for _, filler := range []string{"a", "中"} {
				pad := strings.Repeat(filler, n)
				checkUnencodable(t, box[string]{pad + bad}, "v")
				checkUnencodable(t, []string{"", bad + pad}, "[1]")
			}
		}
	}
}

func TestBinaryLengths(t *testing.T) {
	for n, head := range map[int]string{0: "20", 1: "21", 15: "2f", 16: "3410", 255: "34ff", 256: "3500", 1023: "37ff", 1024: "420400", 4000: "420fa0"} {
		b := bytes.Repeat([]byte{0xa5}, n)
		checkScalar(t, b, append(fromHex(head), b...))
		checkModelAgrees(t, b, append(fromHex(head), b...))
	}
	checkBoth(t, []byte(nil), []byte("N"))
	checkBoth(t, [3]byte{1, 2, 3}, fromHex("23 010203"))
	checkRefused[[2]byte](t, fromHex("23 010203"), "")
}

// Java's chunks depend on its buffer, so any are right.
func TestLongBinariesAreChunked(t *testing.T) {
	for _, n := range []int{8189, 8190, 32768, 32769, 65535, 65536, 140000} {
		b := make([]byte, n)
		for i := range b {
			b[i] = byte(i % 251)
		}
		read, err := hessiantest.Read(marshaled(t, b))
		must(t, err)
		must(t, diffBytes(read[0].([]byte), b))
		check(t, decodesTo(wire(b), &b, func(got, _ any) error { return diffBytes(*got.(*[]byte), b) }))
	}
	for _, last := range []string{"21 03", "3401 03", "420001 03", "410001 03 20"} {
		checkDecode(t, fromHex("410000 410002 0102"+last), []byte{1, 2, 3})
	}
	checkDecode(t, fromHex("410000 20"), []byte{})
	long := append(fromHex("410400"), make([]byte, 1024)...)
	checkDecode(t, slices.Concat(long, fromHex("410001 01 21 02")), append(make([]byte, 1024), 1, 2))
	checkRefused[[]byte](t, slices.Concat(long, long[:100]), "")
	checkRefused[[]byte](t, fromHex("410001 01 01 61"), "")
}
