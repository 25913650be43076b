// Package goldentest checks the codec against the bytes that Java wrote, which are
// in hessian/testdata/golden. For interop/hessian.sh it also saves what Go writes.
package goldentest

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/hessian"
)

// Libraries names the golden files. Compact is lite 4 in its compact mode for java.time.
var Libraries = []string{"lite4", "compact", "lite3", "caucho"}

// Case is a stream of values that the program in interop/java also holds.
type Case struct {
	Name   string
	Values []any // each is decoded into a new value of its own type
	// Inexact is for Go values that are not written byte for byte as lite 4 wrote Java's.
	Inexact bool
	// NoEcho is for values whose classes are lost in an interface.
	NoEcho bool
	// Equal replaces reflect.DeepEqual.
	Equal func(got, want any) bool
}

// Load returns the streams that the library wrote, by name. A line of its file
// is a name and words of hex, where 61*3 stands for 616161.
func Load(t testing.TB, dir, library string) map[string][]byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, library+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	streams := map[string][]byte{}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.Fields(line)
		for _, word := range words[1:] {
			digits, times, repeated := strings.Cut(word, "*")
			b, err := hex.DecodeString(digits)
			n := 1
			if err == nil && repeated {
				n, err = strconv.Atoi(times)
			}
			if err != nil {
				t.Fatalf("%s: %s: %v", library, words[0], err)
			}
			streams[words[0]] = append(streams[words[0]], bytes.Repeat(b, n)...)
		}
	}
	return streams
}

// Run checks the cases that the library has. If TAUT_HESSIAN_OUT names a folder, it
// saves there Go's encoding of each, and of what Java's bytes became in interfaces.
func Run(t *testing.T, dir, library string, cases []Case) {
	streams := Load(t, dir, library)
	var out bytes.Buffer
	for _, c := range cases {
		data, ok := streams[c.Name]
		if !ok && library != "lite4" {
			continue
		}
		t.Run(library+"/"+c.Name, func(t *testing.T) {
			c.checkRead(t, "Java's bytes", bytes.NewReader(data))
			c.checkRead(t, "Java's bytes, one at a time", iotest.OneByteReader(bytes.NewReader(data)))
			c.each(t, "skipping", bytes.NewReader(data), func(d *hessian.Decoder, _ int) error { return d.Skip() })

			written := encode(t, c.Values)
			c.checkRead(t, "Go's bytes", bytes.NewReader(written))
			if library == "lite4" && !c.Inexact && !bytes.Equal(written, data) {
				t.Errorf("Go wrote\n%.200x\nand Java\n%.200x", written, data)
			}
			fmt.Fprintf(&out, "typed %s %x\n", c.Name, written)

			echo := make([]any, len(c.Values))
			c.each(t, "into any", bytes.NewReader(data), func(d *hessian.Decoder, i int) error { return d.Decode(&echo[i]) })
			if written := encode(t, echo); !c.NoEcho {
				fmt.Fprintf(&out, "echo %s %x\n", c.Name, written)
			}
		})
	}
	if folder := os.Getenv("TAUT_HESSIAN_OUT"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, library+"."+t.Name()), out.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func (c Case) checkRead(t *testing.T, what string, r io.Reader) {
	equal := reflect.DeepEqual
	if c.Equal != nil {
		equal = c.Equal
	}
	c.each(t, what, r, func(d *hessian.Decoder, i int) error {
		want := reflect.ValueOf(c.Values[i])
		if !want.IsValid() {
			want = reflect.ValueOf(c.Values).Index(i)
		}
		got := reflect.New(want.Type())
		err := d.Decode(got.Interface())
		if err == nil && !equal(got.Elem().Interface(), c.Values[i]) {
			// fmt would not end on a cyclic value.
			again, _ := hessian.Marshal(got.Interface())
			t.Errorf("%s: value %d, a %v, differs; it is now %.300q", what, i, want.Type(), again)
		}
		return err
	})
}

// each calls next for each value, and then expects the stream to end.
func (c Case) each(t *testing.T, what string, r io.Reader, next func(d *hessian.Decoder, i int) error) {
	d := hessian.NewDecoder(r)
	for i := range c.Values {
		if err := next(d, i); err != nil {
			t.Fatalf("%s: value %d: %v", what, i, err)
		}
	}
	if err := d.Skip(); err != io.EOF { //nolint:errorlint // the end must not be wrapped
		t.Fatalf("%s: after the last value: got %v, want io.EOF", what, err)
	}
}

func encode(t *testing.T, values []any) []byte {
	var b bytes.Buffer
	e := hessian.NewEncoder(&b)
	for i, v := range values {
		if err := e.Encode(v); err != nil {
			t.Fatalf("encoding value %d: %v", i, err)
		}
	}
	return b.Bytes()
}

// Values returns its arguments as a stream.
func Values[T any](values ...T) []any {
	var stream []any
	if len(values) > 0 {
		stream = make([]any, 0, len(values))
	}
	for _, v := range values {
		stream = append(stream, v)
	}
	return stream
}
