package gotypes

import (
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
	"github.com/taut/taut/internal/hessian/wire"
)

// fieldTypes gives the type of a field that has had each of the values.
var fieldTypes = map[string]string{
	`1`:                     "int32",
	`1 null`:                "*int32",
	`1 {"$long":1}`:         "any",
	`null`:                  "any",
	`4294967296`:            "int64",
	`1.0`:                   "float64",
	`{"$date":1} null`:      "time.Time",
	`{"$binary":""} null`:   "[]byte",
	`[] ["a"] null`:         "java.List[string]",
	`[["a",null]]`:          "java.List[[]*string]",
	`[1,"a"]`:               "[]any",
	`{"a":[1]}`:             "map[string][]int32",
	`{"$map":[[[1],true]]}`: "map[any]bool",

	`{"$class":"t.E","name":"A"}`:                      "E",
	`{"$class":"t.E","name":"A"} null`:                 "*E",
	`{"$class":"t.E","name":"Ada"}`:                    "*E",
	`{"$class":"t.A"} {"$class":"t.B"}`:                "any",
	`{"$class":"java.math.BigDecimal","value":"1.50"}`: "java.BigDecimal",
	`{"$class":"com.alibaba.com.caucho.hessian.io.EnumSetHandler","objects":{"$class":"[object","$list":[{"$class":"t.S","name":"A"}]},` +
		`"type":{"$class":"java.lang.Class","name":"t.S"}}`: "java.EnumSet[S]",
	`{"$class":"[float","$list":[1.5]}`:                                   "[]float32",
	`{"$class":"[string","$list":["a",null]}`:                             "[]*string",
	`[{"$class":"[int","$list":[]}]`:                                      "java.List[java.Array[int32]]",
	`{"$class":"[t.A","$list":[{"$class":"t.A"}]}`:                        "[]*A",
	`{"$class":"[t.A","$list":[{"$class":"t.B"}]}`:                        "AArray[*B]",
	`{"$class":"java.util.HashSet","$list":[1]}`:                          "java.Set[int32]",
	`{"$class":"java.util.Collections$SetFromMap","$list":[1]}`:           "java.Set[int32]",
	`{"$class":"java.util.Collections$EmptyList","$list":[]} [1]`:         "java.List[int32]",
	`{"$class":"java.util.TreeMap","$map":{"a":1}}`:                       "TreeMap[string, int32]",
	`{"$class":"java.util.LinkedHashMap","$map":{"a":1}} {}`:              "map[string]int32",
	`{"a":{"$class":"[int","$list":[1]},"b":{"$class":"t.L","$list":[]}}`: "map[string]any",
	`{"$label":1,"$list":[{"$reference":1}]}`:                             "any",
}

func inField(values string) string {
	return `{"$class":"t.Holder","f":` + strings.ReplaceAll(values, " ", `} {"$class":"t.Holder","f":`) + "}"
}

func TestFieldTypes(t *testing.T) {
	for values, want := range fieldTypes {
		if source := must(Write([]byte(inField(values)), "model"))(t); !strings.Contains(string(source), "\tF "+want+" `") {
			t.Errorf("%s: want %s in\n%s", values, want, source)
		}
	}
}

// hostileNames would break out of a string, a tag or a comment, or collide in Go.
const hostileNames = `{"$class":"a.b\"\n}\nfunc init() { panic(1) } //", "x` + "`" + `\n": 1, "\" json:\"y": 2, "a,rest": 3, "": 4, "-": 5,
	"id": 6, "ID": 7, "Id": 8, "javaClassName": 9, "rest": 10, "名字": 11, "9": 12, "\ud83d\ufeff\u0000": 13, "this$0": 14, "type": 15,
	"one": {"$class":"x.Item","n":1}, "two": {"$class":"y.Item","n":"a"}, "three": {"$class":"z.y.Item"}, "t": {"$class":"T"},
	"list": {"$class":"*/\n%s","$list":[{"$class":"java"},{"$class":"time","at":{"$date":1}}]},
	"e": [{"$class":"E","name":"A_B"},{"$class":"E","name":"AB"},{"$class":"EAB"},{"$class":"E","name":"A__B"}]}`

// fromJava has messages of hessian-lite 4.0.5 on which other libraries have failed.
var fromJava = []string{
	"7a04e4b8adeda0bdedb880e6968797",
	"4303742e4e93017a0169016460934e4e",
	"4303742e52910464617461607a4303742e5091017861916192",
	"73045b742e454303742e4591046e616d656001416001425191",
	"4303742e4c93016301620161604e701f6a6176612e7574696c2e436f6c6c656374696f6e7324456d7074794c6973745191",
	"4303742e4491026174604b01b05516",
	"48430847656e2453697a6591046e616d65600153935a",
	"430747656e2442616793036d617003736574046c697374604e4e433036636f6d2e676f6f676c652e636f6d6d6f6e2e636f6c6c6563742e" +
		"496d6d757461626c654c6973742453657269616c697a6564466f726d9108656c656d656e74736173075b6f626a656374016101620163",
}

