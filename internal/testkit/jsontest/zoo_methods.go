package jsontest

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
)

// ErrMethod is what the methods of the zoo's types fail with.
var ErrMethod = errors.New("method failed")

// ErrIO is what test readers and writers fail with.
var ErrIO = errors.New("device failed")

// The types below have methods that encoding/json calls. Each name gives the
// method family, the kind, and Ptr if encoding needs a pointer receiver.
type (
	jsonStruct    struct{ S string }
	jsonStructPtr struct{ S string }
	jsonWord      struct{ P *int } // held directly in an interface
	jsonString    string
	jsonIntPtr    int
	jsonByte      byte
	jsonBytePtr   byte
	jsonSlice     []int
	jsonMap       map[string]int
	jsonEmpty     struct{}

	textStruct    struct{ S string }
	textStructPtr struct{ S string }
	textString    string
	textStringPtr string
	textInt       int16
	textIntPtr    int
	textByte      byte
	textBytePtr   byte
	textSlice     []byte
	textMap       map[string]int
	textFloat     float64

	appendOnly struct{ S string }
	appendText string
	appendPtr  int
	allMethods string
	mixed      struct{ S string } // text by value, JSON by pointer

	zeroStruct    struct{ N int }
	zeroStructPtr struct{ N int }
	zeroInt       int
	zeroStringPtr string
	zeroSlice     []int
	zeroMap       map[string]int

	verbatim  string // encodes as its own bytes, which may be invalid
	valueSink struct{ N int }
	failing   struct{ N int }
	failText  int
	typeError struct{ N int }
)

// emit returns JSON with white space and HTML in it, which the codec must rewrite.
func emit(method string, v any) ([]byte, error) {
	s := Dump(v)
	Called(method, s)
	return append(appendString([]byte(" [ \"<\u2028>\" ,\n"), s), " ]\t"...), nil
}

func emitText(method, s string) ([]byte, error) {
	Called(method, s)
	return []byte("<" + s), nil
}

// absorb stores data in dst. It logs what dst held, so that merging shows.
func absorb[S ~string](method string, dst *S, data []byte) error {
	Called(method, string(*dst), string(data))
	*dst = S(data)
	return nil
}

func absorbLen[N ~int | ~int16 | ~byte | ~float64](method string, dst *N, data []byte) error {
	Called(method, *dst, string(data))
	*dst = N(len(data) % 100)
	return nil
}

func (v jsonStruct) MarshalJSON() ([]byte, error)     { return emit("jsonStruct.MarshalJSON", v) }
func (v *jsonStructPtr) MarshalJSON() ([]byte, error) { return emit("jsonStructPtr.MarshalJSON", v) }
func (v jsonWord) MarshalJSON() ([]byte, error)       { return emit("jsonWord.MarshalJSON", v) }
func (v jsonString) MarshalJSON() ([]byte, error)     { return emit("jsonString.MarshalJSON", v) }
func (v *jsonIntPtr) MarshalJSON() ([]byte, error)    { return emit("jsonIntPtr.MarshalJSON", v) }
func (v jsonByte) MarshalJSON() ([]byte, error)       { return emit("jsonByte.MarshalJSON", v) }
func (v *jsonBytePtr) MarshalJSON() ([]byte, error)   { return emit("jsonBytePtr.MarshalJSON", v) }
func (v jsonSlice) MarshalJSON() ([]byte, error)      { return emit("jsonSlice.MarshalJSON", v) }
func (v jsonMap) MarshalJSON() ([]byte, error)        { return emit("jsonMap.MarshalJSON", v) }
func (v jsonEmpty) MarshalJSON() ([]byte, error)      { return emit("jsonEmpty.MarshalJSON", v) }
func (v allMethods) MarshalJSON() ([]byte, error)     { return emit("allMethods.MarshalJSON", v) }
func (v *mixed) MarshalJSON() ([]byte, error)         { return emit("mixed.MarshalJSON", v) }

func (v *jsonStruct) UnmarshalJSON(b []byte) error {
	return absorb("jsonStruct.UnmarshalJSON", &v.S, b)
}
func (v *jsonStructPtr) UnmarshalJSON(b []byte) error {
	return absorb("jsonStructPtr.UnmarshalJSON", &v.S, b)
}
func (v *jsonString) UnmarshalJSON(b []byte) error { return absorb("jsonString.UnmarshalJSON", v, b) }
func (v *jsonIntPtr) UnmarshalJSON(b []byte) error {
	return absorbLen("jsonIntPtr.UnmarshalJSON", v, b)
}
func (v *jsonByte) UnmarshalJSON(b []byte) error   { return absorbLen("jsonByte.UnmarshalJSON", v, b) }
func (v *allMethods) UnmarshalJSON(b []byte) error { return absorb("allMethods.UnmarshalJSON", v, b) }

func (v *jsonSlice) UnmarshalJSON(b []byte) error {
	Called("jsonSlice.UnmarshalJSON", string(b))
	*v = append(*v, len(b))
	return nil
}

func (v jsonMap) UnmarshalJSON(b []byte) error {
	Called("jsonMap.UnmarshalJSON", v == nil, string(b))
	if v != nil {
		v["len"] = len(b)
	}
	return nil
}

func (v valueSink) UnmarshalJSON(b []byte) error {
	Called("valueSink.UnmarshalJSON", v.N, string(b))
	return nil
}

