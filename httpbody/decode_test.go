package httpbody_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/httpbody/hessianbody"
	"github.com/taut/taut/httpbody/protobody"
	"github.com/taut/taut/json"
	"github.com/taut/taut/proto"
)

const (
	jsonType    = "application/json"
	protoType   = "application/x-protobuf"
	hessianType = "application/x-hessian"
)

var everything = httpbody.Config{Formats: []httpbody.Format{protobody.Format, hessianbody.Format}}

// request takes pairs of a header's name and value, and leaves out those with no value.
func request(body []byte, headers ...string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		if headers[i+1] != "" {
			r.Header.Add(headers[i], headers[i+1])
		}
	}
	return r
}

func decompressing(c httpbody.Config) httpbody.Config {
	c.Decompress = true
	return c
}

func compress(content []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(content)
	_ = w.Close()
	return out.Bytes()
}

func TestDecodeChoosesByContentType(t *testing.T) {
	for _, contentType := range []string{"", jsonType, ` Application/JSON ; v="a;charset=x" ; Charset="UTF-8"`, "application/problem+json"} {
		var v string
		if err := httpbody.Decode(request([]byte(`"a"`), "Content-Type", contentType), &v); err != nil || v != "a" {
			t.Errorf("%q: got %q, %v", contentType, v, err)
		}
	}
	for _, contentType := range []string{protoType, "application/protobuf; proto=google.protobuf.StringValue"} {
		var v wrapperspb.StringValue
		if err := everything.Decode(request([]byte("\n\x01a"), "Content-Type", contentType), &v); err != nil || v.Value != "a" {
			t.Errorf("%q: got %q, %v", contentType, v.Value, err)
		}
	}
	var v string
	if err := everything.Decode(request([]byte("\x01a"), "Content-Type", hessianType), &v); err != nil || v != "a" {
		t.Errorf("Hessian: got %q, %v", v, err)
	}
}

func TestACharsetThatChangesNothingIsIgnored(t *testing.T) {
	for _, charset := range []string{"ISO-8859-1", "GBK", `"windows-1252"`} {
		var message wrapperspb.StringValue
		var text, ascii string
		must(t, everything.Decode(request([]byte("\n\x02é"), "Content-Type", protoType+"; charset="+charset), &message))
		must(t, everything.Decode(request([]byte("\x01é"), "Content-Type", hessianType+"; charset="+charset), &text))
		must(t, everything.Decode(request([]byte(`"\u00e9"`), "Content-Type", jsonType+"; charset="+charset, "Content-Type", jsonType), &ascii))
		if message.Value != "é" || text != "é" || ascii != "é" {
			t.Errorf("%s: got %q, %q and %q", charset, message.Value, text, ascii)
		}
	}
}

