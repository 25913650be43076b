package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/taut/taut/json"
)

const whitespace = " \t\r\n"

// diagnose turns the error of Unmarshal into "file:line:column: cause".
func diagnose(name string, data []byte, err error) error {
	at, cause := explain(data, err)
	before := data[:max(0, min(at, len(data)))]
	line, column := 1+bytes.Count(before, []byte("\n")), 1+utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("%s:%d:%d: %s", name, line, column, cause)
}

// explain returns the index of the byte at fault, and what is wrong there.
func explain(data []byte, err error) (at int, cause string) {
	switch {
	case len(bytes.Trim(data, whitespace)) == 0:
		return 0, "the file is empty"
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		return 0, "the file starts with a byte order mark, which JSON does not allow; save it as UTF-8 without one"
	case isUTF16(data):
		return 0, "the file is in UTF-16; save it as UTF-8"
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// Only a number can fail to fit an any. Offset is in it or just past it.
		number := bytes.TrimPrefix([]byte(mismatch.Value), []byte("number "))
		end := min(int(mismatch.Offset)+len(number), len(data))
		start := max(0, int(mismatch.Offset)-len(number)-1)
		return start + bytes.Index(data[start:end], number), mismatch.Value + " is too large for a float64"
	}

	decoder := json.NewDecoder(bytes.NewReader(data))
	switch firstErr := decoder.Decode(new(json.RawMessage)); {
	case errors.Is(firstErr, io.ErrUnexpectedEOF):
		return len(bytes.TrimRight(data, whitespace)), "the file ends in the middle of a value"
	case firstErr == nil:
		if at, ok := secondLine(data, int(decoder.InputOffset())); ok {
			return at, "a second value starts here, as in JSON Lines; pass one line, or put the values in an array"
		}
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = faultIndex(data, syntax)
	}
	return at, err.Error()
}

// faultIndex returns the index of the byte that syntax complains of. Offset
// counts that byte, except under Go 1.26's GOEXPERIMENT=jsonv2; it does if the
// text up to Offset already has the error.
func faultIndex(data []byte, syntax *json.SyntaxError) int {
	end := min(int(syntax.Offset), len(data))
	if err := json.Unmarshal(data[:end], new(json.RawMessage)); err != nil && err.Error() == syntax.Error() {
		return end - 1
	}
	return end
}

// isUTF16 looks for a byte order mark, or for the zero byte that UTF-16 puts
// beside the ASCII character with which all JSON starts.
func isUTF16(data []byte) bool {
	if len(data) < 2 {
		return false
	}
	start := string(data[:2])
	return start == "\xff\xfe" || start == "\xfe\xff" || (data[0] == 0) != (data[1] == 0)
}

// secondLine reports whether the value that ends at end is followed by a line
// that holds another, and where that one starts.
func secondLine(data []byte, end int) (at int, ok bool) {
	rest := bytes.TrimLeft(data[end:], whitespace)
	at = len(data) - len(rest)
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return at, bytes.Contains(data[end:at], []byte("\n")) && json.Valid(line)
}
