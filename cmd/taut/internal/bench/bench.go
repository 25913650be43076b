// Package bench is "taut bench". It runs a package's own benchmarks, built plainly and
// with taut, or links package harness with a type of the user's, and presents what was measured.
package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/workspace"
	"github.com/taut/taut/internal/measure/harness"
)

// ErrWrong is the cause of the error when taut's result is not the reference's.
var ErrWrong = errors.New("nothing was timed")

// Options says what to measure, and how to show it.
type Options struct {
	harness.Job // but for its samples and its paths

	Bench string // the pattern that a package's benchmarks must match

	Target string   // PACKAGE.Type
	Data   []string // the paths of files with samples
	Peers  bool

	Benchstat bool   // print results for benchstat, and not a table
	Columns   int    // the width of the terminal, or 0 if there is none
	SVG       string // if set, where to write a chart
	Flame     bool
}

// tautServes clears the user's mode, in which taut might run the reference too.
const tautServes = "TAUT_MODE="

// inTempDir calls work in a module, with a folder that it then removes.
func inTempDir(ctx context.Context, work func(env workspace.Env, dir string) error) (err error) {
	env, err := workspace.ReadEnv(ctx)
	if err != nil {
		return err
	}
	if !env.HasModule() {
		return errors.New("there is no go.mod in this folder or above it; run this inside your module")
	}
	dir, err := os.MkdirTemp("", "taut-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	return work(env, dir)
}

// Run measures a type of the module in the current folder. With a flame graph
// to serve, it returns when ctx is done.
func Run(ctx context.Context, opts Options, stdout, stderr io.Writer) error {
	t, err := parseTarget(opts.Target)
	if err != nil {
		return err
	}
	if opts.Samples, err = readSamples(opts.Data); err != nil {
		return err
	}
	return inTempDir(ctx, func(env workspace.Env, dir string) error {
		w, err := workspace.New(env, dir, workspace.Flags{})
		if err != nil {
			return err
		}
		return t.measure(ctx, w, opts, stdout, stderr)
	})
}

func (t target) measure(ctx context.Context, w *workspace.Workspace, opts Options, stdout, stderr io.Writer) error {
	_, _ = fmt.Fprintln(stderr, "building")
	program, err := build(ctx, w, t, opts.Peers)
	if err != nil {
		return err
	}

	opts.Report = filepath.Join(w.Dir, "report.json")
	if opts.Flame {
		opts.Profile = filepath.Join(w.Dir, "cpu.pprof")
	}
	report, err := runJob(ctx, program, opts.Job, stderr)
	if err != nil {
		return err
	}
	if err := t.failure(report, opts); err != nil {
		return err
	}
	if err := typeResults(report, t.expr, opts).write(stdout, stderr); err != nil || !opts.Flame {
		return err
	}
	return serveFlameGraph(ctx, w, opts, stderr)
}

func runJob(ctx context.Context, program string, job harness.Job, stderr io.Writer) (report harness.Report, err error) {
	jobPath := program + ".json"
	text, err := json.Marshal(job)
	if err != nil {
		return report, err
	}
	if err := os.WriteFile(jobPath, text, 0o666); err != nil {
		return report, err
	}
	cmd := exec.CommandContext(ctx, program)
	cmd.Env = append(cmd.Environ(), harness.JobVariable+"="+jobPath, tautServes)
	cmd.Stdout, cmd.Stderr = stderr, stderr
	if err := cmd.Run(); err != nil {
		return report, fmt.Errorf("the program that times the type stopped: %w", err)
	}
	if text, err = os.ReadFile(job.Report); err != nil {
		return report, errors.New("the type's package exits while it is initialized")
	}
	err = json.Unmarshal(text, &report)
	return report, err
}

func (t target) failure(r harness.Report, opts Options) error {
	switch {
	case r.BadSample != "":
		return fmt.Errorf("%s does not suit %s: %s", strings.Join(opts.Data, ", "), t.expr, r.BadSample)
	case r.Wrong != "":
		return fmt.Errorf("%w. %s", ErrWrong, r.Wrong)
	case len(opts.Data) > 0 && r.Samples == 0: // Its harness has timed seeded values.
		return errors.New("the taut that this module depends on is older than this command, and cannot take its samples")
	case len(r.Rows) == 0:
		return fmt.Errorf("no format can carry %s.\n%s", t.expr, strings.Join(r.Notes, "\n"))
	}
	return nil
}

// serveFlameGraph runs pprof's web interface on a free port of the loopback address.
func serveFlameGraph(ctx context.Context, w *workspace.Workspace, opts Options, stderr io.Writer) error {
	_, _ = fmt.Fprintln(stderr, "starting pprof; press Ctrl-C to stop")
	cmd := w.Go(ctx, "tool", "pprof", "-http=127.0.0.1:", "-no_browser="+strconv.FormatBool(opts.Columns == 0), opts.Profile)
	cmd.Stdout, cmd.Stderr = stderr, stderr
	if err := cmd.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("go tool pprof: %w", err)
	}
	return nil
}
