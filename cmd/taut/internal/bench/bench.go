// Package bench is "taut bench". It links package harness with a type of the
// user's, runs that program, and presents what it measured.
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

	"github.com/google/renameio/v2/maybe"

	"github.com/taut/taut/cmd/taut/internal/textfile"
	"github.com/taut/taut/cmd/taut/internal/workspace"
	"github.com/taut/taut/internal/measure/harness"
)

// ErrWrong is the cause of the error when taut's result is not the reference's.
var ErrWrong = errors.New("nothing was timed")

// Options says what to measure, and how to show it.
type Options struct {
	harness.Job // but for its sample and its paths

	Target string // PACKAGE.Type
	Data   string // the path of a sample, if there is one
	Peers  bool

	Benchstat bool   // print results for benchstat, and not a table
	Columns   int    // the width of the terminal, or 0 if there is none
	SVG       string // if set, where to write a chart
	Flame     bool
}

// Run measures a type of the module in the current folder. With a flame graph
// to serve, it returns when ctx is done.
func Run(ctx context.Context, opts Options, stdout, stderr io.Writer) (err error) {
	t, err := parseTarget(opts.Target)
	if err != nil {
		return err
	}
	if opts.Data != "" {
		if opts.Sample, err = readSample(opts.Data); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "taut-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	env, err := workspace.ReadEnv(ctx)
	if err != nil {
		return err
	}
	if !env.HasModule() {
		return errors.New("there is no go.mod in this folder or above it; run this inside the module that has the type")
	}
	w, err := workspace.New(env, dir, workspace.Flags{})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(stderr, "building")
	program, err := build(ctx, w, t, opts.Peers)
	if err != nil {
		return err
	}

	opts.Report = filepath.Join(w.Dir, "report.json")
	if opts.Flame {
		opts.Profile = filepath.Join(w.Dir, "cpu.pprof")
	}
	r := results{typeName: t.expr, opts: opts}
	if r.Report, err = runJob(ctx, program, opts.Job, stderr); err != nil {
		return err
	}
	if err := r.failure(); err != nil {
		return err
	}
	if err := r.write(stdout, stderr); err != nil || !opts.Flame {
		return err
	}
	return serveFlameGraph(ctx, w, opts, stderr)
}

// readSample refuses bad syntax at once, since a build takes a while.
func readSample(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data)
	if err == nil {
		err = json.Unmarshal(text, new(json.RawMessage))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = textfile.At(text, max(0, int(syntax.Offset)-1), err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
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
	// In another mode, taut would run the reference too.
	cmd.Env = append(cmd.Environ(), harness.JobVariable+"="+jobPath, "TAUT_MODE=")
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

// results is a report, with what was asked for.
type results struct {
	harness.Report
	typeName string
	opts     Options
}

func (r results) failure() error {
	switch {
	case r.BadSample != "":
		return fmt.Errorf("%s does not suit %s: %s", r.opts.Data, r.typeName, r.BadSample)
	case r.Wrong != "":
		return fmt.Errorf("%w. %s", ErrWrong, r.Wrong)
	case len(r.Rows) == 0:
		return fmt.Errorf("no format can carry %s.\n%s", r.typeName, strings.Join(r.Notes, "\n"))
	}
	return nil
}

func (r results) write(stdout, stderr io.Writer) (err error) {
	if r.opts.Benchstat {
		for _, note := range r.Notes {
			_, _ = fmt.Fprintln(stderr, note)
		}
		err = r.writeBenchstat(stdout)
	} else {
		_, err = io.WriteString(stdout, r.table())
	}
	if err != nil || r.opts.SVG == "" {
		return err
	}
	return maybe.WriteFile(r.opts.SVG, r.chart().SVG(), 0o666)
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
