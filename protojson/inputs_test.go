package protojson_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/taut/taut/internal/testkit/prototest"
)

const typePrefix = `"@type":"type.googleapis.com/`

// edges are values at the edge of what some field accepts.
var edges = slices.Concat(strings.Fields(`
	null true false nul nullx tru True "true" "null" {} [] [null] [[]] [1,] [,1] {,} {"a":1,} {"a"} {"a":} {1:1} [1} ]
	0 -0 1 -1 00 01 - +1 1. .5 1.0 1.5 -0.0 1e2 1E+2 100e-2 150e-2 1.5e1 1.50e1 0.1e1 1e-1 10e-3 1.0e-0 0e999999999999
	1e 1E 0e 1e+ 0e- 1.0e 1.5e 1ee 1e1e 1x 1_0 0x10 1e19 1e20 1e99999999999 1e-99999999999 0.00000000000000000001e20
	0.000000000000000000001e21 100000000000000000000000e-23 2147483647 2147483648 -2147483648 -2147483649 4294967295
	4294967296 9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809 18446744073709551615
	18446744073709551616 28446744073709551615 1.8446744073709551615e19 3.4028235e38 3.4028236e38 1e39 1e309 1e-46 5e-324 1e-400
	1.00000005960464477539062500001 NaN "0" "-0" "1" "-1" "01" "+1" "1e2" "1e" "1.0" "1.5" "\u0031" "1\n" "1,2" "1" "" "-" "1 1"
	"18446744073709551615" "-9223372036854775808" "NaN" "nan" "Infinity" "-Infinity" "Inf" "N\u0061N" "1e999" "0x1p2" "1_0"
	"COLOR_RED" "COLOR_FAR" "COLOR_BLUE" "COLOR_RE\u0044" "color_red" "NULL_VALUE" "MOOD_HAPPY" 70000
	"MOOD_WITH_A_NAME_THAT_IS_LONGER_THAN_ANY_READY_MADE_KEY" ["COLOR_BLUE"] ["COLOR_BLUE","COLOR_RED","X",1,"Y"]
	"AA==" "AA" "AAA" "A" "AA=" "AB==" "-_-_" "+/+/" "+_+_" "-_8" "-_8=" "AA\n==" "AAAA\r\n" "AA==\r\n\r\n" "====" "AA==AA=="
	"\ud83d\ude00" "\ud83d" "\ude00" "\ud83dx" "\ud83d\u0041" "\ud83d\ud83d\ude00" "\ude00\ud83d" "\ufffd" "\ufffd\\ud83d" "\ufffd\ud83d\ude00"
	"\u0000" "\u12" "\u+123" "\x" "\/" "\ "�" "é\n" "abc
	"1s" "-1.5s" "+1s" "1.s" ".1s" ".s" "-.s" "s" "-s" "01s" "0s" "-0.000000001s" "1.0000000000s" "1.2.3s" "1e1s" "+-1s" "-+1s" "1.-1s"
	"315576000000.999999999s" "315576000001s" "-315576000001s" "9223372036854775808s"
	"1970-01-01T00:00:00Z" "0001-01-01T00:00:00Z" "0000-12-31T23:59:59Z" "0000-12-31T23:59:59-01:00" "9999-12-31T23:59:59.999999999Z"
	"9999-12-31T23:59:59-00:01" "2024-02-29T01:02:03.5+05:30" "2023-02-29T00:00:00Z" "2020-01-01t00:00:00z" "2020-01-01T00:00:00"
	"2020-01-01T00:00:00.1234567890Z" "2020-01-01T00:00:00,1234567890Z" "2020-01-01T1:00:00Z" "2020-01-01T00:00:00+24:00" "2020-01-01T00:00:60Z"
	"2020-01-01T00:00:00\u005a" "2020-01-01T00:00:00.Z" "2020-01-01T00:00:00Zx"
	"a,bC.dE" "a,,b" "a_b" "A" "a.1" "\ta\u00a0" ","
	{"1":1,"01":2} {"+1":1} {"-0":"1"} {"1e0":1} {"true":null} {"true":1,"false":1} {"True":1} {"a":1,"\u0061":2} {"4294967296":1} {"":{}}
	{"1":"COLOR_BLUE","1":"COLOR_RED"} {"1":"COLOR_RED","1":"COLOR_BLUE"} {"a":[1e,{"b":null}]} {"[x]":1} {"value":1} {"a":"\ud800"}
	{"@type":""} {"@type":1} {"@type":"x"} {"a":1,"@type":null}`),
	[]string{"", `" 1"`, `"1 "`, "\"\xff\"", "\"\xe2\x82\"", "\"\xed\xa0\x80\"", "\"\t\"", "\x00", "\ufeff{}", "\v1", "[ 1 , 2 ]", "{ }", `{"a":1 "b":2}`},
	typed(`google.protobuf.Empty"`, `google.protobuf.Empty","value":{}`, `google.protobuf.Empty","value":{"[a]":1}`, `google.protobuf.Empty","a":1`,
		`google.protobuf.Duration"`, `google.protobuf.Duration","value":"1s"`, `google.protobuf.Duration","value":"1s","value":"1s"`,
		`google.protobuf.Value","value":null`, `google.protobuf.Value","value":[[{}]],"a":[]`, `google.protobuf.Any","value":{}`,
		`taut.test.pb3.Leaf"`, `taut.test.pb3.Leaf","id":1,"@type":"x"`, `taut.test.pb2.Required"`, `taut.protojson.Names","first_name":1`,
		`taut.test.opaque.Lazy","next":{}`, `taut.test.pb2.Extendable","[taut.test.pb2.ext_int32]":1`),
	[]string{`{"id":1,"\u0040type":"taut.test.pb3.Leaf"}`},
)

