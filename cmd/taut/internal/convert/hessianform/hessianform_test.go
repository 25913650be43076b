package hessianform

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/goldentest"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// thereAndBack returns the stream that the JSON of data gives, which must have the same JSON.
func thereAndBack(t *testing.T, data []byte) []byte {
	t.Helper()
	text, err := ToJSON(data)
	if err != nil {
		t.Fatalf("%.200x: %v", data, err)
	}
	back, err := FromJSON(text)
	if err != nil {
		t.Fatalf("%.500s: %v", text, err)
	}
	if again, err := ToJSON(back); err != nil || !bytes.Equal(again, text) {
		t.Fatalf("%.500s became %.500s: %v", text, again, err)
	}
	return back
}

func TestJavasStreams(t *testing.T) {
	for _, library := range goldentest.Libraries {
		for name, data := range goldentest.Load(t, "../../../../../hessian/testdata/golden", library) {
			t.Run(library+"/"+name, func(t *testing.T) {
				back := thereAndBack(t, data)
				if bytes.Equal(back, data) {
					return
				}
				// Only the choice among forms of one value may differ.
				values, err := hessiantest.Read(data)
				if err != nil || !bytes.Equal(back, hessiantest.Write(values...)) {
					t.Errorf("%.200x became %.200x: %v", data, back, err)
				}
			})
		}
	}
}

func TestRandomGraphs(t *testing.T) {
	for seed := range uint64(300) {
		g := hessiantest.NewGen(seed)
		values := []any{g.Graph(3), g.Graph(2), g.Graph(1)}
		got, err := hessiantest.Read(thereAndBack(t, g.Write(values...)))
		if err != nil || !bytes.Equal(hessiantest.Write(got...), hessiantest.Write(values...)) {
			t.Fatalf("seed %d: the values differ: %v", seed, err)
		}
	}
}

const (
	callHeader = "dabbc200 0000000000000007"
	call       = callHeader + "00000033 05322e302e32 0c64656d6f2e47726565746572 05302e302e30 026869 124c6a6176612f6c616e672f537472696e673b 0178 485a"
)

