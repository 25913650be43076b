package tautdubbo

import (
	"bytes"
	"math"
	"reflect"
	"testing"
	"time"

	tri "dubbo.apache.org/dubbo-go/v3/protocol/triple/triple_protocol"
	stock "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/hessian/java"
)

// These tests call the hooks' functions themselves. interop/dubbo.sh reaches them through taut build.

type tripleCodec struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

var ourTriple, theirTriple = tripleCodec{marshalTriple, unmarshalTriple}, codecOf(tri.WithHessian2())

func codecOf(option tri.ClientOption) tripleCodec {
	codec := reflect.ValueOf(option).Elem().FieldByName("Codec").Interface().(tri.Codec)
	return tripleCodec{codec.Marshal, codec.Unmarshal}
}

func wrapped(t testing.TB, c tripleCodec, values ...any) []byte {
	t.Helper()
	data, err := c.marshal(values)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTripleBytesMatchStock(t *testing.T) {
	for _, values := range [][]any{
		{}, {nil}, {true, int8(1), int16(2), int32(3), int64(4), 5, float32(12.3), math.Pi, "中", time.UnixMilli(1700000000123)},
		{[]byte{1}, make([]string, 8), make([]int32, 8), make([]any, 8), map[any]any{"k": 1}, shop.Paid, &shop.Item{Name: "tea"}, &shop.Item{}},
		{string(make([]byte, 1000))},
	} {
		if got, want := wrapped(t, ourTriple, values...), wrapped(t, theirTriple, values...); !bytes.Equal(got, want) {
			t.Errorf("%v:\n got %q\nwant %q", values, got, want)
		}
	}
}

func TestTripleValuesMatchStock(t *testing.T) {
	for _, pair := range [][2]tripleCodec{{ourTriple, theirTriple}, {theirTriple, ourTriple}, {ourTriple, ourTriple}} {
		var order *shop.Order
		var id int64
		err := pair[1].unmarshal(wrapped(t, pair[0], shop.NewOrder(1), int64(7)), []any{&order, &id})
		if err != nil || !reflect.DeepEqual(order, shop.NewOrder(1)) || id != 7 {
			t.Errorf("the arguments are %+v and %d, %v", order, id, err)
		}
		var reply shop.Item
		if err := pair[1].unmarshal(wrapped(t, pair[0], order.Items[0]), &reply); err != nil || reply != *order.Items[0] {
			t.Errorf("the reply is %+v, %v", reply, err)
		}
	}
}

func TestTripleFaults(t *testing.T) {
	reply := Point{1, 2}
	for _, void := range [][]byte{wrapped(t, ourTriple), wrapped(t, ourTriple, nil)} {
		if err := unmarshalTriple(void, &reply); err != nil {
			t.Error(err)
		}
	}
	wantError(t, unmarshalTriple(wrapped(t, ourTriple, map[string]any{"x": 5, "y": "text"}), &reply), "response", `in y`)
	wantError(t, unmarshalTriple(wrapped(t, ourTriple, 1, 2), &reply), "2 values")
	if reply != (Point{1, 2}) {
		t.Errorf("the reply became %v", reply)
	}
	wantError(t, unmarshalTriple(wrapped(t, ourTriple, 1, 300), []any{new(int), new(int8)}), "argument 2", "300")
	wantError(t, unmarshalTriple(wrapped(t, ourTriple, 1), []any{}), "takes 0 arguments")
	wantError(t, unmarshalTriple(wrapped(t, codecOf(tri.WithMsgPack()), 1), []any{new(int)}), "msgpack")
	wantError(t, unmarshalTriple([]byte{0x20, 1}, &reply), "wrapper")
	_, err := marshalTriple([]any{1, make(chan int)})
	wantError(t, err, "value 2", "chan int")
}

func TestAnExceptionAsTheResultIsAnError(t *testing.T) {
	data := wrapped(t, ourTriple, &java.Throwable{Class: "t.Failure", Message: "no"})
	for _, reply := range []any{nil, new(any), new(Point)} {
		if got := shop.Thrown(unmarshalTriple(data, reply)); got != "t.Failure: no" {
			t.Errorf("for a %T: got %s", reply, got)
		}
	}
	var returned *java.Throwable
	if err := unmarshalTriple(data, &returned); err != nil || returned.Message != "no" {
		t.Errorf("got %v, %v", returned, err)
	}
}

func TestTripleNamesTypesAsJavaDoes(t *testing.T) {
	for want, arg := range map[string]any{
		"java.lang.Boolean": new(bool), "java.util.List": java.List[int64]{}, "[Ljava.util.Date;": []time.Time{},
		"java.time.LocalDate": java.LocalDate{}, "char": stock.Rune('a'), "[[I": java.Array[[]int32]{}, "": uint32(1),
	} {
		if got := javaTypeOf(arg).name; got != want {
			t.Errorf("%T is %q, want %q", arg, got, want)
		}
	}
}

func FuzzTriple(f *testing.F) {
	f.Add(wrapped(f, ourTriple, shop.NewOrder(1), "text"))
	f.Add(wrapped(f, ourTriple, []int32{1}))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second any
		if unmarshalTriple(data, []any{&first, &second}) == nil && unmarshalTriple(data, &first) == nil {
			t.Error("one message was both two arguments and one result")
		}
	})
}
