//go:build go1.27 && goexperiment.jsonv2

package jsontest

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"

	namesake "github.com/taut/taut/internal/testkit/jsontest/jsontext"
)

// These types have MarshalJSONTo and UnmarshalJSONFrom.
type (
	// byTokens reads and writes one token at a time.
	byTokens []string
	// delegating hands a type without its methods back to encoding/json/v2.
	delegating struct {
		N    int
		Any  any
		Next *delegating `json:"next,omitempty"`
		Old  *aliased    `json:",omitempty"`
	}
	// located logs where in the document it is.
	located struct{ N int }
	// curious logs the options of the call.
	curious int
	// idle reads and writes nothing.
	idle struct{}
	// unfinished stops after one token, which may be only the start of a value.
	unfinished []int
	// greedy writes two values.
	greedy int
	// failsEarly fails before it reads or writes, and failsLate after.
	failsEarly struct{ N int }
	failsLate  struct{ N int }
	// declines leaves the work to its older method, or to the codec.
	declines struct{ N int }
)

// CodecV2 is what a method of json/v2 hands its coder back to.
type CodecV2 struct {
	MarshalEncode   func(*jsontext.Encoder, any, ...jsonv2.Options) error
	UnmarshalDecode func(*jsontext.Decoder, any, ...jsonv2.Options) error
}

var (
	referenceV2 = CodecV2{jsonv2.MarshalEncode, jsonv2.UnmarshalDecode}
	// SubjectV2 is the one that methods use while the codec under test runs.
	SubjectV2 = referenceV2
)

func innerV2() CodecV2 {
	if isSubject {
		return SubjectV2
	}
	return referenceV2
}

// Nested gives its coder back with the pointer V, as types of json/v2 do.
type Nested struct{ V any }

// MarshalJSONTo writes V in a list.
func (n Nested) MarshalJSONTo(enc *jsontext.Encoder) error {
	Called("Nested.MarshalJSONTo", enc.StackPointer(), enc.OutputOffset())
	if err := enc.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	if err := innerV2().MarshalEncode(enc, n.V); err != nil {
		return err
	}
	Called("Nested.MarshalJSONTo", enc.StackPointer(), enc.OutputOffset())
	return enc.WriteToken(jsontext.EndArray)
}

// UnmarshalJSONFrom reads V.
func (n *Nested) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	Called("Nested.UnmarshalJSONFrom", dec.StackPointer(), dec.InputOffset())
	err := innerV2().UnmarshalDecode(dec, n.V)
	if err == nil {
		Called("Nested.UnmarshalJSONFrom", dec.StackPointer(), dec.InputOffset())
	}
	return err
}

var v2Types = typesOf(
	byTokens{}, delegating{}, located{}, curious(0), idle{}, unfinished{}, failsEarly{}, failsLate{}, declines{},
)

// trespassers break the rules of their methods, so that all that follows them goes
// wrong. In a random type they would hide the faults of the other fields.
var trespassers = typesOf(greedy(0))

var v2Failures = []func() error{
	func() error { return jsonv2.Unmarshal([]byte(`{"A":"x"}`), new(Base)) },
	func() error { return jsonv2.Unmarshal([]byte(`300`), new(int8)) },
	func() error { return jsonv2.Unmarshal([]byte(`{"A":[1,}`), new(any)) },
	func() error { return new(namesake.SyntacticError) },
	func() error { return &jsonv2.SemanticError{Err: ErrMethod} },
	func() error { _, err := jsonv2.Marshal(map[string]any{"k": make(chan int)}); return err },
}

// v2ErrorFields describes the fields that only Go 1.27's errors have.
func v2ErrorFields(err error) string {
	switch e := any(err).(type) {
	case *json.UnmarshalTypeError:
		return fmt.Sprintf(" Err=%T", e.Err)
	case *jsonv2.SemanticError:
		return fmt.Sprintf(" ByteOffset=%d JSONPointer=%s JSONKind=%v JSONValue=%s GoType=%v", e.ByteOffset, e.JSONPointer, e.JSONKind, e.JSONValue, e.GoType)
	case *jsontext.SyntacticError:
		return fmt.Sprintf(" ByteOffset=%d JSONPointer=%s", e.ByteOffset, e.JSONPointer)
	}
	return ""
}

