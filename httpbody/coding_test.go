package httpbody_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/taut/taut/httpbody"
)

func TestASmallRequestStaysCheapByDefault(t *testing.T) {
	skipIfInstrumented(t)
	r := request(compress([]byte("["+strings.Repeat("{},", 1<<20)+"{}]")), "Content-Encoding", "gzip")
	r.Body = http.MaxBytesReader(nil, r.Body, 64<<10)
	before := heap().TotalAlloc
	wantStatus(t, "gzip", httpbody.Decode(r, new(any)), http.StatusUnsupportedMediaType)
	if spent := heap().TotalAlloc - before; spent > 256<<10 {
		t.Errorf("the refusal cost %d bytes", spent)
	}
}

func TestContentCodings(t *testing.T) {
	const text, binary = `"a"`, "\x01a"
	packed := string(compress([]byte(text)))
	for _, c := range []struct {
		coding, contentType, body string
		byDefault, optedIn        bool
	}{
		{"gzip", jsonType, packed, false, true},
		{"identity, X-GZIP,", jsonType, packed, false, true},
		{"gzip, gzip", jsonType, string(compress([]byte(packed))), false, false},
		{"zstd", hessianType, "\x28\xb5\x2f\xfd\x04\x58\x11\x00\x00\x01a", false, false},
		{"br", jsonType, "\x0b\x01\x80" + text + "\x03", false, false},
		{"identity", hessianType, binary, true, true},
		// A middleware has decompressed these.
		{"gzip", jsonType, text, true, true},
		{"gzip", hessianType, binary, true, true},
		{"zstd", hessianType, binary, true, true},
		{"deflate, br", jsonType, text, true, true},
		{"br", hessianType, binary, false, false}, // which nothing shows
	} {
		for _, config := range []httpbody.Config{everything, decompressing(everything)} {
			var got string
			err := config.Decode(request([]byte(c.body), "Content-Type", c.contentType, "Content-Encoding", c.coding), &got)
			if decodes := c.byDefault || config.Decompress && c.optedIn; !decodes {
				wantStatus(t, c.coding, err, http.StatusUnsupportedMediaType)
			} else if err != nil || got != "a" {
				t.Errorf("%q as %s, Decompress %t: got %q, %v", c.body, c.coding, config.Decompress, got, err)
			}
		}
	}
}

func TestResponsesAreDecompressed(t *testing.T) {
	resp := &http.Response{Header: http.Header{"Content-Encoding": {"gzip"}}, Body: io.NopCloser(bytes.NewReader(compress([]byte("7"))))}
	var got int
	if err := httpbody.DecodeResponse(resp, &got); err != nil || got != 7 {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestARefusalSaysWhatToSend(t *testing.T) {
	for _, c := range []struct {
		config                 httpbody.Config
		field, value           string
		accept, acceptEncoding string
	}{
		{everything, "Content-Encoding", "gzip", "", "identity"},
		{decompressing(everything), "Content-Encoding", "br", "", "gzip"},
		{everything, "Content-Type", "text/xml", jsonType + ", " + hessianType, ""},
		{everything, "Content-Type", jsonType + ";charset=utf-16", "", ""},
	} {
		failure, ok := errors.AsType[*httpbody.Error](c.config.Decode(request(compress(nil), c.field, c.value), new(int)))
		if !ok {
			t.Fatalf("%s: no *Error", c.value)
		}
		w := httptest.NewRecorder()
		failure.Reply(w)
		if h := w.Header(); w.Code != http.StatusUnsupportedMediaType || h.Get("Accept") != c.accept ||
			h.Get("Accept-Encoding") != c.acceptEncoding || w.Body.String() != failure.Error()+"\n" {
			t.Errorf("%s: got %d %v %q", c.value, w.Code, h, w.Body)
		}
	}
}
