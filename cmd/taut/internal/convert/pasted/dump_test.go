package pasted

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// dumped has text that looks like hex, and an odd length.
const dumped = "\x04book ab cd 12|\x00be ef"

// dumps shows dumped as each tool prints it.
var dumps = map[string]string{
	"xxd": `$ xxd message.bin
00000000: 0462 6f6f 6b20 6162 2063 6420 3132 7c00  .book ab cd 12|.
00000010: 6265 2065 66                             be ef`,
	"xxd -g4 -u -o 7": `00000007: 04626F6F 6B206162 20636420 31327C00  .book ab cd 12|.
00000017: 62652065 66                          be ef`,
	"hexdump": `0000000 6204 6f6f 206b 6261 6320 2064 3231 007c
0000010 6562 6520 0066
0000015`,
	"hexdump -C": `00000000  04 62 6f 6f 6b 20 61 62  20 63 64 20 31 32 7c 00  |.book ab cd 12|.|
00000010  62 65 20 65 66                                    |be ef|
00000015`,
	"od -Ax -tx1": `000000 04 62 6f 6f 6b 20 61 62 20 63 64 20 31 32 7c 00
000010 62 65 20 65 66
000015`,
	"Wireshark": `0ff0   04 62 6f 6f 6b 20 61 62 20 63 64 20 31 32 7c 00
1000   62 65 20 65 66`,
	"Wireshark, with its spaces lost": "0030 04 62 6f 6f 6b 20 61 62 20 63 64 20 31 32 7c 00\n0040 62 65 20 65 66",
	"Wireshark's Follow Stream": `Follow: tcp,hex
Node 0: 10.1.1.1:40000
00000000  04 62 6f 6f 6b 20 61 62  20 63                    .book ab  c
    00000000  64 20 31 32 7c 00                             d 12|·
0000000A  62 65 20 65 66                                    be ef
===================================================================`,
	"tcpdump -X": `10:02:44.000001 IP 10.1.1.1.40000 > 10.2.2.2.20880: Flags [none], seq 0:21, win 8192, length 21
	0x0000:  4500 003d 1234 0000 ff06 9281 0a01 0101  E..=.4..........
	0x0010:  0a02 0202 9c40 5190 0000 0000 0000 0000  .....@Q.........
	0x0020:  5000 2000 4dc1 0000 0462 6f6f 6b20 6162  P...M....book.ab
	0x0030:  2063 6420 3132 7c00 6265 2065 66         .cd.12|.be.ef`,
	"Netty": `[nio-1] DEBUG LoggingHandler - [id: 0x0a2b3c4d, L:/127.0.0.1:20880] READ: 16B
         +-------------------------------------------------+
         |  0  1  2  3  4  5  6  7  8  9  a  b  c  d  e  f |
+--------+-------------------------------------------------+----------------+
|00000000| 04 62 6f 6f 6b 20 61 62 20 63 64 20 31 32 7c 00 |.book ab cd 12|.|
+--------+-------------------------------------------------+----------------+
2027-01-04 10:00:01.0123 12 DEBUG LoggingHandler - [id: 0x0a2b3c4d, L:/127.0.0.1:20880] READ: 5B
+--------+-------------------------------------------------+----------------+
|00000000| 62 65 20 65 66                                  |be ef           |
+--------+-------------------------------------------------+----------------+`,
}

func TestDumps(t *testing.T) {
	for _, text := range dumps {
		wantBytes(t, Hex, dumped, text, strings.ReplaceAll(text, "\n", "\r"), "\n"+strings.ReplaceAll(text+"\n", "\n", " \r\n\r\n"), strings.ReplaceAll(text, " ", "\u00a0"))
	}
	wantBytes(t, Hex, "\x04book", "0030   04 62 6f 6f 6b", "01a0   04 62 6f 6f 6b", "0x0030:  0462 6f6f 6b", "1235: 04 62 6f 6f 6b",
		"0x0030  0462 6f6f\n0x0034  6b")
	wantBytes(t, Hex, strings.Repeat("ab", 12)+"c", "00000000  61 62 61 62  |abab|\n*\n00000018  63  |c|\n00000019", "0000000 6261 6261\n*\n0000018 0063\n0000019")
	wantBytes(t, Hex, "abcd", "0000: 61\n\t0000: 62\n0001: 63\n\t0001: 64")
	wantBytes(t, Hex, strings.Repeat("\x00", 11), "0000000 0000 0000\n*\n000000b")
}

