package tautdubbo

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/hessian2"
	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"
	"github.com/apache/dubbo-go-hessian2/java_exception"

	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/hessian"
)

var (
	ours   impl.Serializer = serializer{}
	theirs impl.Serializer = impl.HessianSerializer{}

	requestHeader  = impl.DubboHeader{Type: impl.PackageRequest_TwoWay}
	responseHeader = impl.DubboHeader{Type: impl.PackageResponse, ResponseStatus: impl.Response_OK}
)

func request(method string, args ...any) impl.DubboPackage {
	return impl.DubboPackage{
		Header:  requestHeader,
		Service: impl.Service{Path: shop.Interface, Interface: shop.Interface, Method: method, Timeout: 3 * time.Second},
		Body:    impl.NewRequestPayload(args, map[string]any{"trace": "abc", "count": int32(7), "null": nil}),
	}
}

func response(value any, err error, version string) impl.DubboPackage {
	return impl.DubboPackage{Header: responseHeader, Body: impl.NewResponsePayload(value, err, map[string]any{"dubbo": version})}
}

func marshal(t testing.TB, s impl.Serializer, p impl.DubboPackage) []byte {
	t.Helper()
	body, err := s.Marshal(p)
	if err != nil {
		t.Fatalf("%T: %v", s, err)
	}
	return body
}

func unmarshalRequest(t testing.TB, s impl.Serializer, body []byte) (impl.Service, map[string]any) {
	t.Helper()
	p := impl.DubboPackage{Header: requestHeader, Body: make([]any, 7)}
	if err := s.Unmarshal(body, &p); err != nil {
		t.Fatalf("%T: %v", s, err)
	}
	return p.Service, p.Body.(map[string]any)
}

func unmarshalResponse(t testing.TB, s impl.Serializer, body []byte, reply any) *impl.ResponsePayload {
	t.Helper()
	p := impl.DubboPackage{Header: responseHeader, Body: &impl.ResponsePayload{RspObj: reply}}
	if err := s.Unmarshal(body, &p); err != nil {
		t.Fatalf("%T: %v", s, err)
	}
	return p.Body.(*impl.ResponsePayload)
}

// stream returns the values as one body.
func stream(t *testing.T, values ...any) []byte {
	t.Helper()
	var body bytes.Buffer
	e := hessian.NewEncoder(&body)
	for _, v := range values {
		if err := e.Encode(v); err != nil {
			t.Fatal(err)
		}
	}
	return body.Bytes()
}

func TestRequestsMatchStock(t *testing.T) {
	grouped := request("elsewhere", "x")
	grouped.Service.Group, grouped.Service.Version = "g", "1.2"
	grouped.Body.(*impl.RequestPayload).Attachments["hops"] = []string{"a", "b"}
	for _, p := range []impl.DubboPackage{
		request("pay", shop.NewOrder(5)),
		request("pay", nil),
		request("find", int64(1)<<40),
		request("count", shop.NewOrder(5).Items),
		request("same", map[any]any{"k": []any{&shop.Item{Name: "tea"}}}),
		request("undeclared", true, int32(1), 2.5, "text", []byte{1}, []string{"a"}, time.UnixMilli(1700000000123)),
		grouped,
	} {
		wantService, want := unmarshalRequest(t, theirs, marshal(t, theirs, p))
		for _, pair := range [][2]impl.Serializer{{ours, theirs}, {theirs, ours}, {ours, ours}} {
			service, got := unmarshalRequest(t, pair[1], marshal(t, pair[0], p))
			if service != wantService || !reflect.DeepEqual(got, want) {
				t.Errorf("%s from %T to %T:\n got %+v %#v\nwant %+v %#v", p.Service.Method, pair[0], pair[1], service, got, wantService, want)
			}
		}
	}
}

func TestResultsMatchStock(t *testing.T) {
	for _, value := range []any{"text", int32(-1), 2.5, []string{"a"}, map[any]any{"k": int64(1)}, shop.NewOrder(5), shop.NewOrder(5).Items} {
		for _, pair := range [][2]impl.Serializer{{ours, theirs}, {theirs, ours}} {
			reply := reflect.New(reflect.TypeOf(value))
			got := unmarshalResponse(t, pair[1], marshal(t, pair[0], response(value, nil, "2.0.2")), reply.Interface())
			if got.Exception != nil || got.Attachments["dubbo"] != "2.0.2" || !reflect.DeepEqual(reply.Elem().Interface(), value) {
				t.Errorf("from %T to %T: got %+v and %+v, want %+v", pair[0], pair[1], reply.Elem(), got, value)
			}
		}
	}
}

