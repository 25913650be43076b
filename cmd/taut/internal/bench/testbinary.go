package bench

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/taut/taut/internal/measure"
)

// A testBinary is a package's tests, built in one way.
type testBinary struct {
	path, dir string
	procs     int
}

// A reading is what a test binary says of one benchmark.
type reading struct {
	name string // without "Benchmark", and without the number of cores
	measure.Result
}

// resultLine finds a result, even after a benchmark's own output that did not end its line.
var resultLine = regexp.MustCompile(`Benchmark\S* *\t *\d+\t.*\n`)

// run runs the benchmarks that match pattern, for a -benchtime each. If one fails, it also returns the others.
func (b testBinary) run(ctx context.Context, pattern, benchtime string) ([]reading, error) {
	// With -v a name is printed with its result, and not before whatever the benchmark prints.
	cmd := exec.CommandContext(ctx, b.path, "-test.run=^$", "-test.v", "-test.benchmem",
		"-test.bench="+pattern, "-test.benchtime="+benchtime, "-test.cpu="+strconv.Itoa(b.procs))
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), tautServes)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, strings.TrimSpace(excerpt(stdout.String())+"\n"+excerpt(stderr.String())))
	}
	return b.readings(stdout.Bytes()), err
}

func (b testBinary) readings(output []byte) (found []reading) {
	lines := benchfmt.NewReader(bytes.NewReader(bytes.Join(resultLine.FindAll(output, -1), nil)), "")
	for lines.Scan() {
		result, ok := lines.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		r := reading{name: result.Name.String(), Result: measure.Result{Calls: result.Iters}}
		if b.procs > 1 {
			r.name = strings.TrimSuffix(r.name, "-"+strconv.Itoa(b.procs))
		}
		seconds, _ := result.Value("sec/op")
		r.Nanos = seconds * 1e9
		r.Allocs, _ = result.Value("allocs/op")
		r.Bytes, _ = result.Value("B/op")
		found = append(found, r)
	}
	return found
}

// exactly returns the pattern for -bench that matches only the benchmark of that name.
func exactly(name string) string {
	return "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

var failureLine = regexp.MustCompile(`(?m)^\s*(--- FAIL|panic: |fatal error: )`)

// excerpt returns the part of a failed run's output that is likely to say why.
func excerpt(output string) string {
	const linesBefore, linesAfter = 10, 20
	at := len(output)
	if match := failureLine.FindStringIndex(output); match != nil {
		at = match[0]
	}
	before, after := strings.SplitAfter(output[:at], "\n"), strings.SplitAfter(output[at:], "\n")
	return strings.TrimSpace(strings.Join(before[max(0, len(before)-linesBefore):], "") + strings.Join(after[:min(len(after), linesAfter)], ""))
}
