// Package jsontest makes random Go types, values and JSON documents, and
// compares a codec's handling of them with that of encoding/json.
//
// A comparison turns all that a caller can observe into text: bytes, values,
// errors and the calls made to the methods of this package's types. The calls
// go to one log, so comparisons must not overlap with other uses of the types.
package jsontest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/json/dialect"
)

// calls is the log of method calls. It is nil outside a comparison.
var calls *[]string

// isSubject is set while the codec under test runs.
var isSubject bool //nolint:unused // only the types of json/v2 ask, which Go 1.26 lacks

// Called logs a call of a user method, if a comparison is running.
func Called(method string, args ...any) {
	if calls != nil {
		*calls = append(*calls, method+fmt.Sprintf("%#v", args))
	}
}

// observe returns f's result, followed by the method calls that f made.
func observe(codec Codec, f func() string) (text string, panicked any) {
	var log []string
	calls, inner = &log, codec
	defer func() { calls, inner, panicked = nil, Reference, recover() }()
	text = f()

	// Map keys become text in the map's random order.
	for i := 0; i < len(log); i++ {
		start := i
		for i < len(log) && (strings.Contains(log[i], ".MarshalText[") || strings.Contains(log[i], ".AppendText[")) {
			i++
		}
		slices.Sort(log[start:i])
	}
	return text + "\ncalls: " + strings.ReplaceAll(strings.Join(log, " "), "[]interface {}", ""), nil
}

// Compare runs got and want, and reports the first difference in their results
// or in the method calls that they made. It reports nothing if want panics, or
// does not agree with itself, as happens when two map keys have the same text.
func Compare(got, want func() string) error {
	w, panicked := observe(Reference, want)
	if panicked != nil {
		return nil
	}
	isSubject = true
	g, panicked := observe(Subject, got)
	isSubject = false
	if panicked != nil {
		g = fmt.Sprint("panic: ", panicked)
	}
	if g == w {
		return nil
	}
	// A small map starts at one of 8 slots; (7/8)^128 is below 1e-7.
	for range 128 {
		if again, _ := observe(Reference, want); again != w {
			return nil
		}
	}
	return Diff(g, w)
}

// Diff shows the text around the first difference, or returns nil if there is none.
func Diff(got, want string) error {
	if got == want {
		return nil
	}
	at := 0
	for at < len(got) && at < len(want) && got[at] == want[at] {
		at++
	}
	around := func(s string) string { return quote(s[max(0, at-100):min(len(s), at+160)]) }
	return fmt.Errorf("results differ at byte %d\n got %s\nwant %s", at, around(got), around(want))
}

// Brief quotes s for a failure message, without its middle if it is long.
func Brief[S ~string | ~[]byte](s S) string {
	if len(s) <= 600 {
		return quote(string(s))
	}
	return fmt.Sprintf("%s...%s (%d bytes)", quote(string(s[:400])), quote(string(s[len(s)-150:])), len(s))
}

func quote(s string) string {
	if strconv.CanBackquote(s) {
		return "`" + s + "`"
	}
	return "`" + strings.ReplaceAll(strings.Trim(strconv.Quote(s), `"`), `\"`, `"`) + "` (escaped)"
}

// Encoded describes the results of an encoding call, for [Compare].
func Encoded(out []byte, err error) string {
	return fmt.Sprintf("error: %s; nil: %t; output: %s", DumpError(err), out == nil, out)
}

// Decoded calls decode on target, and describes for [Compare] the error, the
// target, and the memory that the target referred to before the call.
func Decoded(target any, decode func(any) error) string {
	before := references(target)
	err := decode(target)
	// Go 1.27 writes bad base64 into the target's capacity before it fails. After a
	// duplicate key, that capacity is one that the codecs chose differently.
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok && dialect.BytesReuseTarget {
		return "error: " + DumpError(err)
	}
	return "error: " + DumpError(err) + "; value: " + Dump(target) + "; earlier memory: " + Dump(before)
}

// CheckMarshal compares marshal with [json.Marshal] on v.
func CheckMarshal(marshal func(any) ([]byte, error), v any) error {
	err := Compare(
		func() string { return Encoded(marshal(v)) },
		func() string { return Encoded(json.Marshal(v)) },
	)
	if err != nil {
		return fmt.Errorf("encoding %s\ntype %s\n%w", Brief(Dump(v)), Brief(fmt.Sprintf("%T", v)), err)
	}
	return nil
}

// CheckUnmarshal compares unmarshal with [json.Unmarshal] on data, and checks
// that data is not written. Each call of target must build the same value anew.
func CheckUnmarshal(unmarshal func([]byte, any) error, data []byte, target func() any) error {
	run := func(unmarshal func([]byte, any) error) func() string {
		return func() string {
			input := slices.Clip(bytes.Clone(data))
			text := Decoded(target(), func(v any) error { return unmarshal(input, v) })
			return text + "; input intact: " + strconv.FormatBool(bytes.Equal(input, data))
		}
	}
	if err := Compare(run(unmarshal), run(json.Unmarshal)); err != nil {
		v := target()
		return fmt.Errorf("decoding %s\ntype %s\ninto %s\n%w", Brief(data), Brief(fmt.Sprintf("%T", v)), Brief(Dump(v)), err)
	}
	return nil
}