// forms pairs JSON with its exact bytes.
var forms = map[string]string{
	`1 {"$long":1} 1.0 2147483648 -0.0`:             "91 e1 5c 4c0000000080000000 448000000000000000",
	`9223372036854775807 1e+21`:                     "4c7fffffffffffffff 44444b1ae4d6e2ef50",
	`{"$double":"NaN"} {"$double":"-Infinity"}`:     "447ff8000000000000 44fff0000000000000",
	`{"$date":"1970-01-01T00:01:00.000Z"}`:          "4b00000001",
	`{"$date":"0001-01-01T00:00:00.000Z"}`:          "4bc24619c0",
	`{"$date":-9223372036854775808}`:                "4a8000000000000000",
	`{"$binary":""} {"$binary":"/w=="} "\ud83dx"`:   "20 21ff 02eda0bd78",
	`{"b":1,"a":2,"b":3}`:                           "48 016291 016192 016293 5a",
	`{"$$long":1,"$$$long":2,"$ref":3,"$":4}`:       "48 05246c6f6e6791 0624246c6f6e6792 042472656693 012494 5a",
	`{"$map":[["$long",1],[[],null]]}`:              "48 05246c6f6e6791 784e 5a",
	`{"$class":"M","$map":{"$$class":1}}`:           "4d014d 0624636c61737391 5a",
	`{"$class":"","$list":[]}`:                      "7000",
	`{"$class":"A"} {"$class":"A","$$class":1}`:     "43014190 60 430141910624636c617373 6191",
	`{"$class":"A","$fields":[["x",1],["x",2]]}`:    "4301419201780178 609192",
	`{"$label":1,"$list":[{"$reference":1}]}`:       "795190",
	`[] {"$label":1} {"$reference":1}`:              "78 485a 5191",
	`{"$class":"java.time.LocalDate","epochDay":2}`: "43136a6176612e74696d652e4c6f63616c4461746590 6092",
	`{"$long":-6} 43 512`:                           "f7fa bb ca00",
	`{"$dubbo":"request","id":7,"twoWay":true,"dubboVersion":"2.0.2","service":"demo.Greeter","serviceVersion":"0.0.0","method":"hi","parameterTypes":"Ljava/lang/String;","arguments":["x"],"attachments":{}}`: call,
	`{"$dubbo":"request","id":-1,"twoWay":true,"heartbeat":true} {"$dubbo":"response","id":1,"status":20,"heartbeat":true}`:                                                                                     "dabbe200 ffffffffffffffff 00000001 4e dabb2214 0000000000000001 00000001 4e",
	`{"$dubbo":"request","id":1,"twoWay":false,"event":true,"values":["R"]}`:                                                                                                                                    "dabba200 0000000000000001 00000002 0152",
	`{"$dubbo":"response","id":1,"status":20,"result":1,"attachments":{}}`:                                                                                                                                      "dabb0214 0000000000000001 00000004 94 91 485a",
	`{"$dubbo":"response","id":1,"status":20,"exception":{"$class":"E"}}`:                                                                                                                                       "dabb0214 0000000000000001 00000006 90 43014590 60",
	`{"$dubbo":"response","id":1,"status":20}`:                                                                                                                                                                  "dabb0214 0000000000000001 00000001 92",
	`{"$dubbo":"response","id":1,"status":20,"values":[4,1]}`:                                                                                                                                                   "dabb0214 0000000000000001 00000002 94 91",
	`{"$dubbo":"response","id":1,"status":20,"result":1,"attachments":{},"spare":null}`:                                                                                                                         "dabb0214 0000000000000001 00000005 94 91 485a 4e",
	`{"$dubbo":"response","id":1,"status":20,"result":null}`:                                                                                                                                                    "dabb0214 0000000000000001 00000002 91 4e",
	`{"$dubbo":"response","id":1,"status":20,"spare":null}`:                                                                                                                                                     "dabb0214 0000000000000001 00000002 92 4e",
	`{"$dubbo":"response","id":1,"status":20,"values":[2,null,null]}`:                                                                                                                                           "dabb0214 0000000000000001 00000003 92 4e 4e",
	`{"$dubbo":"response","id":1,"status":70,"error":"x","spare":null}`:                                                                                                                                         "dabb0246 0000000000000001 00000003 0178 4e",
	`{"$dubbo":"response","id":1,"status":70,"error":"x"}`:                                                                                                                                                      "dabb0246 0000000000000001 00000002 0178",
	`{"$dubbo":"response","id":1,"status":20,"serialization":23,"body":"QA=="}`:                                                                                                                                 "dabb1714 0000000000000001 00000001 40",
}

func fromHex(t testing.TB, digits string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestForms(t *testing.T) {
	for text, digits := range forms {
		data := fromHex(t, digits)
		if got, err := FromJSON([]byte(text)); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%s: got %x, %v, want %x", text, got, err, data)
		}
		got, err := ToJSON(data)
		if err != nil || strings.Join(strings.Fields(string(got)), "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("%x: got %s, %v, want %s", data, got, err, text)
		}
	}
}

func TestMarkersStandAnywhere(t *testing.T) {
	got, err := FromJSON([]byte(`{"x": {"$reference": 9}, "$label": 9, "$class": "A"}`))
	if want := fromHex(t, "430141910178 60 5190"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v", got, err)
	}
}

