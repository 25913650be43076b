package readall

import (
	"io"
	"net/http"
)

type message struct{ Body io.Reader }

func read(w http.ResponseWriter, r *http.Request, resp *http.Response, m message) (data []byte) {
	data, _ = io.ReadAll(r.Body)                                // want `; Read\(r.Body, math.MaxInt64\) of .*taut/httpbody`
	data, _ = io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20)) // want `; Read\(http.MaxBytesReader\(w, r.Body, 1<<20\), math.MaxInt64\)`
	limited := io.LimitReader(resp.Body, 1<<20)
	data, _ = io.ReadAll(limited) // want `taut/httpbody`
	_, _ = io.ReadAll(resp.Body)  // want `io.Discard`

	data, _ = io.ReadAll(io.LimitReader(resp.Body, 512))
	data, _ = io.ReadAll(m.Body)
	return data
}