func TestDumpsThatCannotBeRead(t *testing.T) {
	wantErrors(t, Hex, map[string]string{
		"0030 04 62":                         "line 1, column 1: 0030 may be an offset or bytes",
		"0x0030  0462 6f6f":                  "line 1, column 1: 0030 may be an offset or bytes",
		"30: 04 62":                          "line 1, column 1: 30 may be an offset or bytes",
		"0a10  61 62\n63":                    "line 2, column 1: 0a10 may be an offset or bytes",
		"0000 04 62 0002 6f 6f":              "line 1, column 1: this line has several rows",
		"62 6f\n0040 01 02":                  "line 1, column 1: this line of the dump has no offset",
		"6f 6b   ok\n0040   01 02":           "line 1, column 1: this line of the dump has no offset",
		"0000   01 02\n03 04":                "line 2, column 1: this line of the dump has no offset",
		"0000   01 02\n...":                  "line 2, column 1: rows of the dump are left out",
		"0000   01 02\n 0010   03":           "line 2, column 2: found the offset 0x10 where 0x2 must be",
		"0000000 01 02\n0000003":             "line 2, column 1: found the offset 0x3 where 0x2 must be",
		"INFO 0000   01 02\n0010   03":       "line 1, column 1: other text stands before",
		"O000   01 02 03 04\n0010   05":      "line 1, column 1: other text stands before",
		"00000000: 6f6f6204  .boo":           "line 1, column 1: the end of this row is neither",
		"00000000: 0462 6f6":                 "line 1, column 1: the end of this row is neither",
		"00000000: 6162 ab":                  "line 1, column 1: the end of this row may be bytes or their text",
		"0000000 004 142 157":                "line 1, column 1: this dump shows neither bytes nor",
		"0000000 061004 067557":              "line 1, column 1: this dump shows neither bytes nor",
		"000000 6f6f6204\n000004":            "line 1, column 1: this dump shows neither bytes nor",
		"0000000 6102 0062":                  "line 1, column 1: the dump needs its last line",
		"00000000  61 62  |ab|\n*":           "line 2, column 1: the dump needs its last line",
		"00000000  61 62  |ab|\n*\nfffffff0": "line 3, column 1: the lines of * stand for more than 16 MiB",
	})
}

// Each layout gives a row from its offset, its bytes and their text.
var layouts = map[string]func(offset int, data []byte, text string) string{
	"xxd": func(offset int, data []byte, text string) string {
		return fmt.Sprintf("%08x: %-39s  %s", offset, words(data), text)
	},
	"tcpdump -x": func(offset int, data []byte, _ string) string {
		return fmt.Sprintf("\t0x%04x:  %s", offset, words(data))
	},
	"tshark": func(offset int, data []byte, text string) string {
		return fmt.Sprintf("%04x  %-47s   %s", offset, fmt.Sprintf("% x", data), text)
	},
	"Wireshark": func(offset int, data []byte, _ string) string { return fmt.Sprintf("%04x   % x", offset, data) },
	"Netty": func(offset int, data []byte, text string) string {
		return fmt.Sprintf("|%08x| %-47s |%-16s|", offset, fmt.Sprintf("% x", data), text)
	},
}

func words(data []byte) string {
	var groups []string
	for word := range slices.Chunk(data, 2) {
		groups = append(groups, hex.EncodeToString(word))
	}
	return strings.Join(groups, " ")
}

func TestRandomDumpsFromAnyOffset(t *testing.T) {
	const alphabet = "0123456789abcdef  ||..*:\x00\x00\xff"
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		data, start := make([]byte, 1+rng.IntN(50)), 16*rng.IntN(4000)
		for i := range data {
			data[i] = alphabet[rng.IntN(len(alphabet))]
		}
		for _, layout := range layouts {
			var text strings.Builder
			for at := 0; at < len(data); at += 16 {
				part := data[at:min(at+16, len(data))]
				fmt.Fprintln(&text, layout(start+at, part, strings.NewReplacer("\x00", ".", "\xff", ".").Replace(string(part))))
			}
			wantBytes(t, Hex, string(data), text.String())
		}
		wantBytes(t, Hex, string(data), hex.Dump(data), hex.EncodeToString(data), fmt.Sprintf("% x", data))
	}
}

// packet returns IP and TCP around a payload.
func packet(version int, sequence uint32, payload string) []byte {
	tcp := append(binary.BigEndian.AppendUint32([]byte{0x9c, 0x40, 0x51, 0x90}, sequence), make([]byte, 16)...)
	tcp[12] = 6 << 4
	tcp = append(tcp, payload...)
	if version == 4 {
		return slices.Concat([]byte{0x45, 0, 0, byte(20 + len(tcp)), 9: 6, 19: 0}, tcp)
	}
	return slices.Concat([]byte{0x60, 5: byte(len(tcp)), 6, 39: 0}, tcp)
}

func TestPacketsGiveWhatTheyCarry(t *testing.T) {
	for version, etherType := range map[int][]byte{4: {0x08, 0x00}, 6: {0x86, 0xdd}} {
		for _, link := range [][]byte{nil, {2, 0, 0, 0}, append(make([]byte, 12), etherType...), append(make([]byte, 14), etherType...), slices.Concat(etherType, make([]byte, 18))} {
			dump := func(sequence uint32, payload string) string {
				return hex.Dump(slices.Concat(link, packet(version, sequence, payload)))
			}
			wantBytes(t, Hex, "abcde", dump(6, "")+dump(7, "abc")+dump(10, "de"))
			for text, want := range map[string]string{
				dump(7, "abc") + dump(7, "abc"):      "is a repeat",
				dump(7, "abc") + hex.Dump([]byte{1}): "both TCP packets and other bytes",
				dump(7, ""):                          "carry no data",
			} {
				if _, err := Hex([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("%sgot %v, want %s", text, err, want)
				}
			}
		}
	}
	frame := slices.Concat([]byte{12: 0x08, 0x00}, packet(4, 7, "a"))
	wantBytes(t, Hex, "a", hex.Dump(append(slices.Clip(frame), 0)))
	wantErrors(t, Hex, map[string]string{hex.Dump(frame[:len(frame)-1]): "line 1, column 1: this TCP packet is cut short"})
}