func (v textStruct) MarshalText() ([]byte, error) { return emitText("textStruct.MarshalText", v.S) }
func (v *textStructPtr) MarshalText() ([]byte, error) {
	return emitText("textStructPtr.MarshalText", Dump(v))
}
func (v textString) MarshalText() ([]byte, error) {
	return emitText("textString.MarshalText", string(v))
}
func (v *textStringPtr) MarshalText() ([]byte, error) {
	return emitText("textStringPtr.MarshalText", Dump(v))
}
func (v textInt) MarshalText() ([]byte, error) { return emitText("textInt.MarshalText", Dump(v)) }
func (v *textIntPtr) MarshalText() ([]byte, error) {
	return emitText("textIntPtr.MarshalText", Dump(v))
}
func (v textByte) MarshalText() ([]byte, error) { return emitText("textByte.MarshalText", Dump(v)) }
func (v *textBytePtr) MarshalText() ([]byte, error) {
	return emitText("textBytePtr.MarshalText", Dump(v))
}
func (v textSlice) MarshalText() ([]byte, error) { return emitText("textSlice.MarshalText", Dump(v)) }
func (v textMap) MarshalText() ([]byte, error)   { return emitText("textMap.MarshalText", Dump(v)) }
func (v textFloat) MarshalText() ([]byte, error) { return emitText("textFloat.MarshalText", Dump(v)) }
func (v appendText) MarshalText() ([]byte, error) {
	return emitText("appendText.MarshalText", string(v))
}
func (v allMethods) MarshalText() ([]byte, error) {
	return emitText("allMethods.MarshalText", string(v))
}
func (v mixed) MarshalText() ([]byte, error) { return emitText("mixed.MarshalText", v.S) }

func (v *textStruct) UnmarshalText(b []byte) error {
	return absorb("textStruct.UnmarshalText", &v.S, b)
}
func (v *textStructPtr) UnmarshalText(b []byte) error {
	return absorb("textStructPtr.UnmarshalText", &v.S, b)
}
func (v *textString) UnmarshalText(b []byte) error { return absorb("textString.UnmarshalText", v, b) }
func (v *textInt) UnmarshalText(b []byte) error    { return absorbLen("textInt.UnmarshalText", v, b) }
func (v *textByte) UnmarshalText(b []byte) error   { return absorbLen("textByte.UnmarshalText", v, b) }
func (v *textFloat) UnmarshalText(b []byte) error  { return absorbLen("textFloat.UnmarshalText", v, b) }
func (v *allMethods) UnmarshalText(b []byte) error { return absorb("allMethods.UnmarshalText", v, b) }
func (v *mixed) UnmarshalText(b []byte) error      { return absorb("mixed.UnmarshalText", &v.S, b) }

func (v *textSlice) UnmarshalText(b []byte) error {
	Called("textSlice.UnmarshalText", string(b))
	*v = append(*v, b...)
	return nil
}

func (v *textMap) UnmarshalText(b []byte) error {
	Called("textMap.UnmarshalText", *v == nil, string(b))
	*v = textMap{string(b): 1}
	return nil
}

func extend(method string, dst []byte, s string) ([]byte, error) {
	Called(method, s)
	return append(append(dst, "&\""...), s...), nil
}

func (v appendOnly) AppendText(b []byte) ([]byte, error) {
	return extend("appendOnly.AppendText", b, v.S)
}
func (v appendText) AppendText(b []byte) ([]byte, error) {
	return extend("appendText.AppendText", b, string(v))
}
func (v *appendPtr) AppendText(b []byte) ([]byte, error) {
	return extend("appendPtr.AppendText", b, Dump(v))
}
func (v allMethods) AppendText(b []byte) ([]byte, error) {
	return extend("allMethods.AppendText", b, string(v))
}

// odd disagrees with the usual meaning of zero, so that a missed call shows.
func odd(method string, n int) bool {
	Called(method, n)
	return n%2 != 0
}

func (v zeroStruct) IsZero() bool     { return odd("zeroStruct.IsZero", v.N) }
func (v *zeroStructPtr) IsZero() bool { return odd("zeroStructPtr.IsZero", v.N) }
func (v zeroInt) IsZero() bool        { return odd("zeroInt.IsZero", int(v)) }
func (v *zeroStringPtr) IsZero() bool { return odd("zeroStringPtr.IsZero", len(*v)) }
func (v zeroSlice) IsZero() bool      { return odd("zeroSlice.IsZero", len(v)) }
func (v zeroMap) IsZero() bool        { return odd("zeroMap.IsZero", len(v)) }
func (v allMethods) IsZero() bool     { return odd("allMethods.IsZero", len(v)) }

func (v verbatim) MarshalJSON() ([]byte, error) {
	Called("verbatim.MarshalJSON", string(v))
	return []byte(v), nil
}

func failIf(bad bool) error {
	if bad {
		return ErrMethod
	}
	return nil
}

func (v failing) MarshalJSON() ([]byte, error) {
	return []byte("1"), failIf(odd("failing.MarshalJSON", v.N))
}

func (v *failing) UnmarshalJSON(b []byte) error {
	v.N = len(b)
	return failIf(odd("failing.UnmarshalJSON", len(b)))
}

func (v failText) MarshalText() ([]byte, error) {
	return []byte(strconv.Itoa(int(v))), failIf(odd("failText.MarshalText", int(v)))
}

func (v *failText) UnmarshalText(b []byte) error {
	*v = failText(len(b))
	return failIf(odd("failText.UnmarshalText", len(b)))
}

// UnmarshalJSON returns the one kind of error that encoding/json adds a path to.
func (v *typeError) UnmarshalJSON(b []byte) error {
	Called("typeError.UnmarshalJSON", string(b))
	field := strings.Repeat("in", bytes.Count(b[:1], []byte("{")))
	return &json.UnmarshalTypeError{Value: "thing", Type: reflect.TypeOf(v.N), Offset: 3, Field: field}
}
