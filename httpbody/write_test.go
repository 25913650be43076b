package httpbody_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"mime"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/json"
	"github.com/taut/taut/proto"
)

var negotiations = []struct{ accept, contentType, want string }{
	{"", "", jsonType},
	{" , ", "", jsonType},
	{"*/*", "text/plain", jsonType},
	{"", protoType, protoType},
	{"*/*", "application/protobuf; a=b", "application/protobuf"},
	{jsonType, protoType, jsonType},
	{"APPLICATION/X-Hessian; v=2", "", hessianType},
	{"x-application/hessian", "", "x-application/hessian"},
	{"text/html,application/xml;q=0.9,*/*;q=0.8", "", jsonType},
	{"text/html, *; q=.2", "", jsonType},
	{"application/*", "", jsonType},
	{hessianType + ", " + jsonType, jsonType, hessianType},
	{"*/*, " + protoType, "", protoType},
	{jsonType + ";q=0.5, " + protoType + " ; Q=0.6", "", protoType},
	{jsonType + ";q=0.5, application/*;q=0.9, */*;q=0", "", protoType},
	{"*/*, " + jsonType + ";q=0, " + protoType + ";q=0.0", "", hessianType},
	{`text/plain;note="a\", application/json, b", ` + protoType + ";q=0.1", "", protoType},
	{jsonType + ";q=NaN", "", jsonType},
	{jsonType + ";profile=old;q=0, " + jsonType, "", jsonType},
	{jsonType + ";q=0;profile=old, */*", "", jsonType},
	{jsonType + ";v=1;q=0, " + jsonType + ";v=2", "", jsonType},
	{jsonType + ";v=1;q=0.1, " + protoType + ";q=0.5, */*", "", jsonType},
	{jsonType + ";v=1, " + jsonType + ";q=0.1, " + protoType + ";q=0.5", "", protoType},
	{protoType + ";proto=a.B, */*", "", protoType},
	{jsonType + `;charset="UTF-8";q=0, */*`, "", protoType},
	{jsonType + ";v=1;q=0", "", ""},
	{"text/*", "", ""},
	{"*/*;q=0", jsonType, ""},
	{"application/jsonl", "", ""},
}

func TestWriteNegotiates(t *testing.T) {
	sent := wrapperspb.String(strings.Repeat("é", 5000))
	for _, c := range negotiations {
		w := httptest.NewRecorder()
		err := everything.Write(w, request(nil, "Accept", c.accept, "Content-Type", c.contentType), http.StatusCreated, sent)
		if c.want == "" {
			wantStatus(t, c.accept, err, http.StatusNotAcceptable)
			wantUntouched(t, w)
			continue
		}
		must(t, err)
		want := http.Header{"Content-Type": {c.want}, "Content-Length": {strconv.Itoa(w.Body.Len())}, "Vary": {"Accept"}}
		if w.Code != http.StatusCreated || fmt.Sprint(w.Header()) != fmt.Sprint(want) {
			t.Errorf("Accept %q, Content-Type %q: got %d %v, want %v", c.accept, c.contentType, w.Code, w.Header(), want)
		}
		if got := new(wrapperspb.StringValue); everything.DecodeResponse(w.Result(), got) != nil || !proto.Equal(got, sent) {
			t.Errorf("Accept %q: the reply is not the value", c.accept)
		}
	}
}

func wantUntouched(t *testing.T, w *httptest.ResponseRecorder) {
	t.Helper()
	if w.WriteHeader(http.StatusTeapot); w.Code != http.StatusTeapot || w.Body.Len() > 0 || len(w.Header()) > 0 {
		t.Errorf("the reply has begun: %d %v %.50q", w.Code, w.Header(), w.Body)
	}
}

func TestWriteSendsNoHalfReply(t *testing.T) {
	w := httptest.NewRecorder()
	err := httpbody.Write(w, request(nil), http.StatusOK, []any{strings.Repeat("a", 100_000), math.NaN()})
	wantStatus(t, "NaN", err, http.StatusInternalServerError)
	if !isA[*json.UnsupportedValueError](err) {
		t.Errorf("the cause is lost in %v", err)
	}
	wantUntouched(t, w)
}