func typed(rests ...string) []string {
	for i := range rests {
		rests[i] = "{" + typePrefix + rests[i] + "}"
	}
	return rests
}

// randomMessage returns a message whose well-known parts are mostly valid.
func randomMessage(g *prototest.Gen, mt protoreflect.MessageType, depth int) proto.Message {
	m := g.Message(mt)
	noAny := (*protoregistry.Types)(nil)
	_ = protorange.Options{Stable: true, Resolver: noAny}.Range(m.ProtoReflect(), func(path protopath.Values) error {
		if part, ok := path.Index(-1).Value.Interface().(protoreflect.Message); ok && part.IsValid() && !g.OneIn(150) {
			mend(g, part, depth)
		}
		return nil
	}, nil)
	return m
}

func mend(g *prototest.Gen, m protoreflect.Message, depth int) {
	nanos := prototest.Pick[int32](g, 0, 1e6, 1e3, 1) * g.Int32N(1000)
	var valid proto.Message
	switch m.Descriptor().FullName() {
	case "google.protobuf.Timestamp":
		valid = &timestamppb.Timestamp{Seconds: g.Int64N(315537897600) - 62135596800, Nanos: nanos}
	case "google.protobuf.Duration":
		sign := prototest.Pick[int32](g, 1, -1)
		valid = &durationpb.Duration{Seconds: int64(sign) * g.Int64N(1<<g.IntN(38)), Nanos: sign * nanos}
	case "google.protobuf.FieldMask":
		valid = &fieldmaskpb.FieldMask{Paths: []string{"a", "user.display_name", "_x.y1"}[:g.IntN(4)]}
	case "google.protobuf.Value":
		if fd := m.WhichOneof(m.Descriptor().Oneofs().Get(0)); fd != nil && fd.Kind() != protoreflect.DoubleKind {
			return
		}
		valid = structpb.NewNumberValue(g.NormFloat64())
	case "google.protobuf.Any":
		content := new(anypb.Any)
		if valid = content; depth < 2 && !g.OneIn(3) {
			inner := *g // which would forget how much the outer message may still take
			inner.Nils, inner.InvalidText = false, false
			_ = anypb.MarshalFrom(content, randomMessage(&inner, prototest.Pick(g, types...), depth+1), proto.MarshalOptions{AllowPartial: true, Deterministic: true})
		}
	default:
		return
	}
	wire, _ := proto.Marshal(valid)
	_ = proto.Unmarshal(wire, m.Interface()) // m may be dynamic
}

var tokenPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*":?|[][{},]|[^][{},"\s]+`)

// randomInput returns the JSON of a random message, with a few changes that may or may not leave it valid.
func randomInput(g *prototest.Gen, mt protoreflect.MessageType) []byte {
	g.Partial, g.Extensions, g.Long = g.OneIn(4), g.OneIn(2), g.OneIn(30)
	o := marshalOptions(uint16(g.Uint32()) & 63)
	o.AllowPartial = true
	text, _ := o.Marshal(randomMessage(g, mt, 0))
	tokens := tokenPattern.FindAllString(string(text), -1)
	for range prototest.Pick(g, 0, 1, 1, 2, 4) {
		if len(tokens) > 0 {
			tokens = mutate(g, tokens, mt)
		}
	}
	return []byte(strings.Join(tokens, prototest.Pick(g, "", "", " ", "\r\n\t", strings.Repeat(" ", 70))))
}

// valueEnd returns the index after the value whose first token is at i.
func valueEnd(tokens []string, i int) int {
	for depth := 0; i < len(tokens); {
		switch tokens[i] {
		case "{", "[":
			depth++
		case "}", "]":
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return i
}

func mutate(g *prototest.Gen, tokens []string, mt protoreflect.MessageType) []string {
	i := g.IntN(len(tokens))
	token, edge := tokens[i], prototest.Pick(g, edges...)
	switch {
	case g.OneIn(30):
		return prototest.Pick(g, tokens[:i], slices.Concat(tokens[:i], tokens[i+1:]), slices.Concat(tokens[:i+1], tokens[i:]))
	case token == "," || token == "]" || token == "}":
		return tokens
	case !strings.HasSuffix(token, `":`) || len(token) < 4:
		return slices.Replace(tokens, i, valueEnd(tokens, i), prototest.Pick(g, edge, edge, "null", `"`+token+`"`, strings.Trim(token, `"`)))
	}
	end := valueEnd(tokens, i+1)
	member := slices.Clone(tokens[i:end])
	switch fields := mt.Descriptor().Fields(); g.IntN(6) {
	case 0:
		return slices.Insert(tokens, i, append(member, ",")...)
	case 1:
		name := prototest.Pick(g, "unknown", "", "[taut.test.pb2.ext_int32]", "[no.such]", "@type", "value")
		return slices.Insert(tokens, i, `"`+name+`":`, edge, ",")
	case 2:
		if fields.Len() > 0 {
			fd := fields.Get(g.IntN(fields.Len()))
			return slices.Insert(tokens, 1, fmt.Sprintf("%q:", fd.TextName()), prototest.Pick(g, edge, "null"), ",")
		}
	case 3:
		tokens[i] = prototest.Pick(g, fmt.Sprintf(`"\u%04x%s`, token[1], token[2:]), token[:len(token)-1]+" :", strings.ToLower(token))
	default: // trade places with the next member
		if end+2 < len(tokens) && tokens[end] == "," {
			last := valueEnd(tokens, end+2)
			return slices.Concat(tokens[:i], tokens[end+1:last], []string{","}, member, tokens[last:])
		}
	}
	return tokens
}
