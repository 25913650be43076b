package textfile

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func asUTF16(order binary.AppendByteOrder, text string, more ...uint16) string {
	var data []byte
	for _, unit := range append(utf16.Encode([]rune("\ufeff"+text)), more...) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryWayToSaveGivesTheSameText(t *testing.T) {
	for _, text := range []string{"", "1", "{\r\n\"中😀\ufffd\": \"é\ufffd\"}\r\n", strings.Repeat("😀中\ufffd", 5000)} {
		for _, data := range []string{text, "\ufeff" + text, asUTF16(binary.LittleEndian, text), asUTF16(binary.BigEndian, text)} {
			if got, err := Decode([]byte(data)); err != nil || string(got) != text {
				t.Errorf("Decode(%.40q) = %.40q, %v", data, got, err)
			}
		}
	}
}

func TestBadBytesAreNotReplaced(t *testing.T) {
	for data, want := range map[string]string{
		"a\n中\xe9b":    "line 2, column 2: the text is not UTF-8",
		"\ufeffab\xff": "line 1, column 3: the text is not UTF-8",
		"{\x00}\x00":   "line 1, column 2: found a NUL",
		asUTF16(binary.LittleEndian, "😀\ufffd", 0xD800, 'x'): "line 1, column 3: the text starts as UTF-16",
		asUTF16(binary.BigEndian, "a\n", 0xDC00, 0xDC00):     "line 2, column 1: the text starts as UTF-16",
		asUTF16(binary.LittleEndian, "ab") + "c":             "line 1, column 3: the text starts as UTF-16",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("Decode(%q): got %v, want %s", data, err, want)
		}
	}
}