func TestTheTypesWriteWhatTheyRead(t *testing.T) {
	texts, inputs := []string{hostileNames}, map[string][]byte{}
	var fields strings.Builder // in one input, since each is a package to compile
	for i, values := range slices.Sorted(maps.Keys(fieldTypes)) {
		fields.WriteString(strings.ReplaceAll(inField(values), "t.Holder", fmt.Sprint("t.Holder", i)))
	}
	texts = append(texts, fields.String())
	for seed := range uint64(seeds) {
		texts = append(texts, randomStream(seed))
	}
	for _, text := range texts {
		inputs[text] = must(hessianform.FromJSON([]byte(text)))(t)
	}
	for _, digits := range fromJava {
		inputs[digits] = must(hex.DecodeString(digits))(t)
	}
	for name, echo := range echoAll(t, inputs) {
		if got, want := meaning(t, echo), meaning(t, inputs[name]); got != want {
			t.Errorf("%s\ngot  %.2000s\nwant %.2000s", name, got, want)
		}
	}
}

const seeds = 12

// randomStream returns values in which a field mostly has one type, as in Java.
func randomStream(seed uint64) string {
	rng, labels := rand.New(rand.NewPCG(seed, 1)), 0
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	var value func(typ uint64, depth int) string
	value = func(typ uint64, depth int) string {
		switch n := rng.IntN(25); {
		case n < 2:
			return "null"
		case n == 2 && labels > 0:
			return fmt.Sprintf(`{"$reference":%d}`, 1+rng.IntN(labels))
		case n == 3:
			typ = rng.Uint64()
		}
		declared := rand.New(rand.NewPCG(seed, typ))
		kind, inner := declared.IntN(7), declared.Uint64()
		if depth > 3 || kind < 2 && depth > 0 {
			return []string{"1", `{"$long":2}`, "1.5", `"a"`, "true", `{"$date":5}`, `{"$binary":"AQ=="}`, `{"$class":"t.E","name":"` + pick("A", "B") + `"}`}[inner%8]
		}
		labels++
		head, parts := fmt.Sprintf(`{"$label":%d,`, labels), make([]string, 0, 3)
		if kind < 4 {
			for i := range uint64(3) {
				parts = append(parts, fmt.Sprintf(`"f%d":%s`, i, value(inner%4*3+i, depth+1)))
			}
			return fmt.Sprintf(`%s"$class":"t.C%d",%s}`, head, inner%4, strings.Join(parts, ","))
		}
		for i := range rng.IntN(3) {
			if parts = append(parts, value(inner, depth+1)); kind == 6 {
				parts[i] = fmt.Sprintf("[%s,%s]", [][]string{{`"a"`, `"b"`}, {"1", "null"}, {"[1]", "[2]"}}[inner%3][i], parts[i])
			}
		}
		marker, types := "$list", []string{"", "", "java.util.HashSet", "java.util.LinkedList", "[object", "[t.C1"}
		if kind == 6 {
			marker, types = "$map", []string{"", "java.util.TreeMap"}
		}
		if typ := types[declared.IntN(len(types))]; typ != "" {
			head += fmt.Sprintf(`"$class":%q,`, typ)
		}
		return fmt.Sprintf(`%s%q:[%s]}`, head, marker, strings.Join(parts, ","))
	}
	return value(0, 0) + " " + value(0, 0) + " " + value(0, 0)
}

// meaning spells a stream so that what Java finds equal has one text: with references
// followed to a fixed depth, entries in order, and one class for each kind of collection.
func meaning(t *testing.T, data []byte) string {
	values, labelled := must(jsondoc.Parse(must(hessianform.ToJSON(data))(t)))(t), map[string]jsondoc.Value{}
	var index func(v jsondoc.Value)
	index = func(v jsondoc.Value) {
		if label := v.Member(hessianform.Label); label.Kind() != jsondoc.Absent {
			labelled[label.Text()] = v
		}
		for _, part := range v.Items() {
			index(part)
		}
	}
	var spell func(v jsondoc.Value, depth int) string
	spell = func(v jsondoc.Value, depth int) string {
		if v.Kind() < jsondoc.Array {
			return string(v.Raw())
		}
		f, class, parts := must(hessianform.FormOf(v))(t), "", []string{}
		if f.Class.Kind() != jsondoc.Absent {
			class = family(f.Class.Text())
		}
		switch {
		case f.Kind == wire.Reference:
			return spell(labelled[f.Content.Text()], depth)
		case f.Kind < wire.List:
			return string(v.Raw())
		case depth == 7:
		case f.Kind == wire.List:
			for _, item := range f.Content.Items() {
				parts = append(parts, spell(item, depth+1))
			}
		default:
			for key, value := range f.Entries() {
				parts = append(parts, spell(key, depth+1)+":"+spell(value, depth+1))
			}
			slices.Sort(parts)
		}
		return fmt.Sprint(f.Kind, class, parts)
	}
	var text strings.Builder
	for _, v := range values {
		index(v)
		text.WriteString(spell(v, 0) + "\n")
	}
	return text.String()
}

// FuzzWrite wants Go that parses, of a size that is linear in the input.
func FuzzWrite(f *testing.F) {
	f.Add(must(hessianform.FromJSON([]byte(hostileNames)))(f))
	f.Add(must(hessianform.FromJSON([]byte(randomStream(1))))(f))
	for _, digits := range fromJava {
		f.Add(must(hex.DecodeString(digits))(f))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := hessianform.JoinedToJSON(data)
		if err != nil {
			return
		}
		source, err := Write(text, "model")
		if err != nil && !errors.Is(err, errNoValues) && !errors.Is(err, errNoName) || len(source) > 1000*len(data) {
			t.Fatalf("%v\n%s", err, source)
		}
	})
}