func TestResponseBytesMatchStock(t *testing.T) {
	packages := []impl.DubboPackage{
		{Header: responseHeader, Body: &impl.ResponsePayload{RspObj: "no attachments"}},
	}
	for _, version := range []string{"", "x", "1.9.9", "2.0.1", "2.0.2", "2.0.9", "2.0.10", "2.5.3", "2.6.2", "2.6.3", "3.3.6", "2.8.4.1", "2.7.0-SNAPSHOT"} {
		packages = append(packages, response("text", nil, version), response(nil, nil, version))
	}
	for _, p := range packages {
		if got, want := marshal(t, ours, p), marshal(t, theirs, p); !bytes.Equal(got, want) {
			t.Errorf("%+v: got %x, want %x", p.Body, got, want)
		}
	}
}

func TestNullLeavesTheReply(t *testing.T) {
	reply := "before"
	got := unmarshalResponse(t, ours, marshal(t, theirs, response(nil, nil, "2.0.2")), &reply)
	if reply != "before" || got.Exception != nil || len(got.Attachments) != 1 {
		t.Errorf("got %q and %+v", reply, got)
	}
}

// onlooker calls a function in the middle of decoding.
type onlooker struct{}

var look func()

func (*onlooker) UnmarshalHessian(decode func(any) error) error {
	look()
	return decode(new(any))
}

// The forking cluster gives one reply to all providers, and returns it with the first result.
func TestTheReplyIsNeverHalfWritten(t *testing.T) {
	type result struct {
		Halfway onlooker
		Name    string
	}
	reply := result{Name: "first"}
	var seen []string
	look = func() { seen = append(seen, reply.Name) }
	for _, name := range []any{int32(1), "second"} { // the former does not fit
		value := hessian.Object{Class: "t.Result", Fields: map[string]any{"halfway": true, "name": name}}
		unmarshalResponse(t, ours, stream(t, formValue, value), &reply)
		seen = append(seen, reply.Name)
	}
	if want := []string{"first", "first", "first", "second"}; !slices.Equal(seen, want) {
		t.Errorf("the reply held %q, want %q", seen, want)
	}
}

func TestUnfitReplies(t *testing.T) {
	for _, reply := range []any{"no pointer", (*string)(nil)} {
		wantError(t, unmarshalResponse(t, ours, stream(t, formValue, "text"), reply).Exception, "must be a pointer")
	}
}

