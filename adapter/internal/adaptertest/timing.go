package adaptertest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
)

// Exchange handles one request in this process, and returns the status of the reply.
type Exchange func(body []byte) (status int)

// Through returns the Exchange that posts to a handler.
func Through(handler http.Handler, path, contentType string) Exchange {
	reply := new(bytes.Buffer)
	template := httptest.NewRequest(http.MethodPost, path, nil)
	template.Header.Set("Content-Type", contentType)
	return func(body []byte) int {
		r := *template
		// The struct hides WriteTo, which the body of a real request lacks.
		r.Body, r.ContentLength = io.NopCloser(struct{ io.Reader }{bytes.NewReader(body)}), int64(len(body))
		reply.Reset()
		w := httptest.ResponseRecorder{Body: reply}
		handler.ServeHTTP(&w, &r)
		return w.Code
	}
}

// Time times a framework with its stock codec and with taut, on each of the bodies.
func Time(b *testing.B, stock, taut Exchange, bodies ...[]byte) {
	for _, body := range bodies {
		for i, exchange := range []Exchange{stock, taut} {
			b.Run("bytes="+strconv.Itoa(len(body))+"/lib="+[...]string{"stock", "taut"}[i], func(b *testing.B) {
				for b.Loop() {
					if status := exchange(body); status != http.StatusOK {
						b.Fatalf("the status is %d", status)
					}
				}
			})
		}
	}
}
