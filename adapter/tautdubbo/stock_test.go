package tautdubbo

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"dubbo.apache.org/dubbo-go/v3/filter/generic/generalizer"
	"dubbo.apache.org/dubbo-go/v3/metadata/info"
	stock "github.com/apache/dubbo-go-hessian2"
	"github.com/apache/dubbo-go-hessian2/java8_time"
	"github.com/apache/dubbo-go-hessian2/java_sql_time"
	"github.com/apache/dubbo-go-hessian2/java_util"
	gost "github.com/dubbogo/gost/math/big"

	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/internal/hessian/plan"
)

type scores map[string]int32

func (scores) JavaClassName() string { return "t.Scores" }

func init() { stock.RegisterPOJO(scores{}) }

// Each library reads what the other writes as it reads its own.
func TestStockTypes(t *testing.T) {
	integer, decimal := new(gost.Integer), new(gost.Decimal)
	if integer.FromString("-123456789012345678901234567890") != nil || decimal.FromString("-0.000000120") != nil {
		t.Fatal("bad numbers")
	}
	at := time.UnixMilli(1700000000123)
	local := java8_time.LocalDateTime{Date: java8_time.LocalDate{Year: 2024, Month: 2, Day: 29}, Time: java8_time.LocalTime{Hour: 1, Nano: 5}}
	for _, v := range []any{
		integer,
		decimal,
		&java_sql_time.Date{Time: at},
		&java_sql_time.Time{Time: at},
		&java_util.UUID{Value: "123e4567-e89b-12d3-a456-426614174000"},
		&java_util.LocaleHandle{Value: "zh_CN"},
		&java8_time.ZonedDateTime{DateTime: local, Offset: java8_time.ZoneOffSet{Seconds: 28800}, ZoneId: "Asia/Shanghai"},
		&java8_time.Instant{Seconds: 5, Nanos: 6},
		shop.NewOrder(1).Tags,
		&info.MetadataInfo{App: "a", Revision: "r", Services: map[string]*info.ServiceInfo{"s": {Name: "s", Params: map[string]string{"k": "v"}}}},
	} {
		data, err := hessian.Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := stock.NewDecoder(data).Decode(); err != nil || !same(got, v) {
			t.Errorf("stock read %#v, %v; want %#v", got, err, v)
		}

		e := stock.NewEncoder()
		if err := e.Encode(v); err != nil {
			t.Fatal(err)
		}
		got := reflect.New(reflect.TypeOf(v).Elem()).Interface()
		if err := hessian.Unmarshal(e.Buffer(), got); err != nil || !same(got, v) {
			t.Errorf("we read %#v, %v; want %#v", got, err, v)
		}
	}
}

// same compares numbers by their text, since their types keep copies of the wire form.
func same(got, want any) bool {
	switch want := want.(type) {
	case *gost.Integer:
		got, ok := got.(*gost.Integer)
		return ok && got.String() == want.String()
	case *gost.Decimal:
		got, ok := got.(*gost.Decimal)
		return ok && got.String() == want.String()
	}
	return reflect.DeepEqual(got, want)
}

func TestStockRegistryReachesAny(t *testing.T) {
	for _, v := range []any{
		&shop.Item{Name: "tea"},
		shop.Paid,
		shop.NewOrder(1).Tags,
		scores{"a": 1},
		&generalizer.JavaBeanDescriptor{ClassName: "t.P", Type: 7, Properties: map[any]any{"x": int32(1)}},
	} {
		var got any
		if err := hessian.Unmarshal(stream(t, v), &got); err != nil || !reflect.DeepEqual(got, v) {
			t.Errorf("got %#v, %v; want %#v", got, err, v)
		}
	}
	for _, class := range []string{"", "t.Unknown", "[t.Unknown", "java.util.TreeMap", "java.io.IOException", "中😀\xed\xa0\xbd"} {
		if got := stockType(class); got != nil {
			t.Errorf("%q is a %v", class, got)
		}
	}
}

func TestStockCollections(t *testing.T) {
	var ints stock.IntegerArray
	if err := hessian.Unmarshal(stream(t, &stock.IntegerArray{Values: []int32{1, 2}}), &ints); err != nil || len(ints.Values) != 2 {
		t.Errorf("got %v, %v", ints, err)
	}
	wantError(t, hessian.Unmarshal(stream(t, []any{"text"}), &ints), "refused the elements")
	if got := stream(t, &shop.HashSet{}); string(got) != "\x70\x11java.util.HashSet" {
		t.Errorf("an empty set is %q", got)
	}
}

type mapped struct{ X int32 }

func TestStockMappingDecodes(t *testing.T) {
	stock.RegisterPOJOMapping("t.Mapped", &mapped{})
	var got any
	err := hessian.Unmarshal(stream(t, hessian.Object{Class: "t.Mapped", Fields: map[string]any{"x": 1}}), &got)
	if err != nil || !reflect.DeepEqual(got, &mapped{1}) {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestBadDecimals(t *testing.T) {
	long := strings.Repeat("9", 200)
	for _, text := range []string{"", " ", "-", ".", "e", "1e", "1e999999999", "1e-999999999", long, "0." + long, long + "." + long + "e-50"} {
		var d gost.Decimal
		if err := hessian.Unmarshal(stream(t, decimalWire{classDecimal, text}), &d); err == nil {
			t.Errorf("%.20q is %v", text, &d)
		}
	}
	wantError(t, hessian.Unmarshal(stream(t, Point{}), new(gost.Decimal)), "t.Point")
	wantError(t, hessian.Unmarshal(stream(t, Point{}), new(gost.Integer)), "t.Point")
}

func TestChars(t *testing.T) {
	type holder struct{ Char *stock.Rune }
	for text, want := range map[string]stock.Rune{"a": 'a', "中": '中', "\xed\xa0\xbd": 0xd83d} {
		var got holder
		if err := hessian.Unmarshal(stream(t, map[string]string{"char": text}), &got); err != nil || *got.Char != want {
			t.Fatalf("%q: got %v, %v", text, got, err)
		}
		if data := stream(t, got.Char); !slices.Equal(data, stream(t, text)) {
			t.Errorf("%q is written as %x", text, data)
		}
	}
	for _, bad := range []string{"", "ab"} {
		wantError(t, hessian.Unmarshal(stream(t, bad), new(stock.Rune)), "not one character")
	}
}

type table struct {
	Rows   [][]string
	ByName map[string][]string
}

func (table) JavaClassName() string { return "t.Table" }

// dubbo-go-hessian2 cannot fill an inner slice from a List, whether Java or taut has sent it.
func TestStockReadsNestedArrays(t *testing.T) {
	stock.RegisterPOJO(&table{})
	sent := hessian.Object{Class: "t.Table", Fields: map[string]any{
		"rows": java.Array[java.Array[string]]{{"a"}}, "byName": map[string]java.Array[string]{"k": {"b"}},
	}}
	want := &table{[][]string{{"a"}}, map[string][]string{"k": {"b"}}}
	if got, err := stock.NewDecoder(stream(t, sent)).Decode(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v", got, err)
	}
}

// A decoder may still hold the plans from before a Register.
func TestUnknownClassAfterARegister(t *testing.T) {
	type late struct{ X int }
	before := plan.Current()
	hessian.Register[late]("t.Late")
	if pl := before.Registered("shop.Item"); pl == nil {
		t.Error("dubbo-go-hessian2's class was not found")
	}
}
