// Quickstart round-trips a JSON document with taut, checks the results against
// encoding/json, and prints the CPU time and allocations of both.
//
//	go run ./examples/quickstart [file.json]
//
// A file is decoded into an any. Without one, a built-in sample is decoded into
// a struct, a Protobuf message is compared with protobuf-go likewise, and the
// struct is round-tripped through Hessian.
package main

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"reflect"
	"unicode/utf8"

	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/json"
)

const usage = `usage: go run ./examples/quickstart [file.json]

Round-trips a JSON document with taut, checks the results against encoding/json,
and prints the CPU time and allocations of both. A file is decoded into an any.
Without one, a built-in sample is decoded into a struct, a Protobuf message is
compared with protobuf-go likewise, and the struct is round-tripped through
Hessian.
`

func main() {
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage) }
	flag.Parse()
	if flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Args(), measure.Config{Rounds: 5, Slice: measure.Slice, Procs: 1}); err != nil {
		fmt.Fprintln(os.Stderr, "quickstart:", err)
		os.Exit(1)
	}
}

// run reports on the file that args names, or else on the JSON, Protobuf and
// Hessian samples.
func run(w io.Writer, args []string, timing measure.Config) error {
	if len(args) == 0 {
		if err := report[order](w, "built-in sample", "a struct", sample, timing); err != nil {
			return err
		}
		if err := reportProtobuf(w, timing); err != nil {
			return err
		}
		return reportHessian(w, timing)
	}
	data, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	return report[any](w, args[0], "an any", data, timing)
}

func report[T any](w io.Writer, name, target string, data []byte, timing measure.Config) error {
	value, size, err := roundTrip[T](name, data)
	if err != nil {
		return err
	}
	table := race(timing, "encoding/json", calls{
		unmarshal: func() { _ = json.Unmarshal(data, new(T)) },
		marshal:   func() { _, _ = json.Marshal(value) },
	}, calls{
		unmarshal: func() { _ = stdjson.Unmarshal(data, new(T)) },
		marshal:   func() { _, _ = stdjson.Marshal(value) },
	})

	text := fmt.Sprintf("%s: %d bytes, decoded into %s and encoded as %d bytes.\n", name, len(data), target, size)
	if !utf8.Valid(data) {
		text += "The file is not UTF-8: each invalid byte was read as U+FFFD.\n"
	}
	text += "The value and the bytes are the same as encoding/json's.\n\n"
	_, err = io.WriteString(w, text+table)
	return err
}

// roundTrip decodes and encodes data with both libraries. If they agree, it
// returns the value and the size of its encoding.
func roundTrip[T any](name string, data []byte) (value *T, size int, err error) {
	var got, want T
	if err := json.Unmarshal(data, &got); err != nil {
		return nil, 0, diagnose(name, data, err)
	}
	if err := stdjson.Unmarshal(data, &want); err != nil || !reflect.DeepEqual(got, want) {
		return nil, 0, errors.Join(fmt.Errorf("%s: bug in taut: encoding/json decodes it differently", name), err)
	}
	gotText, err := json.Marshal(&got)
	if err != nil {
		return nil, 0, err
	}
	if wantText, err := stdjson.Marshal(&want); err != nil || !bytes.Equal(gotText, wantText) {
		return nil, 0, errors.Join(fmt.Errorf("%s: bug in taut: encoding/json encodes it differently", name), err)
	}
	return &got, len(gotText), nil
}
