package proto_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	ref "google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb/opaque"
	"github.com/taut/taut/internal/testkit/testpb/pb2"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/proto"
)

// holdersOf returns messages with s in each position that a string can take.
func holdersOf(s string) []proto.Message {
	return []proto.Message{
		&pb3.Card{Name: s, Age: -1},
		&pb3.Card{Name: "é", Tags: []string{"a", s, ""}},
		&pb3.Card{Extra: map[string]string{s: "v"}},
		&pb3.Card{Extra: map[string]string{"k": s}},
		&pb3.Call{What: &pb3.Call_Text{Text: s}},
		&pb3.Flat{First: s, Number: -1, Last: "é"},
		&pb3.Flat{First: "é", Second: &s},
		opaque.Flat_builder{Text: &s}.Build(),
		&pb3.Optional{OptString: &s},
		&pb2.Optional{OptString: &s},
		opaque.Explicit_builder{OptString: &s}.Build(),
	}
}

// checkText encodes and decodes s in each position.
func checkText(s string) error {
	stand := strings.Repeat("~", len(s))
	valid := holdersOf(stand)
	for i, m := range holdersOf(s) {
		got, err := proto.Marshal(m)
		want, wantErr := ref.Marshal(m)
		input := encoded(valid[i])
		copy(input[bytes.LastIndex(input, []byte(stand)):], s)
		if err := errors.Join(diffUnordered(m, got, err, want, wantErr), newDecoding(typeOf(m), input).check(direct)); err != nil {
			return fmt.Errorf("holder %d of %.80q (%d bytes): %w", i, s, len(s), err)
		}
	}
	return nil
}

func TestOneHighCharacterAtEveryPlace(t *testing.T) {
	valid, round := []string{"é", "中", "😀"}, 0
	for n := range 72 {
		for at := n % stride(); at <= n; at += stride() {
			round++
			for _, piece := range []string{valid[round%len(valid)], prototest.InvalidUTF8[round%len(prototest.InvalidUTF8)]} {
				must(t, checkText(strings.Repeat("a", at)+piece+strings.Repeat("b", n-at)))
			}
		}
	}
}

func TestFlatMessagesWithOneBadByteAtEveryPlace(t *testing.T) {
	for size := 1; size < 132; size += stride() {
		for at := range size {
			text := []byte(strings.Repeat("a", size))
			text[at] = 0xe9
			must(t, checkMarshal(&pb3.Few{Small: -1, Text: new(string(text)), Data: text}))
			must(t, checkMarshal(&pb3.Flat{Data: text, Last: string(text)}))
			must(t, checkUnmarshal(defaults, append(delimited(3, text), 8, 1), new(pb3.Few)))
			must(t, checkUnmarshal(defaults, append(unhex("15 ffffffff 15 ffffffff"), delimited(3, text)...), new(pb3.Few)))
		}
	}
}

func TestLongText(t *testing.T) {
	for _, n := range []int{125, 127, 128, 255, 1023, 1025, 2047, 2048, 4095, 4097, 16383, 16384, 65537} {
		for _, text := range []string{strings.Repeat("a", n), strings.Repeat("中", n/3) + "aa"[:n%3]} {
			must(t, checkText(text))
			for _, at := range []int{0, n / 2, n - 33, n - 1} {
				must(t, checkText(text[:at]+"\xe4"+text[at+1:]))
			}
		}
	}
}

// Long values go straight to the result, past the short ones around them.
func TestLongValuesAmongShortOnes(t *testing.T) {
	for _, count := range []int{1, 2, 40, 600} {
		m := new(pb3.Batch)
		for i := range count {
			long := strings.Repeat(string(rune('中'+i)), 680+i%7)
			m.Blobs = append(m.Blobs, []byte(long), []byte{byte(i)})
			m.Records = append(m.Records, &pb3.Record{Name: "é", Tags: []string{"前", long, long, "后"}})
		}
		m.ProtoReflect().SetUnknown(append(unhex("fa7f 8020"), make([]byte, 4096)...))
		must(t, checkMarshal(m))
		m.Records[count/2].Tags[3] = "\xe4"
		must(t, checkMarshal(m))
	}
}

func TestEachStringIsCheckedAlone(t *testing.T) {
	for n := 0; n < 70; n += stride() {
		pad := strings.Repeat("é", n/2) + "a"[:n%2]
		// The halves of a character, in strings that are neighbours once decoded.
		must(t, checkMarshal(&pb3.Card{Tags: []string{pad + "\xe4", "\xb8\xad" + pad}}))
		must(t, checkUnmarshal(defaults, slices.Concat(delimited(2, []byte(pad+"\xe4")), delimited(2, []byte("\xb8\xad"+pad))), new(pb3.Card)))
		must(t, checkMarshal(&pb3.Flat{First: pad + "\xe4", Second: new("\xb8\xad" + pad)}))
		// The next tag begins with the byte that the string lacks.
		must(t, checkMarshal(&pb3.Repeated{ListString: []string{pad + "\xc3"}, ListBytes: [][]byte{nil}}))
		must(t, checkUnmarshal(defaults, append(delimited(1, []byte(pad+"\xc3")), 0x80, 0x01, 0x00), new(pb3.Card)))
		// A later value replaces the invalid one.
		must(t, checkUnmarshal(defaults, slices.Concat(delimited(1, []byte(pad+"\xff")), delimited(1, []byte(pad))), new(pb3.Card)))
	}
}
