package convert

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"strings"
	"testing"
)

func TestPastedBytes(t *testing.T) {
	const want = "\xfb\xff\x0a\x00"
	for spelling, texts := range map[Spelling][]string{
		Hex:    {"fbff0a00", "FB FF\r\n0A\u00a000\n\n", "0xfbff0a00", "0xFB, 0XFF, 0xa, 0x0,", "0xfb0xff0x0a0x00", `\xfb\xff\x0a\x00`, "fb:ff:0a:00", "\ufefffbff 0a00"},
		Base64: {"+/8KAA==", "-_8KAA", " +/8\r\nK AA=\n=\n", "\ufeff+_8KAA"},
	} {
		for _, text := range texts {
			if got, err := (Conversion{From: Proto, Spelling: spelling}).read([]byte(text)); err != nil || string(got) != want {
				t.Errorf("%q: got %x, %v", text, got, err)
			}
		}
	}
	if got, err := parseHex([]byte(strings.Repeat("1", 75) + "\n1")); err != nil || len(got) != 38 {
		t.Errorf("a line that is wrapped within a byte: got %x, %v", got, err)
	}
}

func TestBadPastes(t *testing.T) {
	for spelling, cases := range map[Spelling]map[string]string{
		Hex: {
			"00\n0g":          "line 2, column 2: found 'g' where a hex digit must be",
			"1 2":             "line 1, column 1: this group of hex digits ends with half a byte",
			"00 123\n":        "line 1, column 4: this group of hex digits ends with half a byte",
			"00000010: 0896":  "line 1, column 9: found ':'",
			"00000000: 0896":  "line 1, column 1: this is a dump",
			"\n0000   91 92":  "line 2, column 1: this is a dump",
			"000000 9291\n":   "line 1, column 1: this is a dump",
			"\t0x0000:  9192": "line 1, column 2: this is a dump",
			"0x":              "line 1, column 3: found the end",
		},
		Base64: {
			"AA\nA*":   "line 2, column 2: found '*' where a base64 digit must be",
			"AA==AA==": "line 1, column 5: more base64 follows its padding",
			"AAAAA\n":  "line 1, column 5: the base64 ends with less than a byte",
		},
	} {
		for text, want := range cases {
			if _, err := (Conversion{From: Proto, Spelling: spelling}).read([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", text, err, want)
			}
		}
	}
}

// FuzzPasted wants what the standard library reads to be read the same, and any error to say where.
func FuzzPasted(f *testing.F) {
	f.Add("0a1B")
	f.Add("0123456789abcdef0\n,")
	f.Add(`0x1, \x2f:`)
	f.Fuzz(func(t *testing.T, text string) {
		check := func(parse func([]byte) ([]byte, error), reference func(string) ([]byte, error)) {
			got, err := parse([]byte(text))
			if err != nil && !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("%q: %v", text, err)
			}
			if want, refused := reference(text); refused == nil && (err != nil || !bytes.Equal(got, want)) {
				t.Fatalf("%q: got %x, %v, want %x", text, got, err, want)
			}
		}
		check(parseHex, hex.DecodeString)
		check(parseBase64, base64.StdEncoding.DecodeString)
		check(parseBase64, base64.RawURLEncoding.DecodeString)
	})
}