func TestWriteCases(t *testing.T) {
	// A format with JSON's media type stands in for it where it handles the value.
	shouting := httpbody.Config{Formats: []httpbody.Format{{
		MediaTypes: []string{jsonType},
		Append:     func(dst []byte, v any) ([]byte, error) { return json.Append(dst, strings.ToUpper(v.(string))) },
		Handles:    func(v any) bool { return v == "loud" },
	}}}
	for name, c := range map[string]struct {
		config httpbody.Config
		accept []string
		preset string
		status int
		v      any
		want   string
	}{
		"default":            {status: 200, v: "<", want: `200 application/json "\u003c"`},
		"only JSON":          {accept: []string{"text/html"}, status: 200, v: 1, want: "200 application/json 1"},
		"only JSON for this": {config: httpbody.Config{Formats: everything.Formats[:1]}, accept: []string{protoType}, status: 200, v: 1, want: "200 application/json 1"},
		"only own JSON":      {config: shouting, accept: []string{"*/*;q=0"}, status: 200, v: "loud", want: `200 application/json "LOUD"`},
		"no content":         {accept: []string{"text/html"}, status: 204, v: 1, want: "204  "},
		"reset content":      {status: 205, v: 1, want: "205  "},
		"two header lines":   {config: everything, accept: []string{"text/html", hessianType}, status: 200, want: "200 application/x-hessian N"},
		"not a message":      {config: everything, accept: []string{protoType + ", */*;q=0.1"}, status: 200, v: 1, want: "200 application/json 1"},
		"handler's type":     {config: everything, accept: []string{hessianType}, preset: "application/problem+json", status: 404, v: 1, want: "404 application/problem+json 1"},
		"a type of no use":   {preset: "text/html", status: 200, v: 1, want: "200 application/json 1"},
		"own JSON":           {config: shouting, status: 200, v: "loud", want: `200 application/json "LOUD"`},
		"own JSON declines":  {config: shouting, status: 200, v: "soft", want: `200 application/json "soft"`},
	} {
		w, r := httptest.NewRecorder(), request(nil)
		r.Header["Accept"] = c.accept
		if c.preset != "" {
			w.Header().Set("Content-Type", c.preset)
		}
		must(t, c.config.Write(w, r, c.status, c.v))
		if got := fmt.Sprintf("%d %s %s", w.Code, w.Header().Get("Content-Type"), w.Body); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestVaryNamesWhatChoseTheFormat(t *testing.T) {
	for name, c := range map[string]struct {
		config               httpbody.Config
		method, preset, want string
	}{
		"one format":     {httpbody.Config{}, http.MethodGet, "", "Origin"},
		"GET":            {everything, http.MethodGet, "", "Origin, Accept, Content-Type"},
		"PUT":            {everything, http.MethodPut, "", "Origin, Accept"},
		"handler's type": {everything, http.MethodGet, jsonType, "Origin"},
	} {
		for status, v := range map[int]any{http.StatusOK: wrapperspb.Bool(true), http.StatusNotModified: nil} {
			w := httptest.NewRecorder()
			w.Header().Set("Vary", "Origin")
			w.Header().Set("Content-Type", c.preset)
			must(t, c.config.Write(w, httptest.NewRequest(c.method, "/", nil), status, v))
			if got := strings.Join(w.Header().Values("Vary"), ", "); got != c.want {
				t.Errorf("%s, status %d: Vary is %q, want %q", name, status, got, c.want)
			}
		}
	}
}

type brokenWriter struct{ sink }

func (brokenWriter) Write([]byte) (int, error) { return 0, http.ErrHandlerTimeout }

func TestWriteReturnsTheErrorOfTheWriter(t *testing.T) {
	err := httpbody.Write(brokenWriter{sink{http.Header{}}}, request(nil), http.StatusOK, 1)
	if !errors.Is(err, http.ErrHandlerTimeout) || isA[*httpbody.Error](err) {
		t.Errorf("got %v", err)
	}
}

// Whatever the headers, a reply can be decoded, and Content-Type means what it does to package mime.
func FuzzHeaders(f *testing.F) {
	for _, c := range negotiations {
		f.Add(c.accept, c.contentType)
	}
	f.Fuzz(func(t *testing.T, accept, contentType string) {
		r, w := request([]byte("1"), "Accept", accept, "Content-Type", contentType), httptest.NewRecorder()
		if err := everything.Write(w, r, http.StatusOK, 1); err != nil {
			wantStatus(t, accept, err, http.StatusNotAcceptable)
		} else if v := 0; everything.DecodeResponse(w.Result(), &v) != nil || v != 1 {
			t.Errorf("the reply is %v %q", w.Header(), w.Body)
		}

		decodeErr := httpbody.Decode(r, new(int))
		mediaType, parameters, err := mime.ParseMediaType(contentType)
		if err == nil && parameters["charset"] == "" {
			if isJSON := mediaType == jsonType || strings.HasSuffix(mediaType, "+json"); isJSON != (decodeErr == nil) {
				t.Errorf("Content-Type %q gives %v", contentType, decodeErr)
			}
		}
	})
}

// compressor is the usual small middleware, which leaves the other headers alone.
type compressor struct {
	http.ResponseWriter
	gzip *gzip.Writer
}

func (c compressor) Write(b []byte) (int, error) { return c.gzip.Write(b) }

func TestWriteLeavesTheFramingToThoseWhoChangeIt(t *testing.T) {
	sent := strings.Repeat("a", 10_000)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/gzip":
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			defer packer.Close() //nolint:errcheck // the client checks the reply
			w = compressor{w, packer}
		case "/trailer":
			w.Header().Set("Trailer", "Took")
			defer w.Header().Set("Took", "1ms")
		case "/prefixed":
			w.Header().Set(http.TrailerPrefix+"Took", "2ms")
		case "/chunked":
			w.Header().Set("Transfer-Encoding", "chunked")
			defer w.Header().Set(http.TrailerPrefix+"Took", "3ms")
		}
		if err := httpbody.Write(w, r, http.StatusOK, sent); err != nil {
			t.Error(err)
		}
		if length := w.Header().Get("Content-Length"); length != "" {
			t.Errorf("%s: Content-Length is %s", r.URL.Path, length)
		}
	}))
	defer server.Close()
	for path, took := range map[string]string{"/gzip": "", "/trailer": "1ms", "/prefixed": "2ms", "/chunked": "3ms"} {
		resp, err := server.Client().Get(server.URL + path) //nolint:bodyclose // DecodeResponse does
		must(t, err)
		var got string
		if err := httpbody.DecodeResponse(resp, &got); err != nil || got != sent || resp.Trailer.Get("Took") != took {
			t.Errorf("%s: got %d bytes, the trailer %v and %v", path, len(got), resp.Trailer, err)
		}
	}
}