func TestBadJSON(t *testing.T) {
	for text, want := range map[string]string{
		`18446744073709551615`:                   "column 1: 18446744073709551615 does not fit a long",
		`[1e999]`:                                "column 2: 1e999 is not a number that a float",
		`{"$long":1.5}`:                          "column 10: 1.5 is not an integer",
		`{"$long":"x"}`:                          `column 2: the marker $long cannot stand here with a string; for a key of that name, write "$$long"`,
		`{"a":1,"$date":0}`:                      "column 8: the marker $date cannot stand beside",
		`{"$class":"A","$class":"B"}`:            "column 15: the marker $class",
		`{"$map":{"$class":"A"}}`:                "column 10: the marker $class",
		`{"$fields":[]}`:                         "without $class",
		`{"$class":"A","$fields":[[1,2]]}`:       "column 27: found a number where a string must be",
		`{"$map":[[1]]}`:                         "column 10: an entry must be",
		`{"$double":"nan"}`:                      "column 12: $double takes",
		`{"$date":"2024-13-01T00:00:00Z"}`:       "is not a time",
		`{"$date":"2024-01-01T00:00:00.0001Z"}`:  "finer than the milliseconds",
		`{"$binary":"a"}`:                        "not standard base64",
		`[{"$reference":1},{"$label":1}]`:        "column 16: no earlier value has the $label 1",
		`[{"$label":1},{"$label":1}]`:            "column 25: an earlier value has",
		`{"$class":"java.time.LocalTime"}`:       `needs the field "nanoOfDay"`,
		`{"$dubbo":"request"}`:                   `needs the key "dubboVersion"`,
		`{"$dubbo":"response","status":256}`:     "256 is not an integer from 0 to 255",
		`{"$dubbo":"response","results":1}`:      `column 22: this Dubbo frame has no place for the key "results"`,
		`{"$dubbo":"response"} 1`:                "column 23: this value follows a Dubbo frame",
		`{"$dubbo":"response","values":{"a":1}}`: "found an object where an array must be",
		nested("[", "", "]", 10001):              "column 10001: values nest more than 10000 deep",
	} {
		if _, err := FromJSON([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", text, err, want)
		}
	}
}

func TestBadHessian(t *testing.T) {
	for digits, want := range map[string]string{
		"":                                   "the input is empty",
		"430141910178 60 7a 91 40":           "found an unknown code, 0x40, where a value must be at byte 9, in x[1]",
		"91 58497ffffff0":                    "the input ends within a list that starts at byte 1",
		"42ffff00":                           "the input ends within binary that starts at byte 0",
		"48 91 5a":                           "found the end of a list or map, 0x5a, where a value must be at byte 2",
		"57 91":                              "unexpected EOF at byte 2",
		"795191":                             "1 is out of range for the number of a reference at byte 2",
		strings.Repeat("79", 1e5):            "values nest more than 10000 deep at byte 10000",
		callHeader:                           "the input ends within the header that starts at byte 0",
		callHeader + "ffffffff 4e":           "the frame at byte 0 declares a body of 4294967295 bytes, but 1 follow",
		"dabbd700 0000000000000000 00000001": "the frame at byte 0 declares a body of 1 bytes, but 0 follow",
		"dabb1714 00":                        "the input ends within the header that starts at byte 0",
		call + "0d0a":                        "found 0d 0a where the da bb of a frame must be, at byte 67",
		call + callHeader + "00000002 5190":  "in the Dubbo frame at byte 67: hessian: 0 is out of range for the number of a reference at byte 84",
		"4353ffff" + strings.Repeat("61", 0xffff) + "90" + strings.Repeat("60", 1000): "more than 64 times larger",
	} {
		if _, err := ToJSON(fromHex(t, digits)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", digits, err, want)
		}
	}
}

func TestJoinedMessagesKeepTheirClasses(t *testing.T) {
	const first, second = `{"$class":"A","$label":1,"n":{"$reference":1}} 7`, `[{"$class":"B","$label":2,"m":{"$reference":2}}] {"$class":"C"}`
	build := func(text string) []byte {
		data, err := FromJSON([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	want, _ := ToJSON(build(first + " " + second))
	if got, err := JoinedToJSON(append(build(first), build(second)...)); err != nil || string(got) != string(want) {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
	if got, err := JoinedToJSON(fromHex(t, "43014190 60 43014291 0178 60")); err != nil || strings.Count(string(got), `"A"`) != 2 {
		t.Errorf("a stream with an unused class: got %s, %v", got, err)
	}
}

func nested(open, middle, end string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(end, depth)
}

func TestDeepestStream(t *testing.T) {
	data := fromHex(t, nested("4891", "e1", "5a", 10000))
	if !bytes.Equal(thereAndBack(t, data), data) {
		t.Error("the stream differs")
	}
	if text, _ := ToJSON(data); len(text) > 10*len(data) {
		t.Errorf("%d bytes became %d", len(data), len(text))
	}
}

func FuzzToJSON(f *testing.F) {
	for _, digits := range forms {
		f.Add(fromHex(f, digits))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := ToJSON(data)
		if err != nil {
			return
		}
		if err := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)); err != nil && len(data) < 3000 {
			t.Fatalf("%s: %v", text, err)
		}
		thereAndBack(t, data)
	})
}

func FuzzFromJSON(f *testing.F) {
	for text := range forms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if data, err := FromJSON([]byte(text)); err == nil {
			thereAndBack(t, data)
		}
	})
}
