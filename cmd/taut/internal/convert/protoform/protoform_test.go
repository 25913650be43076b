package protoform

import (
	"bytes"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/internal/testkit/testpb"
)

func load(t testing.TB, path, message string) *Schema {
	s, err := Load(t.Context(), Sources{Protos: []string{path}, Message: message})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func loadNode(t testing.TB) *Schema { return load(t, "testdata/known.proto", "Node") }

// throughJSON and throughHessian return what data becomes on its way there and back.
func throughJSON(s *Schema, data []byte) ([]byte, error) {
	text, err := s.ToJSON(data)
	if err != nil {
		return nil, err
	}
	return s.FromJSON(text)
}

func throughHessian(s *Schema, data []byte) (_ []byte, err error) {
	for _, step := range []func([]byte) ([]byte, error){s.ToHessianForm, hessianform.FromJSON, hessianform.ToJSON, s.FromHessianForm} {
		if data, err = step(data); err != nil {
			return nil, err
		}
	}
	return data, nil
}

var ways = map[string]func(*Schema, []byte) ([]byte, error){"JSON": throughJSON, "Hessian": throughHessian}

// TestRandomMessages compiles the schemas, and compares with their generated types.
func TestRandomMessages(t *testing.T) {
	s := load(t, "../../../../../internal/testkit/testpb/editions/editions.proto", "google.protobuf.Empty")
	rounds, skipped := uint64(8), 0
	if testing.Short() {
		rounds = 1
	}
	for _, mt := range testpb.Types() {
		if err := s.choose(string(mt.Descriptor().FullName())); err != nil {
			continue // a file that this one does not import
		}
		for seed := range rounds {
			g := prototest.New(seed)
			g.Extensions = true
			want := g.Message(mt)
			if _, err := protojson.Marshal(want); err != nil {
				skipped++ // such as a Timestamp out of range
				continue
			}
			data, _ := proto.Marshal(want)
			for name, way := range ways {
				got := mt.New().Interface()
				if back, err := way(s, data); err != nil || proto.Unmarshal(back, got) != nil || !proto.Equal(got, want) {
					t.Fatalf("%s, seed %d, through %s: %v\n got %v\nwant %v", mt.Descriptor().FullName(), seed, name, err, got, want)
				}
				if back, err := way(new(Schema), data); err != nil || !bytes.Equal(back, data) {
					t.Fatalf("through %s with no schema, %x became %x: %v", name, data, back, err)
				}
			}
		}
	}
	if all := len(testpb.Types()) * int(rounds); skipped > all/4 {
		t.Errorf("skipped %d of %d messages", skipped, all)
	}
}

const nodeURL = `"@type":"x/known.Node"`

var nodes = []string{
	`{"next":{"$unknown":{"99":1}},"$unknown":{"1":5,"98":["a","b"],"1#2":{"$group":{}}}}`,
	`{"byId":{"-1":{},"2":{"$unknown":{"99":1}}},"nodes":[{},{"$unknown":{"99":{"$binary":"/w=="}}}]}`,
	`{"any":{` + nodeURL + `,"next":{"$unknown":{"99":1}},"$unknown":{"98":2}}}`,
	`{"any":{"@type":"x/google.protobuf.Any","value":{` + nodeURL + `,"$unknown":{"98":2}}}}`,
	`{"any":{"@type":"x/google.protobuf.Duration","value":"1.500s"},"empty":{"$unknown":{"1":1}}}`,
	`{"any":{},"time":"2024-05-06T07:08:09.123Z","size":"18446744073709551615"}`,
	`{"time":"2024-05-06T07:08:09.123456Z","value":null,"size":"0"}`,
	`{"value":{"$class":[1,100000000000000000000,null],"$unknown":{}},"tags":{"$long":"a","$unknown":"b"}}`,
}

var numbered = map[string]string{
	`{"1":150,"2":-1,"3":"hi","4":"","5":{"1":1}}`:   "089601 10ffffffffffffffffff01 1a026869 2200 2a020801",
	`{"1":[1,2],"2":3,"1#2":4}`:                      "0801 0802 1003 0804",
	`{"1":1.5,"2":{"$fixed64":7}}`:                   "09000000000000f83f 110700000000000000",
	`{"1":{"$float":0.1},"2":{"$fixed32":-1}}`:       "0dcdcccc3d 15ffffffff",
	`{"1":{"$group":{"2":1}}}`:                       "0b 1001 0c",
	`{"1":{"$binary":"CIAA"}}`:                       "0a03 088000", // a message, but with a padded varint
	`{"1":{"1":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}}`: "0a22 0a20" + strings.Repeat("61", 32),
}

func fromHex(t testing.TB, digits string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// checkForm wants text to give bytes, which it returns, that come back unchanged and have that JSON.
func checkForm(t *testing.T, s *Schema, text string) []byte {
	data, err := s.FromJSON([]byte(text))
	if err != nil {
		t.Errorf("%s: %v", text, err)
	}
	if got, err := s.ToJSON(data); strings.Join(strings.Fields(string(got)), "") != text {
		t.Errorf("%s became %s: %v", text, got, err)
	}
	if back, err := throughHessian(s, data); err != nil || !bytes.Equal(back, data) {
		t.Errorf("%s: through Hessian, %x became %x: %v", text, data, back, err)
	}
	return data
}

func TestUnknownFieldsAndWellKnownTypes(t *testing.T) {
	s := loadNode(t)
	for _, text := range nodes {
		checkForm(t, s, text)
	}
}

func TestNumbered(t *testing.T) {
	for text, digits := range numbered {
		if got := checkForm(t, new(Schema), text); !bytes.Equal(got, fromHex(t, digits)) {
			t.Errorf("%s: got %x, want %s", text, got, digits)
		}
	}
}

// nest returns depth messages, each of which is the field of that number in the next, after prefix.
func nest(prefix []byte, number protowire.Number, depth int) (data []byte) {
	for range depth {
		data = protowire.AppendBytes(protowire.AppendTag(bytes.Clone(prefix), number, protowire.BytesType), data)
	}
	return data
}

func TestBadProtobuf(t *testing.T) {
	s := loadNode(t)
	anyOfAny := protowire.AppendString([]byte{0x0a}, "/google.protobuf.Any")
	for digits, want := range map[string]string{
		"2200 00":                  "found no valid field number at byte 2, in known.Node",
		"0a02 0a05":                "field 1 declares 5 bytes, but 0 follow, at byte 2, in known.Node.next",
		"0affffffffffffffff7f":     "field 1 declares 9223372036854775807 bytes",
		"5880":                     "field 11 is cut short at byte 0",
		"58ffffffffffffffffffff01": "more than 64 bits at byte 0",
		"0e":                       "field 1 has the wire type 6",
		"5b":                       "the group 11 has no end",
		"5c":                       "the end of a group 11 that is not open at byte 0",
		"4a03 0a01ff":              "a string is not UTF-8 at byte 2, in known.Node.TagsEntry.key",
		"5205 0000000000":          "field 10 is cut short at byte 6, in known.Node.packed",
		"4a02 1801":                "no place for the unknown field 3, which shows without a schema, at byte 2",
		"2a02 1801":                "no place for the unknown field 3",
		"1205 0a032f612e":          `no --proto file defines "/a.", the type of the Any at byte 4`,
		"2204 2a020801 2a0a 08ffffffffffffffff7f": "seconds out of range 9223372036854775807 at byte 8",
		"3208 3206 0a020800 0a00":                 "none of the oneof fields is set at byte 10",
		"2200 1203 120100":                        "type_url is not set at byte 4",
		strings.Repeat("5b", 1e5):                 "nest more than 100 deep",
		hex.EncodeToString(nest(nil, 1, 10001)):   "messages nest more than 10000 deep",
		hex.EncodeToString(protowire.AppendBytes([]byte{0x12}, nest(anyOfAny, 2, 101))): "nest more than 100 deep",
	} {
		if _, err := s.ToJSON(fromHex(t, digits)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", digits, err, want)
		}
	}
}

func TestDeepMessages(t *testing.T) {
	data := nest(nil, 1, 1000)
	for _, s := range []*Schema{loadNode(t), {}} {
		for name, way := range ways {
			if back, err := way(s, data); err != nil || !bytes.Equal(back, data) {
				t.Errorf("through %s: %v", name, err)
			}
		}
	}
}

func TestBadJSON(t *testing.T) {
	node := loadNode(t)
	for _, c := range []struct {
		schema     *Schema
		text, want string
	}{
		{node, "{\"$unknown\": {\n\"99\": \"中\"}, \"nope\": 1}", `line 2, column 13: unknown field "nope"`},
		{node, `{"size": -1}`, "line 1, column 10: invalid value for uint64"},
		{node, `{"next": []}`, "line 1, column 10: unexpected token ["},
		{node, `{"any": {"$unknown": {"3": 1}}}`, "column 9: this value has no place for $unknown"},
		{node, `{"tags": {"a": "\ud83d"}}`, "column 16: this string has half a surrogate pair"},
		{node, `{} {}`, "column 4: a second value follows"},
		{node, strings.Repeat(`{"any":{`+nodeURL+`,"next":`, 101) + "{}" + strings.Repeat("}}", 101), "nest more than 100 deep"},
		{node, strings.Repeat(`{"next":`, 9000) + strings.Repeat(" ", 1e6) + "{}" + strings.Repeat("}", 9000), "too large for its depth"},
		{new(Schema), `{"name": 1}`, `column 2: "name" is not a field number; names need --proto`},
		{new(Schema), `{"1": [null]}`, "column 8: found null where"},
		{new(Schema), `{"1": "\ud800"}`, "column 7: this string has half a surrogate pair"},
		{new(Schema), `{"1": {"$fixed32": 4294967296}}`, "is not an integer of 32 bits"},
	} {
		if _, err := c.schema.FromJSON([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60s: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestHessianThatWouldChangeIsRefused(t *testing.T) {
	s := loadNode(t)
	for text, want := range map[string]string{
		`{"tags":{"a":{"$binary":"AQID"}}}`:     "found binary where the schema has string",
		`{"size":{"$binary":"1234"}}`:           "found binary where the schema has uint64",
		`{"blob":"abcd"}`:                       `found "abcd" where the schema has bytes`,
		`{"ratio":9007199254740993}`:            "would round the long 9007199254740993",
		`{"value":{"a":[9223372036854775807]}}`: "would round the long",
		`{"value":[{"$double":"NaN"}]}`:         "cannot hold NaN",
		`{"nope":9007199254740993}`:             `unknown field "nope"`,
	} {
		if _, err := s.FromHessianForm([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	if _, err := s.FromHessianForm([]byte(`{"blob":null,"ratio":{"$long":-7},"value":[1152921504606846976]}`)); err != nil {
		t.Error(err)
	}
}

func TestMissingRequiredFields(t *testing.T) {
	s := load(t, "testdata/required.proto", "Part")
	for digits, want := range map[string]string{
		"":                   "required field Part.id not set at byte 0",
		"0801 12020801 1200": "required field Part.id not set at byte 8",
		"0801 1b1c":          "required field Part.Note.text not set at byte 3",
	} {
		if _, err := s.ToJSON(fromHex(t, digits)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", digits, err, want)
		}
	}
	const want = "line 1, column 27: required field Part.id not set"
	if _, err := s.FromJSON([]byte(`{"id":1,"parts":[{"id":1},{}]}`)); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// FuzzToJSON wants JSON that is written to give a message that has the same JSON.
func FuzzToJSON(f *testing.F) {
	node := loadNode(f)
	for _, text := range nodes {
		data, _ := node.FromJSON([]byte(text))
		f.Add(data)
	}
	for _, digits := range numbered {
		f.Add(fromHex(f, digits))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, s := range []*Schema{node, {}} {
			text, err := s.ToJSON(data)
			if err != nil {
				continue
			}
			for name, way := range ways {
				back, err := way(s, data)
				if again, _ := s.ToJSON(back); err != nil || !bytes.Equal(again, text) {
					t.Fatalf("through %s, %s became %s: %v", name, text, again, err)
				}
			}
		}
	})
}

// FuzzFromJSON wants what is written to be well-formed.
func FuzzFromJSON(f *testing.F) {
	node := loadNode(f)
	for _, text := range slices.AppendSeq(slices.Clone(nodes), maps.Keys(numbered)) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, from := range []func([]byte) ([]byte, error){node.FromJSON, node.FromHessianForm, new(Schema).FromJSON} {
			if data, err := from(text); err == nil {
				if _, err := new(Schema).ToJSON(data); err != nil {
					t.Fatalf("%s became %x: %v", text, data, err)
				}
			}
		}
	})
}
