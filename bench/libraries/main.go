// Libraries measures what taut build gains in a program that uses public
// libraries. It prints the tables that docs/performance.md sums up under "Whole programs":
//
//	go run .
//	GOTOOLCHAIN=go1.27.3 go run .
//
// It builds ./worker with go build and with taut build, checks that the two give
// the same results, and times them in turn.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/taut/taut/bench/libraries/pipe"
	"github.com/taut/taut/internal/measure"
)

type settings struct {
	measure.Config
	rows    *regexp.Regexp
	profile string
	taut    string
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("libraries: ")

	s := settings{Config: measure.Config{Procs: 1}, rows: new(regexp.Regexp)}
	flag.IntVar(&s.Rounds, "rounds", 5, "slices for each figure")
	flag.DurationVar(&s.Slice, "slice", measure.Slice, "length of a slice")
	flag.TextVar(s.rows, "run", regexp.MustCompile(""), "only the rows that match `regexp`, such as decode/slack")
	flag.StringVar(&s.profile, "cpuprofile", "", "time nothing, but profile taut's build for a second in each row, to this `file`")
	flag.StringVar(&s.taut, "taut", "", "use this `command`, and not the one in this checkout")
	flag.Parse()
	if s.Rounds < 1 || s.Slice <= 0 {
		log.Fatal("-rounds and -slice must be positive")
	}
	if err := run(os.Stdout, s); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer, s settings) (err error) {
	dir, err := os.MkdirTemp("", "taut-libraries")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	b, err := startBuilds(dir, s.taut)
	defer func() { err = errors.Join(err, b.stop()) }()
	if err != nil {
		return err
	}

	list, err := b.plain.ask(pipe.Request{Op: pipe.List})
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(list.Rows, func(name string) bool { return !s.rows.MatchString(name) })
	if len(rows) == 0 {
		return fmt.Errorf("no row matches %s", s.rows)
	}
	if s.profile != "" {
		_, err := b.taut.ask(pipe.Request{Op: pipe.Profile, Rows: rows, File: s.profile})
		return err
	}

	r := report{w: w}
	r.printf("%s, %s/%s, %d rounds of %v\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, s.Rounds, s.Slice)
	for _, table := range []string{pipe.Decode, pipe.Encode, pipe.Inside} {
		for _, name := range rows {
			if !strings.HasPrefix(name, table+"/") {
				continue
			}
			result, err := b.compare(name, s.Config)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			r.row(table, result)
		}
		r.endTable()
	}
	return r.err
}
