package grpcbody

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"
)

func frame(flags byte, content string) string {
	return string(binary.BigEndian.AppendUint32([]byte{flags}, uint32(len(content)))) + content
}

func pack[W io.WriteCloser](newWriter func(io.Writer) W, content string) string {
	var out bytes.Buffer
	w := newWriter(&out)
	_, _ = io.WriteString(w, content)
	_ = w.Close()
	return out.String()
}

func show(body Body) string {
	messages := make([]string, len(body.Messages))
	for i, m := range body.Messages {
		messages[i] = string(m.Data)
	}
	return fmt.Sprintf("%q %q", messages, body.Trailers)
}

var bodies = map[string]string{
	frame(0, "a") + frame(0, "") + frame(1, ""):                               `["a" "" ""] []`,
	frame(1, pack(gzip.NewWriter, "a")) + frame(1, pack(zlib.NewWriter, "b")): `["a" "b"] []`,
	frame(0, "a") + frame(0x80, "grpc-status: 0\r\nk: v\r\n"):                 `["a"] ["grpc-status: 0" "k: v"]`,
	frame(0x81, pack(gzip.NewWriter, "grpc-status: 5")):                       `[] ["grpc-status: 5"]`,
}

func TestRead(t *testing.T) {
	for data, want := range bodies {
		if body, err := Read([]byte(data)); err != nil || show(body) != want || !Starts([]byte(data)) {
			t.Errorf("%q: got %s, %v, want %s", data, show(body), err, want)
		}
	}
	if Starts([]byte{0x80, 0x01, 0x07}) {
		t.Error("field 16 is taken for trailers")
	}
}

func TestRefusals(t *testing.T) {
	for data, want := range map[string]string{
		frame(0, "a") + "\n":                     "found 0a where the 00, 01, 80 or 81 that starts a frame must be, at byte 6",
		frame(0, "a") + "\x00\x00":               "within the header that starts at byte 6",
		frame(0, "abc")[:7]:                      "declares 3 bytes, but 2 follow",
		frame(1, "\x28\xb5\x2f\xfd"):             "it is in zstd",
		frame(1, "abc"):                          "starts with 61 62",
		frame(1, pack(gzip.NewWriter, "a")[:20]): "unexpected EOF",
		strings.Repeat(frame(1, pack(gzip.NewWriter, strings.Repeat("a", 1<<20))), 20): "more than 64 times",
	} {
		if _, err := Read([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", data, err, want)
		}
	}
}

const wrapper = "\x0a\x08hessian4\x12\x01a\x12\x02bc\x1a\x03int"

func TestTriple(t *testing.T) {
	for _, data := range []string{frame(0, wrapper), frame(1, pack(gzip.NewWriter, wrapper))} {
		if body, err := ReadTriple([]byte(data)); err != nil || show(body) != `["a" "bc"] []` || !StartsTriple([]byte(data)) {
			t.Errorf("%q: got %s, %v", data, show(body), err)
		}
	}
	for data, want := range map[string]string{frame(0, wrapper) + frame(0, "\x08\x01"): "holds no Hessian", frame(0, wrapper[:12]): "at its byte 10"} {
		if _, err := ReadTriple([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

// FuzzRead wants any error to say where, and the messages to be the same when framed again.
func FuzzRead(f *testing.F) {
	for data := range bodies {
		f.Add([]byte(data))
	}
	f.Add([]byte(frame(0, wrapper)))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, read := range []func([]byte) (Body, error){Read, ReadTriple} {
			body, err := read(data)
			if err != nil && !strings.Contains(err.Error(), "at byte") {
				t.Fatal(err)
			}
			var framed []byte
			for _, m := range body.Messages {
				framed = append(framed, frame(0, string(m.Data))...)
			}
			if again, err := Read(framed); err != nil || show(again) != show(Body{Messages: body.Messages}) {
				t.Fatalf("%s became %s, %v", show(body), show(again), err)
			}
		}
	})
}
