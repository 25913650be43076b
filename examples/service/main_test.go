package main

import (
	"bytes"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/taut/taut/examples/service/shoppb"
	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/memtest"
)

var requests = flag.Int("requests", 10_000, "how many requests TestMemoryStaysFlat sends")

func TestQuote(t *testing.T) {
	const order = `{"items":[{"name":"tea","quantity":2,"cents":350},null]}`
	reply := httptest.NewRecorder()
	routes().ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/quote", strings.NewReader(order)))
	if want := order[:len(order)-1] + `,"total":700}`; reply.Body.String() != want {
		t.Errorf("got %s, want %s", reply.Body, want)
	}
}

func TestQuoteRefusesWhatItCannotAnswer(t *testing.T) {
	dear := &shoppb.Item{Quantity: math.MaxInt32, Cents: math.MaxInt32}
	wordy := &shoppb.Item{Name: strings.Repeat("a", 10_000)}
	for name, c := range map[string]struct {
		items  []*shoppb.Item
		status int
	}{
		"a total that overflows":  {slices.Repeat([]*shoppb.Item{dear}, 3), http.StatusBadRequest},
		"one item in many places": {slices.Repeat([]*shoppb.Item{wordy}, 1000), http.StatusBadRequest},
	} {
		body, err := hessian.Marshal(&shoppb.Order{Items: c.items})
		if err != nil {
			t.Fatal(err)
		}
		r, reply := httptest.NewRequest(http.MethodPost, "/quote", bytes.NewReader(body)), httptest.NewRecorder()
		r.Header = http.Header{"Content-Type": {"application/x-hessian"}, "Accept": {"application/json"}}
		if routes().ServeHTTP(reply, r); reply.Code != c.status {
			t.Errorf("%s: %d bytes get status %d and %d bytes", name, len(body), reply.Code, reply.Body.Len())
		}
	}
}

// usage is the memory of the process, clients included, in KiB.
type usage struct {
	held      uint64 // from the operating system
	withPools uint64
	live      uint64
}

func measureUsage() (u usage) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	u.held = (stats.Sys - stats.HeapReleased) >> 10
	// A pool keeps its content through one collection, but not through two.
	for _, heap := range []*uint64{&u.withPools, &u.live} {
		runtime.GC()
		runtime.ReadMemStats(&stats)
		*heap = stats.HeapAlloc >> 10
	}
	return u
}

// Every reply is checked, and memory is measured after each tenth of the requests.
func TestMemoryStaysFlat(t *testing.T) {
	memtest.SkipIfChecked(t)
	const stages, clients = 10, 8
	const leakLimit, poolLimit = 256, 48 << 10
	each := *requests / stages / clients
	if testing.Short() {
		each /= 12
	}
	server := httptest.NewServer(routes())
	defer server.Close()
	all := newTraffic(t)

	var first usage
	for stage := range stages {
		var group sync.WaitGroup
		errs := make([]error, clients)
		for i := range errs {
			rng := rand.New(rand.NewPCG(uint64(stage), uint64(i)))
			group.Go(func() { errs[i] = all.send(server.Listener.Addr().String(), rng, each) })
		}
		group.Wait()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}

		now := measureUsage()
		t.Logf("%7d requests: %5d KiB live, %5d KiB with pools, %5d KiB held", (stage+1)*clients*each, now.live, now.withPools, now.held)
		if stage == 0 {
			first = now
		}
		if now.live > first.live+leakLimit || now.withPools > now.live+poolLimit {
			t.Fatalf("memory has grown from %+v to %+v", first, now)
		}
	}
	runtime.KeepAlive(all)
}
