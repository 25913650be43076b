package pasted

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"testing"
)

type parser func(text []byte) ([]byte, error)

func onePiece(text []byte) ([]byte, error) { return Base64(text, func([]byte) bool { return false }) }

func wantBytes(t *testing.T, parse parser, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got, err := parse([]byte(text)); err != nil || string(got) != want {
			t.Errorf("%s\ngot  %x, %v\nwant %x", text, got, err, want)
		}
	}
}

func wantErrors(t *testing.T, parse parser, starts map[string]string) {
	t.Helper()
	for text, want := range starts {
		if got, err := parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %x, %v, want %s", text, got, err, want)
		}
	}
}

func TestPlainHex(t *testing.T) {
	wantBytes(t, Hex, "\xfb\xff\x0a\x00", "fbff0a00", "FB FF\r\n0A\u00a000\n\n", "0xfbff0a00", "0xFB, 0XFF, 0xa, 0x0,",
		"0xfb0xff0x0a0x00", `\xfb\xff\x0a\x00`, "fb:ff:0a:00", "fb: ff: 0a: 00", "fbff 0a00", "fbff  0a 00", "0xfbff 0x0a00")
	wantBytes(t, Hex, "\x00\x00\x00\x00\x02\x08\x01", "00 00000002 08 01", "0000000002 0801", "0000 0000 0208 01")
	wantBytes(t, Hex, "\xda\xbb\xc2\x00\x00\x07", "dabbc200  00 07", "dabbc200 0007")
	wantBytes(t, Hex, strings.Repeat("\x11", 38), strings.Repeat("1", 75)+"\n1")
	wantErrors(t, Hex, map[string]string{
		"00\n0g":     "line 2, column 2: found 'g' where a hex digit must be",
		"1 2":        "line 1, column 1: this group of hex digits ends with half a byte",
		"00 123\n":   "line 1, column 4: this group of hex digits ends with half a byte",
		"0a02686 91": "line 1, column 1: this group of hex digits ends with half a byte",
		"0x":         "line 1, column 3: found the end",
	})
}

func TestBase64(t *testing.T) {
	wantBytes(t, onePiece, "\xfb\xff\x0a\x00", "+/8KAA==", "-_8KAA", " +/8\r\nK AA=\n=\n", "+_8KAA")
	wantBytes(t, func(text []byte) ([]byte, error) { return Base64(text, func([]byte) bool { return true }) }, "abcd", "YQ==YmM=\nZA")
	wantErrors(t, onePiece, map[string]string{
		"AA\nA*":   "line 2, column 2: found '*' where a base64 digit must be",
		"AA==AA==": "line 1, column 5: more base64 follows its padding",
		"AAAAA\n":  "line 1, column 5: the base64 ends with less than a byte",
	})
}

func TestLists(t *testing.T) {
	want := []byte{10, 0, 200, 16}
	wantBytes(t, Hex, string(want), "[10 0 200 16]", fmt.Sprintf("%#v", want), "[10, 0, -56, 16]\r\n", "[10,\u00a00]\n[-56,\n16,]",
		"[]uint8{0xa, 0x0, 0xc8, 0x10}", "new byte[] {10, 0, (byte) 0xC8, 16};")
	wantErrors(t, Hex, map[string]string{
		"[1, 256]":    `line 1, column 5: found "256" where a byte must be`,
		"[-129]":      `line 1, column 2: found "-129" where a byte must be`,
		"[10 ff]":     `line 1, column 5: found "ff" where a byte must be`,
		"[10 010]":    `line 1, column 5: "010" may be hex`,
		"[1, 2, ...]": `line 1, column 8: found "..." where a byte must be`,
		"[1, 2":       "line 1, column 1: this list has no end",
		"[1] 2":       "line 1, column 5: found more after the list",
		"[B@1b6d3586": "line 1, column 1: this names a Java array",
	})
}

// FuzzPasted wants what the standard library reads to be read the same, and any error to say where.
func FuzzPasted(f *testing.F) {
	f.Add("0a1B")
	f.Add("0123456789abcdef0\n,")
	f.Add("[1, -2]\n[]byte{0x3}")
	for _, text := range dumps {
		f.Add(text)
	}
	f.Add(`0x1, \x2f:`)
	f.Fuzz(func(t *testing.T, text string) {
		check := func(parse parser, reference func(string) ([]byte, error)) {
			got, err := parse([]byte(text))
			if err != nil && !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("%q: %v", text, err)
			}
			if want, refused := reference(text); refused == nil && (err != nil || !bytes.Equal(got, want)) {
				t.Fatalf("%q: got %x, %v, want %x", text, got, err, want)
			}
		}
		check(Hex, hex.DecodeString)
		check(onePiece, base64.StdEncoding.DecodeString)
		check(onePiece, base64.RawURLEncoding.DecodeString)
	})
}