func (v byTokens) MarshalJSONTo(enc *jsontext.Encoder) error {
	Called("byTokens.MarshalJSONTo", len(v))
	err := enc.WriteToken(jsontext.BeginArray)
	for _, s := range v {
		err = errors.Join(err, enc.WriteToken(jsontext.String(s)))
	}
	return errors.Join(err, enc.WriteValue([]byte(` { "<" : 1.0 } `)), enc.WriteToken(jsontext.EndArray))
}

func (v *byTokens) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	Called("byTokens.UnmarshalJSONFrom", len(*v))
	for depth := dec.StackDepth(); ; {
		token, err := dec.ReadToken()
		if err != nil {
			return err
		}
		if *v = append(*v, token.String()); dec.StackDepth() == depth {
			return nil
		}
	}
}

func (v *delegating) MarshalJSONTo(enc *jsontext.Encoder) error {
	type plain delegating
	Called("delegating.MarshalJSONTo", v.N)
	return innerV2().MarshalEncode(enc, (*plain)(v))
}

func (v *delegating) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	type plain delegating
	Called("delegating.UnmarshalJSONFrom", v.N)
	return innerV2().UnmarshalDecode(dec, (*plain)(v))
}

func (located) MarshalJSONTo(enc *jsontext.Encoder) error {
	log := func() { Called("located.MarshalJSONTo", enc.StackPointer(), enc.StackDepth(), enc.OutputOffset()) }
	log()
	defer log()
	return enc.WriteToken(jsontext.True)
}

func (v *located) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	log := func() { Called("located.UnmarshalJSONFrom", dec.StackPointer(), dec.StackDepth(), dec.InputOffset()) }
	v.N++
	log()
	defer log()
	return dec.SkipValue()
}

func logOptions(method string, options jsonv2.Options) {
	var set []bool
	for _, option := range []func(bool) jsonv2.Options{
		jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8, jsontext.EscapeForHTML, jsonv2.Deterministic,
		jsonv2.MatchCaseInsensitiveNames, jsonv2.RejectUnknownMembers, jsonv2.StringifyNumbers, json.MergeWithLegacySemantics,
	} {
		on, _ := jsonv2.GetOption(options, option)
		set = append(set, on)
	}
	Called(method, set)
}

func (v curious) MarshalJSONTo(enc *jsontext.Encoder) error {
	logOptions("curious.MarshalJSONTo", enc.Options())
	return jsonv2.MarshalEncode(enc, int(v))
}

func (v *curious) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	logOptions("curious.UnmarshalJSONFrom", dec.Options())
	return jsonv2.UnmarshalDecode(dec, (*int)(v))
}

func (idle) MarshalJSONTo(*jsontext.Encoder) error {
	Called("idle.MarshalJSONTo")
	return nil
}

func (*idle) UnmarshalJSONFrom(*jsontext.Decoder) error {
	Called("idle.UnmarshalJSONFrom")
	return nil
}

func (v unfinished) MarshalJSONTo(enc *jsontext.Encoder) error {
	Called("unfinished.MarshalJSONTo", len(v))
	return enc.WriteToken(jsontext.BeginArray)
}

func (*unfinished) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	token, err := dec.ReadToken()
	Called("unfinished.UnmarshalJSONFrom", token.String())
	return err
}

func (greedy) MarshalJSONTo(enc *jsontext.Encoder) error {
	Called("greedy.MarshalJSONTo")
	_ = enc.WriteToken(jsontext.Null) // the second write fails whenever this one does
	return enc.WriteToken(jsontext.String("more"))
}

func (v failsEarly) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := failure("failsEarly.MarshalJSONTo", v.N); err != nil {
		return err
	}
	return enc.WriteToken(jsontext.False)
}

func (v *failsEarly) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if err := failure("failsEarly.UnmarshalJSONFrom", v.N+int(dec.PeekKind())); err != nil {
		return err
	}
	return dec.SkipValue()
}

func (v *failsLate) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := enc.WriteToken(jsontext.Int(int64(v.N))); err != nil {
		return err
	}
	return failure("failsLate.MarshalJSONTo", v.N)
}

func (v *failsLate) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	if v.N++; err != nil {
		return err
	}
	return failure("failsLate.UnmarshalJSONFrom", checksum(value))
}

func (v declines) MarshalJSONTo(*jsontext.Encoder) error {
	Called("declines.MarshalJSONTo", v.N)
	return errors.ErrUnsupported
}

func (v *declines) MarshalJSON() ([]byte, error) { return emit("declines.MarshalJSON", v) }

func (v *declines) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	Called("declines.UnmarshalJSONFrom", dec.PeekKind())
	return errors.ErrUnsupported
}
