package json_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
)

// These tests cover faults that users have met in other JSON libraries.

type Stamp struct {
	By string `json:"by"`
}

type Doc struct {
	Stamp
	Draft *Stamp   `json:"draft,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

type Page struct{ Doc }

type Geo struct{ Lat int }

type Shop struct {
	ID int
	*Geo
	Open bool
}

type Echo string

func (e *Echo) UnmarshalJSON(data []byte) error {
	jsontest.Called("Echo.UnmarshalJSON", string(data))
	*e = Echo(data)
	return nil
}

type Bill struct{ Sum Echo }

type Box struct{ W, H, D int }

func TestOmittedFieldsOfEmbeddedStructs(t *testing.T) {
	type Optional struct {
		A int `json:",omitempty"`
		B int `json:",omitzero"`
	}
	for _, v := range []any{
		&Page{}, &Page{Doc{Draft: &Stamp{}}}, &Page{Doc{Tags: []string{"a"}}}, &[]Page{{}, {}}, &struct{ *Page }{&Page{}},
		&struct{ Optional }{}, &struct{ Optional }{Optional{B: 1}}, &struct {
			Optional
			Page
			Z int
		}{},
	} {
		must(t, checkMarshal(v))
	}
}

func TestNilEmbeddedPointers(t *testing.T) {
	type first struct {
		*Geo
		ID int
	}
	type last struct {
		ID int
		*Geo
	}
	type only struct {
		*Shop
		*Stamp
	}
	for _, v := range []any{
		&Shop{ID: 4, Open: true}, &Shop{Geo: &Geo{1}}, &first{}, &last{}, &only{}, &only{Shop: &Shop{}}, &only{Stamp: &Stamp{}}, &struct{ *Geo }{},
	} {
		must(t, checkMarshal(v))
		for _, doc := range []string{`{}`, `{"ID":1}`, `{"Lat":null}`, `{"Lat":"x"}`, `{"lat":2,"by":"a"}`, `{"Geo":{"Lat":1}}`} {
			must(t, checkUnmarshal(doc, zeroOf(reflect.TypeOf(v).Elem())))
		}
	}
}

func TestBase64AfterEscapes(t *testing.T) {
	for _, doc := range []string{
		`"\/\/4=\n"`, `"//4="`, `"\u002f/4\u003d"`, `"/\r\n/4="`, `"//4"`, `"//5="`, `"__4="`, `"// 4="`, `"//4=//4="`,
		`"QQ=\n="`, `"="`, `""`, `"\n"`, `"é"`, `[255,254]`, `[256]`, `null`,
	} {
		must(t, checkUnmarshal(doc, zero[[]byte], zero[[2]byte], zero[*[]byte], func() any { return new([]byte("earlier")) }))
	}
}

func TestUnmarshalerGetsExactBytes(t *testing.T) {
	for _, value := range []string{`1250`, `-0.5e3`, `true`, `null`, `"a\u0062 "`, "\"\xff\"", `[ 1 , 2 ]`, `{ "a" : { } }`} {
		for _, space := range []string{"", "\n", " \t\r\n"} {
			v := space + value + space
			must(t, errors.Join(
				checkUnmarshal(v, zero[Echo], zero[*Echo]),
				checkUnmarshal(`{"Sum":`+v+`}`, zero[Bill], zero[map[string]Echo], zero[struct{ Sum *Echo }]),
				checkUnmarshal(`[`+v+`,`+v+`]`, zero[[]Echo], zero[[1]Echo]),
			))
		}
	}
}

func TestDecodingGoesOnAfterMismatch(t *testing.T) {
	for _, h := range []string{`[5]`, `{"H":5}`, `"5"`, `true`, `5.5`, `1e99`, `[[{"a":"]"}]]`} {
		box := `{"W":2,"H":` + h + `,"D":9}`
		must(t, errors.Join(
			checkUnmarshal(box, zero[Box], zero[map[string]int], func() any { return &Box{1, 1, 1} }),
			checkUnmarshal(`[`+box+`,7,{"W":"again","D":1}]`, zero[[]Box], zero[[]*Box], zero[[2]Box]),
			checkUnmarshal(`{"In":{"k":`+box+`},"Lat":`+h+`,"ID":3}`, zero[Shop], zero[struct{ In map[string]Box }]),
		))
	}
}

func TestIntegerKeys(t *testing.T) {
	keys := append([]string{"007", "+8", "-0", "+0", "", `\u0037`, "null"}, append(jsontest.Numbers, jsontest.BadNumbers...)...)
	for _, key := range keys {
		must(t, checkUnmarshal(`{"007":"a","`+key+`":"b","9":"c"}`,
			zero[map[int]string], zero[map[int8]string], zero[map[uint16]string], zero[map[uint64]string], zero[map[float64]string]))
	}
}

func TestSkippedValuesAreChecked(t *testing.T) {
	for _, bad := range []string{`"a\qb"`, `[-]`, `"\u12"`, "\"\n\"", `01`, `1.`, `tru`, `[1,]`, `[1 2]`, `[}`, `{"a"}`, `{"a":1,}`, `{1:2}`, ``} {
		for _, doc := range []string{`{"W":2,"note":` + bad + `}`, `{"W":2,"H":[` + bad + `,0]}`, `{"Sum":` + bad + `}`, `{"Sum":1,"W":` + bad + `}`} {
			must(t, checkUnmarshal(doc, zero[Box], zero[Bill], zero[struct{ H [0]int }], func() any { return &Box{1, 1, 1} }))
		}
	}
}
