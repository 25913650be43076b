package tautdubbo

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/internal/measure"
)

// A sampleCall has one argument.
type sampleCall struct {
	size, method     string
	argument, result any
}

func sampleCalls() []sampleCall {
	order := shop.NewOrder(1)
	for i := range int32(2000) {
		order.Items = append(order.Items, &shop.Item{Name: fmt.Sprint("green tea, blend ", i), Count: i})
	}
	return []sampleCall{{"small", "find", int64(1) << 40, order.Items[0]}, {"large", "pay", order, order}}
}

// steps are the four steps of one call, in one library. They check no errors, which show in what they return.
type steps struct {
	encodeRequest, encodeResponse func() []byte
	decodeRequest, decodeResponse func([]byte) any
}

func (c sampleCall) newReply() any { return reflect.New(reflect.TypeOf(c.result).Elem()).Interface() }

func (c sampleCall) overDubbo(s impl.Serializer) steps {
	call, result := request(c.method, c.argument), response(c.result, nil, "2.0.2")
	// dubbo-go makes these before it calls any serializer.
	p, blank := new(impl.DubboPackage), any(make([]any, 7))
	return steps{
		encodeRequest:  func() []byte { body, _ := s.Marshal(call); return body },
		encodeResponse: func() []byte { body, _ := s.Marshal(result); return body },
		decodeRequest: func(body []byte) any {
			*p = impl.DubboPackage{Header: requestHeader, Body: blank}
			_ = s.Unmarshal(body, p)
			return p.Body.(map[string]any)[impl.ArgsKey].([]any)[0]
		},
		decodeResponse: func(body []byte) any {
			reply := c.newReply()
			*p = impl.DubboPackage{Header: responseHeader, Body: &impl.ResponsePayload{RspObj: reply}}
			_ = s.Unmarshal(body, p)
			return reply
		},
	}
}

func (c sampleCall) overTriple(codec tripleCodec) steps {
	var call, result any = []any{c.argument}, []any{c.result}
	parameters := []any{nil}
	message := any(parameters)
	return steps{
		encodeRequest:  func() []byte { data, _ := codec.marshal(call); return data },
		encodeResponse: func() []byte { data, _ := codec.marshal(result); return data },
		decodeRequest: func(data []byte) any {
			argument := reflect.New(reflect.TypeOf(c.argument))
			parameters[0] = argument.Interface()
			_ = codec.unmarshal(data, message)
			return argument.Elem().Interface()
		},
		decodeResponse: func(data []byte) any {
			reply := c.newReply()
			_ = codec.unmarshal(data, reply)
			return reply
		},
	}
}

// BenchmarkSerializer reports the CPU time of each step of a call, and the lead over dubbo-go's
// own serializer. The two take turns, and both decode the bytes that dubbo-go writes.
func BenchmarkSerializer(b *testing.B) {
	for _, c := range sampleCalls() {
		compareSteps(b, "protocol=dubbo/size="+c.size, c, c.overDubbo(ours), c.overDubbo(theirs))
		compareSteps(b, "protocol=triple/size="+c.size, c, c.overTriple(ourTriple), c.overTriple(theirTriple))
	}
}

func compareSteps(b *testing.B, name string, c sampleCall, taut, stock steps) {
	call, result := stock.encodeRequest(), stock.encodeResponse()
	for _, pair := range [][2]any{
		{stock.decodeRequest(taut.encodeRequest()), c.argument}, {taut.decodeRequest(call), c.argument},
		{stock.decodeResponse(taut.encodeResponse()), c.result}, {taut.decodeResponse(result), c.result},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			b.Fatalf("%s: got %+v, want %+v", name, pair[0], pair[1])
		}
	}
	compare := func(step string, run func(*steps)) {
		b.Run(name+"/step="+step, func(b *testing.B) {
			task := func(s *steps) measure.Task { return func() func() { return func() { run(s) } } }
			costs := measure.Config{Rounds: 7, Slice: 25 * time.Millisecond, Procs: 1}.Compare([]measure.Task{task(&taut), task(&stock)})
			b.ReportMetric(costs[0].Nanos, "ns/op")
			b.ReportMetric(costs[1].Nanos, "stock-ns/op")
			b.ReportMetric(costs[1].Nanos/costs[0].Nanos, "lead")
			b.ReportMetric(costs[0].Allocs, "allocs/op")
		})
	}
	compare("encode-request", func(s *steps) { s.encodeRequest() })
	compare("decode-request", func(s *steps) { s.decodeRequest(call) })
	compare("encode-response", func(s *steps) { s.encodeResponse() })
	compare("decode-response", func(s *steps) { s.decodeResponse(result) })
}
