// Worker checks and times the cases, as its standard input asks. The benchmark
// builds it twice: with go build, and with taut build.
package main

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/taut/taut/bench/libraries/cases"
	"github.com/taut/taut/bench/libraries/pipe"
	"github.com/taut/taut/internal/measure"
)

type worker struct {
	in      *gob.Decoder
	out     *gob.Encoder
	rows    []cases.Row
	entries []cases.Entry // of the loaded row
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("worker: ")
	runtime.GOMAXPROCS(1)
	w := worker{in: gob.NewDecoder(os.Stdin), out: gob.NewEncoder(os.Stdout), rows: cases.Rows()}
	for {
		var reply pipe.Reply
		switch request := w.receive(); request.Op {
		case pipe.List:
			for _, row := range w.rows {
				reply.Rows = append(reply.Rows, row.Name)
			}
		case pipe.Check:
			w.load(request.Row)
			for _, e := range w.entries {
				reply.Outcomes = append(reply.Outcomes, e.Check())
			}
		case pipe.Time:
			reply.Times = w.time(request.Config, request.Contenders)
		case pipe.Profile:
			w.profile(request.Rows, request.File)
		default:
			log.Fatalf("unexpected request %+v", request)
		}
		must(w.out.Encode(reply))
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// receive ends the process once the benchmark has closed the pipe.
func (w *worker) receive() (request pipe.Request) {
	err := w.in.Decode(&request)
	if errors.Is(err, io.EOF) {
		os.Exit(0)
	}
	must(err)
	return request
}

func (w *worker) load(name string) {
	var err error
	w.entries, err = w.rows[slices.IndexFunc(w.rows, func(r cases.Row) bool { return r.Name == name })].Load()
	must(err)
}

func (w *worker) time(config measure.Config, contenders []string) []measure.Result {
	tasks := make([]measure.Task, 0, len(contenders))
	for _, name := range contenders {
		e := w.entries[slices.IndexFunc(w.entries, func(e cases.Entry) bool { return e.Contender == name })]
		tasks = append(tasks, func() func() { return e.Work })
	}
	// Each build is the other's remote, so they take turns and are timed by the same code.
	otherBuild := func(time.Duration) float64 {
		must(w.out.Encode(pipe.Reply{}))
		w.receive()
		return 0
	}
	return config.Compare(tasks, otherBuild)[:len(tasks)]
}

// profile runs plain loops, since the forced collections of a measurement would fill a profile.
func (w *worker) profile(rows []string, path string) {
	work := make([]func(), len(rows))
	for i, name := range rows {
		w.load(name)
		work[i] = w.entries[0].Work
		work[i]()
	}
	measure.FillHeap()
	f, err := os.Create(path)
	must(err)
	must(pprof.StartCPUProfile(f))
	for i, name := range rows {
		pprof.Do(context.Background(), pprof.Labels("row", name), func(context.Context) {
			for n, end := 1, measure.CPUTime()+time.Second; measure.CPUTime() < end; n += n/4 + 1 {
				for range n {
					work[i]()
				}
			}
		})
	}
	pprof.StopCPUProfile()
	must(f.Close())
}
