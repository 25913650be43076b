package main

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/internal/measure"
)

// settings is the command line.
type settings struct {
	suite.Options
	suite, run, ops, set string
	cpuProfile           string
	save, svg            string
	list, java           bool
	args                 []string
}

func parseFlags() settings {
	var s settings
	flag.StringVar(&s.suite, "suite", "all", "`format` to time: json, jsonv2 (with Go 1.27), proto, protojson, hessian or all")
	flag.StringVar(&s.run, "run", "", "time only the rows whose operation/case matches `regexp`; JSON rows end in /typed, /any or /text")
	flag.StringVar(&s.ops, "ops", "default", "comma-separated `operations`, or all; default stands for decode, arena and encode of JSON, and all of Protobuf and Hessian, and marshal, append, unmarshal and arena of ProtoJSON")
	flag.StringVar(&s.set, "set", "all", "`set` of cases: all, or only the headline (core) or the extra ones")
	flag.BoolVar(&s.list, "list", false, "name the chosen rows and time nothing; try it with -ops all")
	flag.BoolVar(&s.java, "java", false, "compare Hessian with warmed Java hessian-lite instead; needs Maven and JDK 17 or later")
	flag.IntVar(&s.Rounds, "rounds", 5, "slices for each contender in each row")
	flag.DurationVar(&s.Slice, "slice", measure.Slice, "CPU time of a slice; it is stretched up to threefold to span a collection")
	quick := flag.Bool("quick", false, "default to -rounds 3 -slice 5ms: for tuning, since it understates the cost of garbage")
	flag.IntVar(&s.Procs, "procs", 1, "run each contender on `n` cores at once")
	flag.BoolVar(&s.All, "all", false, "show every contender's time")
	flag.StringVar(&s.Only, "only", "", "time one `contender`, such as taut or taut-plugin")
	flag.StringVar(&s.cpuProfile, "cpuprofile", "", "write a CPU profile to `file`, and default to -rounds 1 -slice 2s; use it with -only and -run")
	flag.StringVar(&s.save, "save", "", "also write the results to `file`, in the format of benchstat")
	flag.StringVar(&s.svg, "svg", "", "draw the headline chart in `file`; given files of -save as arguments, draw their medians and time nothing")
	flag.Parse()
	s.args = flag.Args()

	switch {
	case *quick:
		s.defaultTo(3, 5*time.Millisecond)
	case s.cpuProfile != "":
		// One long slice keeps the work between slices out of the profile.
		s.defaultTo(1, 2*time.Second)
	}
	return s
}

// defaultTo sets the rounds and the slice, unless the command line gave them.
func (s *settings) defaultTo(rounds int, slice time.Duration) {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if !given["rounds"] {
		s.Rounds = rounds
	}
	if !given["slice"] {
		s.Slice = slice
	}
}

func (s *settings) validate() error {
	switch {
	case len(s.args) > 0 && s.svg == "":
		return fmt.Errorf("unexpected argument %q; choose rows with -run", s.args[0])
	case s.Rounds < 1 || s.Slice <= 0 || s.Procs < 1:
		return errors.New("-rounds, -slice and -procs must be positive")
	case s.java && s.Procs > 1:
		return errors.New("-java times one core; drop -procs")
	case s.java && (s.save != "" || s.svg != ""):
		return errors.New("-save and -svg are for the Go peers; drop -java")
	}
	return oneOf("-set", s.set, []string{"headline", "extra", "all"})
}

// choose cuts the suites down to the rows that the flags ask for.
func (s *settings) choose(suites []suite.Suite) ([]suite.Suite, error) {
	pattern, err := regexp.Compile(s.run)
	if err != nil {
		return nil, fmt.Errorf("-run: %w", err)
	}
	ops := strings.Split(s.ops, ",")
	knownOps := []string{"all", "default"}
	knownSuites := []string{"all"}
	var contenders []string
	var chosen []suite.Suite
	for _, whole := range suites {
		knownSuites = append(knownSuites, whole.Name)
		if s.suite != "all" && s.suite != whole.Name {
			continue
		}
		contenders = append(contenders, whole.Contenders...)
		part := whole
		part.Operations = nil
		for _, op := range whole.Operations {
			knownOps = append(knownOps, op.Name)
			op.Rows = slices.DeleteFunc(slices.Clone(op.Rows), func(row suite.Row) bool {
				inSet := s.set == "all" || row.Extra == (s.set == "extra")
				return !inSet || !pattern.MatchString(op.Name+"/"+row.Name)
			})
			named := slices.Contains(ops, "all") || slices.Contains(ops, op.Name) || op.Default && slices.Contains(ops, "default")
			takesPart := s.Only == "" || slices.Contains(whole.Contenders, s.Only) && !slices.Contains(op.Absent, s.Only)
			if len(op.Rows) > 0 && named && takesPart {
				part.Operations = append(part.Operations, op)
			}
		}
		if len(part.Operations) > 0 {
			chosen = append(chosen, part)
		}
	}

	if err := oneOf("-suite", s.suite, knownSuites); err != nil {
		return nil, err
	}
	for _, op := range ops {
		err = errors.Join(err, oneOf("-ops", op, knownOps))
	}
	if s.Only != "" {
		err = errors.Join(err, oneOf("-only", s.Only, contenders))
	}
	if err == nil && len(chosen) == 0 {
		err = fmt.Errorf("no row of -suite %s -ops %s -set %s -only %q matches %q; -list names them", s.suite, s.ops, s.set, s.Only, s.run)
	}
	return chosen, err
}

func oneOf(name, value string, known []string) error {
	if slices.Contains(known, value) {
		return nil
	}
	return fmt.Errorf("%s: %q is not one of %s", name, value, strings.Join(slices.Compact(slices.Sorted(slices.Values(known))), ", "))
}