func isA[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func is(target error) func(error) bool { return func(err error) bool { return errors.Is(err, target) } }

func says(text string) func(error) bool {
	return func(err error) bool { return err != nil && strings.Contains(err.Error(), text) }
}

func TestDecodeErrors(t *testing.T) {
	limited := decompressing(everything)
	limited.Limit = 10_000
	typed := func(body, contentType string) *http.Request {
		return request([]byte(body), "Content-Type", contentType)
	}
	gzipped := func(body []byte) *http.Request { return request(body, "Content-Encoding", "gzip") }
	streamed := func(r *http.Request, body io.Reader, length int64) *http.Request {
		r.Body, r.ContentLength = io.NopCloser(body), length
		return r
	}
	packed := compress([]byte("1234"))
	damaged := bytes.Clone(packed)
	damaged[len(damaged)-5]++
	tooLarge := func(err error) bool {
		cause, ok := errors.AsType[*http.MaxBytesError](err)
		return ok && cause.Limit == limited.Limit && says("10000 bytes")(err)
	}

	for name, c := range map[string]struct {
		r      *http.Request
		v      any
		status int
		cause  func(error) bool
	}{
		"empty":                  {request(nil), new(int), 400, isA[*json.SyntaxError]},
		"no body":                {&http.Request{}, new(int), 400, isA[*json.SyntaxError]},
		"two values":             {typed("1 2", ""), new(int), 400, isA[*json.SyntaxError]},
		"wrong type":             {typed("[]", ""), new(int), 400, isA[*json.UnmarshalTypeError]},
		"bad Protobuf":           {typed("\n\x05", protoType), new(wrapperspb.StringValue), 400, is(proto.Error)},
		"bad Hessian":            {typed("\x05a", hessianType), new(string), 400, isA[*hessian.Error]},
		"cut off":                {streamed(request(nil), iotest.ErrReader(io.ErrUnexpectedEOF), 9), new(int), 400, is(io.ErrUnexpectedEOF)},
		"not gzip":               {gzipped([]byte("\x1f\x8b345678901")), new(int), 400, is(gzip.ErrHeader)},
		"empty gzip":             {gzipped(nil), new(int), 400, isA[*json.SyntaxError]},
		"large, decompressed":    {gzipped(make([]byte, 10_001)), new(int), 413, tooLarge},
		"Latin-1":                {typed("\"\xe9\"", jsonType+";charset=ISO-8859-1"), new(string), 415, says("ISO-8859-1")},
		"UTF-7":                  {typed(`"+AOk-"`, jsonType+";charset=UTF-7"), new(string), 415, says("UTF-7")},
		"two types":              {request([]byte("1"), "Content-Type", jsonType, "Content-Type", "text/plain"), new(int), 415, says("text/plain")},
		"cut-off gzip":           {gzipped(packed[:len(packed)-1]), new(int), 400, is(io.ErrUnexpectedEOF)},
		"damaged gzip":           {gzipped(damaged), new(int), 400, is(gzip.ErrChecksum)},
		"said to be large":       {streamed(request(nil), iotest.ErrReader(io.ErrClosedPipe), 10_001), new(int), 413, tooLarge},
		"large":                  {streamed(request(nil), bytes.NewReader(noise()), -1), new(int), 413, tooLarge},
		"larger than said":       {streamed(request(nil), bytes.NewReader(noise()), 5_000), new(int), 413, tooLarge},
		"gzip bomb":              {gzipped(compress(make([]byte, 1<<20))), new(int), 413, tooLarge},
		"gzip of nothing":        {streamed(gzipped(nil), bytes.NewReader(bytes.Repeat(compress(nil), 1000)), -1), new(int), 413, tooLarge},
		"form":                   {typed("1", "application/x-www-form-urlencoded"), new(int), 415, says("use application/json, application/x-hessian")},
		"not a message":          {typed("", protoType), new(int), 415, says(protoType)},
		"charset":                {typed("1", jsonType+";charset=utf-16"), new(int), 415, says("utf-16")},
		"brotli":                 {request(nil, "Content-Encoding", "br"), new(int), 415, says(`"br"`)},
		"not a pointer":          {typed("1", ""), 0, 500, isA[*json.InvalidUnmarshalError]},
		"Hessian, not a pointer": {typed("\x91", hessianType), 0, 500, isA[*hessian.Error]},
		"Hessian, nil":           {typed("\x91", hessianType), (*int)(nil), 500, isA[*hessian.Error]},
		"byte order mark":        {typed("\ufeff1", ""), new(int), 400, says("byte order mark")},
		"UTF-16":                 {typed("\xff\xfe1\x00", ""), new(int), 400, says("UTF-16")},
	} {
		err := limited.Decode(c.r, c.v)
		wantStatus(t, name, err, c.status)
		if !c.cause(err) {
			t.Errorf("%s: the cause is lost in %v", name, err)
		}
	}
	wantStatus(t, "Hessian by default", httpbody.Decode(typed("N", hessianType), new(any)), 415)
	wantStatus(t, "the default limit", httpbody.Decode(streamed(request(nil), nil, 32<<20+1), new(any)), 413)
}

func TestTheLimitCountsDecompressedBytes(t *testing.T) {
	content, err := hessian.Marshal(noise()[:5000]) // which gzip makes longer
	must(t, err)
	config := decompressing(everything)
	config.Limit = int64(len(content))
	var got []byte
	must(t, config.Decode(request(compress(content), "Content-Type", hessianType, "Content-Encoding", "GZIP"), &got))
	if !bytes.Equal(got, noise()[:5000]) {
		t.Error("got other bytes")
	}
}

type closeNoter struct {
	io.Reader
	closed bool
}

func (c *closeNoter) Close() error {
	c.closed = true
	return nil
}

func TestDecodeResponseClosesTheBody(t *testing.T) {
	for contentType, want := range map[string]int{jsonType: 7, "text/html": 0} {
		body, v := &closeNoter{Reader: strings.NewReader("7")}, 0
		err := httpbody.DecodeResponse(&http.Response{Header: http.Header{"Content-Type": {contentType}}, Body: body}, &v)
		if v != want || (err == nil) != (want != 0) || !body.closed {
			t.Errorf("%s: got %d and %v; closed: %t", contentType, v, err, body.closed)
		}
	}
}
