package readall

import (
	"io"
	"io/ioutil"
	"net/http"
	"net/http/httptest"
)

type reply struct{ *http.Response }

type exchange struct{ Request *http.Request }

func forms(r reply, c *exchange, recorded *httptest.ResponseRecorder) (data []byte) {
	data, _ = io.ReadAll(r.Body)             // want `taut/httpbody`
	data, _ = ioutil.ReadAll(c.Request.Body) // want `taut/httpbody`
	data, _ = io.ReadAll(recorded.Body)
	return data
}

func small(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	r.Body = http.MaxBytesReader(w, r.Body, 1024)
	return io.ReadAll(r.Body)
}

func large(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
	return io.ReadAll(r.Body) // want `taut/httpbody`
}
