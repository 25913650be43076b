// Package harness is the part of "taut bench" that is linked with the user's
// type. It checks each library's round trip, and then times them.
package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/taut/taut/internal/measure"
)

// Main does the job that [JobVariable] names, and exits. newValue returns a
// pointer to a new zero value of the user's type.
func Main(newValue func() any, peers Peers) {
	// An init function may call Main, and would keep the timed calls on one thread.
	done := make(chan error)
	go func() { done <- serve(os.Getenv(JobVariable), newValue, peers) }()
	if err := <-done; err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(jobPath string, newValue func() any, peers Peers) error {
	text, err := os.ReadFile(jobPath)
	if err != nil {
		return err
	}
	var job Job
	if err := json.Unmarshal(text, &job); err != nil {
		return err
	}
	report, err := job.run(newValue, peers, os.Stderr)
	if err != nil {
		return err
	}
	if text, err = json.Marshal(report); err != nil {
		return err
	}
	return os.WriteFile(job.Report, text, 0o666)
}

func (j Job) run(newValue func() any, peers Peers, progress io.Writer) (Report, error) {
	contests, report := j.check(newValue, peers)
	var profiled []profiledRow
	for _, c := range contests {
		for _, procs := range slices.Compact([]int{1, j.Procs}) {
			for _, op := range operations {
				row := Row{Format: c.format, Operation: op.name, Procs: procs}
				_, _ = fmt.Fprintf(progress, "timing %s\n", row.Title())
				var tasks []measure.Task
				for _, e := range c.entrants {
					task, size := op.start(e)
					tasks, row.Entries = append(tasks, task), append(row.Entries, Entry{Library: e.Name, Size: size / len(e.data)})
				}
				for i, rounds := range (measure.Config{Rounds: j.Rounds, Slice: j.Slice, Procs: procs}).Sample(tasks) {
					row.Entries[i].Rounds = perValue(rounds, len(c.entrants[i].data))
				}
				report.Rows = append(report.Rows, row)
				if procs == 1 {
					profiled = append(profiled, profiledRow{row, tasks, len(c.entrants[0].data)})
				}
			}
		}
	}
	if j.Profile == "" || len(profiled) == 0 {
		return report, nil
	}
	_, _ = fmt.Fprintln(progress, "profiling")
	return report, writeProfile(j.Profile, profiled, profileSlices*j.Slice)
}

// perValue turns the cost of a task, which goes through n values, into that of one call.
func perValue(rounds []measure.Result, n int) []measure.Result {
	for i, r := range rounds {
		rounds[i] = measure.Result{Calls: r.Calls * n, Nanos: r.Nanos / float64(n), Allocs: r.Allocs / float64(n), Bytes: r.Bytes / float64(n)}
	}
	return rounds
}

// check returns the formats that can be timed, and a report that has no rows yet.
func (j Job) check(newValue func() any, peers Peers) ([]contest, Report) {
	report := Report{Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH}
	in, err := j.newInput(newValue)
	if err != nil {
		report.BadSample = err.Error()
		return nil, report
	}
	var contests []contest
	for _, f := range formats {
		if named := slices.Contains(j.Formats, f.name); !named && (len(j.Formats) > 0 || f.messages && !in.isMessage) {
			continue
		}
		c, err := in.contest(f, peers[f.name])
		switch {
		case errors.Is(err, errWrong):
			report.Wrong = fmt.Sprintf("%s: %v", f.name, err)
			return nil, report
		case err != nil:
			in.notef("Left out %s: %s.", f.name, strings.TrimPrefix(err.Error(), f.name+": "))
			if f == &jsonFormat && j.Samples == nil && !in.isMessage {
				in.notef("If the seeded values are at fault, give a sample with --data.")
			}
		default:
			contests = append(contests, c)
		}
	}
	if report.Notes = in.notes; j.Samples != nil {
		report.Samples = len(in.values)
	}
	return contests, report
}

// Title names the row for a reader.
func (r Row) Title() string {
	if r.Procs > 1 {
		return fmt.Sprintf("%s %s, %d cores", r.Format, r.Operation, r.Procs)
	}
	return strings.TrimSpace(r.Format + " " + r.Operation)
}

// The task of an operation goes through all the values, so that each turn has the same work. Its size is their sum.
var operations = []struct {
	name  string
	start func(entrant) (task measure.Task, size int)
}{
	{"encode", entrant.encoding},
	{"decode", entrant.decoding},
}

// encoding gives each goroutine values of its own, as each request has:
// protobuf-go writes to the message that it encodes.
func (e entrant) encoding() (measure.Task, int) {
	return func() func() {
		values, marshal := make([]any, len(e.in.values)), e.Marshal
		for i, v := range e.in.values {
			values[i] = v.filled()
		}
		return func() {
			for _, value := range values {
				if _, err := marshal(value); err != nil {
					panic(err)
				}
			}
		}
	}, e.written
}

func (e entrant) decoding() (task measure.Task, size int) {
	all, newValue, unmarshal := e.data, e.in.newValue, e.Unmarshal
	for _, data := range all {
		size += len(data)
	}
	return func() func() {
		return func() {
			for _, data := range all {
				if err := unmarshal(data, newValue()); err != nil {
					panic(err)
				}
			}
		}
	}, size
}