func TestResultWithoutReply(t *testing.T) {
	got := unmarshalResponse(t, ours, marshal(t, ours, response(shop.NewOrder(1), nil, "2.0.2")), nil)
	if got.Exception != nil || len(got.Attachments) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestHeartbeatsAndFailures(t *testing.T) {
	beat := impl.DubboPackage{Header: impl.DubboHeader{Type: impl.PackageHeartbeat, ID: 7, SerialID: 2, ResponseStatus: impl.Response_OK}}
	frame, err := impl.NewDubboCodec(nil).Encode(beat)
	if got, want := fmt.Sprintf("%x", frame), "dabb22140000000000000007000000014e"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if err := ours.Unmarshal([]byte("N"), &beat); err != nil || beat.Body != nil {
		t.Errorf("got %v, %v", beat.Body, err)
	}

	failure := response(nil, errors.New("busy"), "2.0.2")
	failure.Header.ResponseStatus = impl.Response_SERVER_ERROR
	if got := marshal(t, ours, failure); string(got) != "\x04busy" {
		t.Errorf("got %q", got)
	}
}

func TestExceptionsBothWays(t *testing.T) {
	generic := &hessian2.GenericException{ExceptionClass: "t.Oops", ExceptionMessage: "oops"}
	for _, test := range []struct {
		err                 error
		fromOurs, fromStock string
	}{
		{errors.New("oops"), "java.lang.RuntimeException", "java.lang.Throwable"},
		{java_exception.NewIOException("oops"), "java.io.IOException", "java.io.IOException"},
	} {
		p := response(nil, test.err, "2.0.2")
		got := unmarshalResponse(t, theirs, marshal(t, ours, p), nil).Exception
		if want := (&hessian2.GenericException{ExceptionClass: test.fromOurs, ExceptionMessage: "oops"}); !reflect.DeepEqual(got, want) {
			t.Errorf("stock read %#v, want %#v", got, want)
		}
		got = unmarshalResponse(t, ours, marshal(t, theirs, p), nil).Exception
		if want := test.fromStock + ": oops"; shop.Thrown(got) != want {
			t.Errorf("we read %s, want %s", shop.Thrown(got), want)
		}
	}

	for _, pair := range [][2]impl.Serializer{{ours, theirs}, {theirs, ours}, {ours, ours}} {
		for _, err := range []error{generic, *generic} {
			got := unmarshalResponse(t, pair[1], marshal(t, pair[0], response(nil, err, "2.0.2")), nil).Exception
			if !reflect.DeepEqual(got, generic) {
				t.Errorf("from %T to %T: got %#v", pair[0], pair[1], got)
			}
		}
	}
}

// An exception is an error even when it is not a Throwable.
func TestOddExceptions(t *testing.T) {
	for thrown, want := range map[any]string{"java exception: oops": "oops", int32(5): "int32", nil: "null"} {
		wantError(t, unmarshalResponse(t, ours, stream(t, formException, thrown), nil).Exception, want)
	}
}

func TestRequestsWithoutAttachments(t *testing.T) {
	for _, attachments := range []any{nil, "", map[string]any{}} {
		body := stream(t, "2.0.2", shop.Interface, "", "find", "J", int32(1), attachments)
		service, got := unmarshalRequest(t, ours, body)
		if service.Interface != shop.Interface || !reflect.DeepEqual(got[impl.ArgsKey], []any{int64(1)}) {
			t.Errorf("%#v: got %+v and %+v", attachments, service, got)
		}
	}
}

func TestOddAttachmentsMatchStock(t *testing.T) {
	shared := map[any]any{"k": nil}
	for _, attachments := range []map[any]any{{int32(1): "dropped", "null": nil, "k": "v"}, {"list": []any{"a"}}, {true: 1, "again": shared}, shared} {
		body := stream(t, "2.0.2", shop.Interface, "", "same", "Ljava/util/Map;", shared, attachments)
		_, got := unmarshalRequest(t, ours, body)
		if _, want := unmarshalRequest(t, theirs, body); !reflect.DeepEqual(got[impl.AttachmentsKey], want[impl.AttachmentsKey]) {
			t.Errorf("got %#v, want %#v", got[impl.AttachmentsKey], want[impl.AttachmentsKey])
		}
	}
}

func TestMalformedBodies(t *testing.T) {
	whole := marshal(t, ours, request("pay", shop.NewOrder(1)))
	requests := [][]byte{
		stream(t, "2.0.2", int32(1)),
		stream(t, "2.0.2", shop.Interface, "", "find", "Lshop/Item", nil, nil),
		stream(t, "2.0.2", shop.Interface, "", "find", "JJJJ", nil),
		stream(t, "2.0.2", shop.Interface, "", "find", "J", 1, "attachments"),
	}
	for n := range whole {
		requests = append(requests, whole[:n])
	}
	for _, body := range requests {
		_, got := unmarshalRequest(t, ours, body)
		path, _ := got[impl.AttachmentsKey].(map[string]any)[impl.PATH_KEY].(string)
		wantError(t, errors.New(path), refusalMark)
	}

	whole = marshal(t, ours, response(shop.NewOrder(1), nil, "2.0.2"))
	responses := [][]byte{stream(t, int32(6)), stream(t, int32(-1)), stream(t, "text"), stream(t, formNull+withAttachments, true)}
	for n := range len(whole) - 1 {
		responses = append(responses, whole[:n])
	}
	for _, body := range responses {
		wantError(t, unmarshalResponse(t, ours, body, new(shop.Order)).Exception, "cannot decode the response")
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(marshal(f, ours, request("pay", shop.NewOrder(1))))
	f.Add(marshal(f, ours, request("same", shop.NewOrder(1))))
	f.Add(marshal(f, ours, response(shop.NewOrder(1), nil, "2.0.2")))
	f.Add(marshal(f, ours, response(nil, errors.New("oops"), "2.0.2")))
	f.Fuzz(func(t *testing.T, body []byte) {
		unmarshalRequest(t, ours, body)
		unmarshalResponse(t, ours, body, new(shop.Order))
		unmarshalResponse(t, ours, body, new(any))
	})
}

// The second request of each pair finds the head that the first has left.
func TestRepeatedHeads(t *testing.T) {
	for _, method := range []string{"find", "finD", "查找", strings.Repeat("long", 200)} {
		for id := range int64(2) {
			service, body := unmarshalRequest(t, ours, marshal(t, theirs, request(method, id)))
			if service.Method != method || body[impl.ArgsKey].([]any)[0] != id || body[impl.ArgsTypesKey] != "J" {
				t.Errorf("%.10s(%d): got %.10s with %v", method, id, service.Method, body)
			}
		}
	}
}
