package httpbody_test

import (
	"bytes"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/internal/testkit/memtest"
)

func skipIfInstrumented(t *testing.T) {
	if memtest.Instrumented() {
		t.Skip("this build adds allocations")
	}
}

func heap() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// sink is a ResponseWriter that keeps nothing.
type sink struct{ header http.Header }

func (s sink) Header() http.Header       { return s.header }
func (sink) WriteHeader(int)             {}
func (sink) Write(b []byte) (int, error) { return len(b), nil }

func TestAllocationsWhenWarm(t *testing.T) {
	skipIfInstrumented(t)
	source := new(bytes.Reader)
	if n := testing.AllocsPerRun(20, func() {
		for _, size := range []int{0, 500_000, 100, 4096, 50_000, 5_000} {
			source.Reset(noise()[:size])
			body, _ := httpbody.Read(source, httpbody.DefaultLimit)
			body.Release()
		}
	}); n != 0 {
		t.Errorf("Read allocates %v times", n)
	}

	text, config := []byte(strings.Repeat(" ", 50_000)+"7"), decompressing(everything)
	for encoding, body := range map[string][]byte{"identity": text, "gzip": compress(text)} {
		r := request(nil, "Content-Type", "application/json; charset=utf-8", "Content-Encoding", encoding)
		r.Body, r.ContentLength = io.NopCloser(source), int64(len(body))
		var v int
		if n := testing.AllocsPerRun(20, func() {
			source.Reset(body)
			_ = config.Decode(r, &v)
		}); n != 0 || v != 7 {
			t.Errorf("Decode, %s: allocates %v times, and gives %d", encoding, n, v)
		}
	}

	w, r, v := sink{http.Header{}}, request(nil, "Accept", "text/html, */*;q=0.8"), new(string(text))
	if n := testing.AllocsPerRun(20, func() {
		clear(w.header)
		_ = httpbody.Write(w, r, http.StatusOK, v)
	}); n > 2 {
		t.Errorf("Write allocates %v times, want 2 for its headers", n)
	}
}

func TestContentLengthAllocatesNothing(t *testing.T) {
	skipIfInstrumented(t)
	for _, arrives := range []int{10, 5_000} {
		r := request(bytes.Repeat([]byte("1"), arrives))
		r.ContentLength = httpbody.DefaultLimit
		memtest.LiveHeap() // empties the pools
		before := heap().TotalAlloc
		_ = httpbody.Decode(r, new(any))
		if spent := heap().TotalAlloc - before; spent > 256<<10 {
			t.Errorf("%d bytes of a promised 32 MiB cost %d", arrives, spent)
		}
	}
}

func TestSmallBodiesLeaveLargeBuffers(t *testing.T) {
	for _, large := range [][]byte{noise(), noise()[:60_000]} {
		before := memtest.LiveHeap()
		var held [40]httpbody.Body
		for i := range held {
			body, err := httpbody.Read(bytes.NewReader(large), httpbody.DefaultLimit)
			must(t, err)
			body.Release()
			held[i], err = httpbody.Read(bytes.NewReader(large[:100+i%2*5_000]), httpbody.DefaultLimit)
			must(t, err)
		}
		if kept := memtest.LiveHeap() - before; kept > 1<<20 {
			t.Errorf("after bodies of %d bytes, 100 KB of small ones keep %d", len(large), kept)
		}
		runtime.KeepAlive(&held)
	}
}

func TestAHugeBodyIsForgottenUnderSmallTraffic(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // a move to another core would empty the pools by luck
	echo := func(size int, declared bool) {
		r := request([]byte(`"` + strings.Repeat("a", size) + `"`))
		if !declared {
			r.ContentLength = -1
		}
		var v string
		must(t, httpbody.Decode(r, &v))
		must(t, httpbody.Write(sink{http.Header{}}, r, http.StatusOK, &v))
	}
	for _, small := range []int{100, 6_000, 70_000} {
		before := memtest.LiveHeap()
		echo(2<<20, false)
		// The traffic between collections keeps alive whatever it takes from a pool.
		for range 5 {
			for i := range 20 {
				echo(small, i%2 == 0)
			}
			runtime.GC()
		}
		if kept := int64(heap().HeapAlloc) - before; kept > 2<<20 {
			t.Errorf("under bodies of %d bytes, %d stay in use", small, kept)
		}
	}
}
