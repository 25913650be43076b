package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

type order struct {
	Items []struct{ Name string }
	ByKey map[string][]int8
}

func TestDecodingErrorsSayWhere(t *testing.T) {
	item := func(name any) any { return objectOf("t.Item", "name", name) }
	data := wire(objectOf("t.Order", "items", listOf(item("a"), item("b"), nil, item(true))))
	checkRefused[order](t, data, "items[3].name")
	checkRefused[order](t, wire(mapOf("items", openList("", nil, item(1)))), "items[1].name")
	for name, decode := range decoders {
		if e, _ := errors.AsType[*hessian.Error](decode(data, new(order))); e == nil || e.Offset != int64(len(data)-1) {
			t.Errorf("%s: got %v, want the offset %d", name, e, len(data)-1)
		}
	}

	e, _ := errors.AsType[*hessian.Error](hessian.Unmarshal(wire(objectOf("t.Order", "byKey", mapOf("the key", listOf(1, 1000)))), new(order)))
	if e == nil || !strings.HasPrefix(e.Path, "byKey") || !strings.Contains(e.Path, "the key") || !strings.HasSuffix(e.Path, "[1]") {
		t.Errorf("got %v, want a path through the map's key", e)
	}
}

func TestEncodingErrorsSayWhere(t *testing.T) {
	checkUnencodable(t, order{Items: []struct{ Name string }{{"a"}, {"\xff"}}}, "items[1].name")
	checkUnencodable(t, &node{Kids: []*node{{Any: make(chan int)}}}, "kids[0].any")
}

func TestUnsupportedTypes(t *testing.T) {
	type opaque struct{ hidden int }
	for _, v := range []any{make(chan int), func() {}, 1i, unsafe.Pointer(new(int)), opaque{hidden: 1}} {
		checkUnencodable(t, v, "")
		for _, value := range []any{1, objectOf("t.P", "x", 1)} {
			if hessian.Unmarshal(wire(value), reflect.New(reflect.TypeOf(v)).Interface()) == nil {
				t.Errorf("decoded into %T", v)
			}
		}
	}
	type omitted struct {
		X int32
		C chan int `hessian:"-"`
	}
	checkBoth(t, omitted{X: 1}, wire(objectOf("omitted", "x", 1)))
}

func TestTargetMustBeAPointer(t *testing.T) {
	for name, decode := range decoders {
		for _, target := range []any{nil, 1, point{}, (*point)(nil), (*any)(nil), map[string]any{}, []any{}} {
			if decode(wire(mapOf()), target) == nil {
				t.Errorf("%s accepted a %T", name, target)
			}
		}
	}
}

func TestBadSyntax(t *testing.T) {
	for name, bad := range map[string]string{
		"end as a value":         "5a",
		"end in a counted list":  "7a 91 5a",
		"end after a key":        "48 91 5a",
		"end after a class":      "57 43 0161 90 5a",
		"reserved code":          "79 45",
		"undefined class":        "60",
		"undefined later class":  "43 0161 90 61",
		"negative class":         "43 0161 90 4f 8f",
		"class without a name":   "43 91 90 60",
		"negative field count":   "43 0161 8f 60",
		"field without a name":   "43 0161 91 91 60 91",
		"undefined type":         "70 90",
		"negative type":          "4d 8f 5a",
		"type of the wrong kind": "70 54",
		"negative length":        "58 8f",
		"length of wrong kind":   "58 0161",
	} {
		for way, decode := range decoders {
			inSkippedField := slices.Concat([]byte("H\x01y"), fromHex(bad), []byte("Z"))
			for _, err := range []error{decode(fromHex(bad), new(any)), decode(inSkippedField, new(point))} {
				if !errors.As(err, new(*hessian.Error)) {
					t.Errorf("%s: %s returned %v", name, way, err)
				}
			}
		}
	}
}

func TestExactlyOneValue(t *testing.T) {
	for _, tail := range []string{"4e", "5a", "00", "43 0161 90"} {
		if e, _ := errors.AsType[*hessian.Error](hessian.Unmarshal(fromHex("91"+tail), new(any))); e == nil || e.Offset != 1 {
			t.Errorf("a tail of %s gave %v, want an error at offset 1", tail, e)
		}
	}
	if err := hessian.Unmarshal(nil, new(any)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("no input gave %v", err)
	}
}

func TestEveryTruncation(t *testing.T) {
	forSeeds(t, 160, func(g *hessiantest.Gen) error {
		data, typ := g.Write(g.Graph(2)), reflect.TypeFor[any]()
		if g.OneIn(2) {
			typ = g.Struct(2)
			data = g.Write(hessiantest.Model(g.Value(typ)))
		}
		for n := 1; n < len(data); n += 1 + len(data)/100 {
			cut := data[:n:n]
			for _, err := range []error{
				hessian.Unmarshal(cut, reflect.New(typ).Interface()),
				hessian.NewDecoder(bytes.NewReader(cut)).Decode(reflect.New(typ).Interface()),
				hessian.NewDecoder(bytes.NewReader(cut)).Skip(),
			} {
				if !errors.Is(err, io.ErrUnexpectedEOF) {
					return errors.Join(fmt.Errorf("%x, cut from %d bytes, did not end unexpectedly", cut, len(data)), err)
				}
			}
		}
		return nil
	})
}

func TestFailedAppendReturnsItsInput(t *testing.T) {
	got, err := hessian.Append([]byte("head"), []any{"text", make(chan int)})
	if err == nil || string(got) != "head" {
		t.Errorf("got %q and %v", got, err)
	}
}
