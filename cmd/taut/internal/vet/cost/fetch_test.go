package cost

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestReadFromAHandler(t *testing.T) {
	data, asked := encode(t, "cpu", map[string]int64{"main.main": 1}), make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- r.URL.RequestURI()
		switch r.URL.Path {
		case "/missing":
			http.NotFound(w, r)
		case "/busy":
			http.Error(w, "cpu profiling already in use\nmore", http.StatusInternalServerError)
		case "/page":
			_, _ = w.Write([]byte("<html>"))
		default:
			_, _ = w.Write(data)
		}
	}))
	defer server.Close()
	host := strings.TrimPrefix(server.URL, "http://")

	for _, c := range []struct{ source, request, says string }{
		{server.URL, "/debug/pprof/profile", "profiling for 30s"},
		{host + "?seconds=5", "/debug/pprof/profile?seconds=5", "profiling for 5s"},
		{host + "/admin/debug/pprof/", "/admin/debug/pprof/profile", "profiling for 30s"},
		{server.URL + "/debug/pprof/heap?debug=1", "/debug/pprof/heap", ""},
		{"http://me:secret@" + host + "/missing", "/missing", "me:xxxxx@" + host + "/missing answers 404; does the program serve net/http/pprof"},
		{server.URL + "/busy", "/busy", `answers 500: "cpu profiling already in use"`},
		{server.URL + "/page", "/page", "/page is not a pprof profile"},
		{server.URL + "?seconds=5s", "", "seconds must be a whole number"},
	} {
		var said strings.Builder
		if _, err := Read(t.Context(), c.source, &said); err != nil {
			said.WriteString(err.Error())
		}
		request := ""
		if len(asked) > 0 {
			request = <-asked
		}
		if request != c.request || !strings.Contains(said.String(), c.says) || c.says == "" && said.Len() > 0 {
			t.Errorf("%s: asked for %q and said %q, want %q and %q", c.source, request, &said, c.request, c.says)
		}
	}
}
