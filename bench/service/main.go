// Service measures the CPU time that a server spends on each request, when its
// handler decodes a message and sends it back. It prints the tables that
// docs/performance.md sums up:
//
//	go run .
//
// Each contender is a server in a process of its own, on one core, beside a live heap.
// This process checks its replies, and then loads the contenders in turn over loopback.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/measure"
)

type settings struct {
	measure.Config
	rows     *regexp.Regexp
	profiles string
	arenas   bool
}

var sizes = []int{1_000, 50_000}

func main() {
	log.SetFlags(0)
	log.SetPrefix("service: ")
	serveIfAsked()

	s := settings{Config: measure.Config{Procs: 1}, rows: new(regexp.Regexp)}
	flag.IntVar(&s.Rounds, "rounds", 9, "slices for each figure")
	flag.DurationVar(&s.Slice, "slice", 300*time.Millisecond, "length of a slice")
	flag.TextVar(s.rows, "run", regexp.MustCompile(""), "only the rows that match `regexp`, such as gin/1KB")
	flag.StringVar(&s.profiles, "cpuprofiles", "", "write a profile of each server to this `folder`")
	flag.BoolVar(&s.arenas, "arenas", false, "only the servers with arenas, and the same with none")
	flag.Parse()
	if s.Rounds < 1 || s.Slice <= 0 {
		log.Fatal("-rounds and -slice must be positive")
	}
	if err := run(os.Stdout, s); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer, s settings) error {
	lastHeader := ""
	var gains strings.Builder
	for _, st := range stacks() {
		if s.arenas {
			st = st.arenaPairs()
		}
		for _, size := range sizes {
			name := st.name + "/" + strconv.Itoa(size/1000) + "KB"
			if !s.rows.MatchString(name) || len(st.contenders) == 0 {
				continue
			}
			request, err := st.request(size)
			if err != nil {
				return err
			}
			results, err := compare(st, name, request, s)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			names, cells := make([]string, len(results)), make([]string, len(results))
			for i, c := range st.contenders {
				names[i] = c.name
				cells[i] = fmt.Sprintf("%s, %.2fx", measure.FormatTime(results[i].Nanos), results[0].Nanos/results[i].Nanos)
				if twin := st.twinOf(c); twin >= 0 {
					without, with := results[twin].Nanos, results[i].Nanos
					fmt.Fprintf(&gains, "| %s, %s | %s | %s | %.2fx |\n",
						name, st.contenders[twin].name, measure.FormatTime(without), measure.FormatTime(with), without/with)
				}
			}
			header := "\n| server | bytes | " + strings.Join(names, " | ") + " |"
			row := fmt.Sprintf("| %s | %d | %s |", name, len(request), strings.Join(cells, " | "))
			if header != lastHeader {
				row = header + "\n| --- |" + strings.Repeat(" ---: |", 1+len(results)) + "\n" + row
				lastHeader = header
			}
			if _, err := fmt.Fprintln(w, row); err != nil {
				return err
			}
		}
	}
	if lastHeader == "" {
		return fmt.Errorf("no row matches %q", s.rows)
	}
	if gains.Len() == 0 {
		return nil
	}
	_, err := fmt.Fprintf(w, "\n| server | no arena | arena | lead |\n| --- | ---: | ---: | ---: |\n%s", &gains)
	return err
}

// compare measures all contenders of a stack on one request.
func compare(st stack, row string, request []byte, s settings) (results []measure.Result, err error) {
	remotes := make([]measure.Remote, 0, len(st.contenders))
	stops := make([]func() error, 0, 2*len(st.contenders))
	defer func() {
		for _, stop := range slices.Backward(stops) {
			err = errors.Join(err, stop())
		}
	}()
	for _, c := range st.contenders {
		server, startErr := startServer(st, c, s.profilePath(row, c))
		if startErr != nil {
			return nil, startErr
		}
		stops = append(stops, server.stop)
		clients, hangUp, dialErr := st.dial(server.address, request)
		if dialErr != nil {
			return nil, dialErr
		}
		stops = append(stops, func() error { hangUp(); return nil })
		if err := check(clients[0], request); err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		remote := func(slice time.Duration) float64 {
			nanos, loadErr := server.costOf(func() (int, error) { return load(clients, slice) })
			err = errors.Join(err, loadErr)
			return nanos
		}
		remote(s.Slice) // warms up
		remotes = append(remotes, remote)
	}
	results = s.Compare(nil, remotes...)
	return results, err
}
