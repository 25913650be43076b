package tautdubbo

import (
	"fmt"
	"reflect"
	"testing"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
)

// BenchmarkSerializer times each step of a call beside dubbo-go's own serializer. Both
// decode the bytes that dubbo-go writes.
func BenchmarkSerializer(b *testing.B) {
	order := shop.NewOrder(1)
	for i := range int32(2000) {
		order.Items = append(order.Items, &shop.Item{Name: fmt.Sprint("green tea, blend ", i), Count: i})
	}
	for _, c := range []struct {
		size, method     string
		argument, result any
	}{
		{"small", "find", int64(1) << 40, order.Items[0]},
		{"large", "pay", order, order},
	} {
		call, result := request(c.method, c.argument), response(c.result, nil, "2.0.2")
		callBody, resultBody := marshal(b, theirs, call), marshal(b, theirs, result)
		// These check no errors, which show in what they return: testing.TB.Helper is slow.
		argumentIn := func(s impl.Serializer, body []byte) any {
			p := impl.DubboPackage{Header: requestHeader, Body: make([]any, 7)}
			_ = s.Unmarshal(body, &p)
			return p.Body.(map[string]any)[impl.ArgsKey].([]any)[0]
		}
		resultIn := func(s impl.Serializer, body []byte) any {
			reply := reflect.New(reflect.TypeOf(c.result).Elem()).Interface()
			_ = s.Unmarshal(body, &impl.DubboPackage{Header: responseHeader, Body: &impl.ResponsePayload{RspObj: reply}})
			return reply
		}
		compare := func(step string, got func(impl.Serializer) any, want any, run func(impl.Serializer)) {
			for i, s := range []impl.Serializer{ours, theirs} {
				b.Run(fmt.Sprintf("size=%s/step=%s/lib=%s", c.size, step, []string{"taut", "stock"}[i]), func(b *testing.B) {
					if got := got(s); !reflect.DeepEqual(got, want) {
						b.Fatalf("got %+v, want %+v", got, want)
					}
					b.ReportAllocs()
					for b.Loop() {
						run(s)
					}
				})
			}
		}
		compare("encode-request", func(s impl.Serializer) any { return argumentIn(theirs, marshal(b, s, call)) }, c.argument,
			func(s impl.Serializer) { _, _ = s.Marshal(call) })
		compare("decode-request", func(s impl.Serializer) any { return argumentIn(s, callBody) }, c.argument,
			func(s impl.Serializer) { argumentIn(s, callBody) })
		compare("encode-response", func(s impl.Serializer) any { return resultIn(theirs, marshal(b, s, result)) }, c.result,
			func(s impl.Serializer) { _, _ = s.Marshal(result) })
		compare("decode-response", func(s impl.Serializer) any { return resultIn(s, resultBody) }, c.result,
			func(s impl.Serializer) { resultIn(s, resultBody) })
	}
}
