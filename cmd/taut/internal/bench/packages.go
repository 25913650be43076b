package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/internal/gobuild"
	"github.com/taut/taut/cmd/taut/internal/workspace"
	"github.com/taut/taut/internal/measure/harness"
)

// The names of the two builds, as entries of a row.
const (
	withTaut = "taut build"
	plainly  = "go build"
)

// ErrFails is the cause of the error when a benchmark passes in the plain build, but not in taut's.
var ErrFails = errors.New("it fails only with taut build")

// RunPackages times the packages' own benchmarks, built plainly and as taut build does, in turns.
func RunPackages(ctx context.Context, patterns []string, opts Options, stdout, stderr io.Writer) error {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	return inTempDir(ctx, func(env workspace.Env, dir string) error {
		pkgs, err := withBenchmarks(ctx, patterns)
		if err != nil {
			return err
		}
		c := comparison{opts: opts, env: env, dir: dir, progress: stderr, namesPackages: len(pkgs) > 1}
		c.Go, c.OS, c.Arch = env.Toolchain(), env.GOOS, env.GOARCH
		for _, pkg := range pkgs {
			if err := c.add(ctx, pkg); err != nil {
				return err
			}
		}
		if len(c.Rows) > 0 {
			err = packageResults(c.Report, pkgs, opts).write(stdout, stderr)
		} else if c.wrong == nil {
			err = errors.New(strings.Join(append([]string{"there is no benchmark to time"}, c.Notes...), "\n"))
		}
		return cmp.Or(err, c.wrong)
	})
}

// withBenchmarks returns those of the packages that declare one, so that no others are built.
func withBenchmarks(ctx context.Context, patterns []string) (found []*packages.Package, err error) {
	all, err := packages.Load(&packages.Config{Context: ctx, Mode: packages.NeedName | packages.NeedFiles | packages.NeedForTest, Tests: true}, patterns...)
	if err != nil {
		return nil, err
	}
	declared := map[string]bool{}
	for _, pkg := range all {
		if len(pkg.Errors) > 0 {
			return nil, errors.New(strings.TrimPrefix(pkg.Errors[0].Error(), "-: "))
		}
		for _, name := range pkg.GoFiles {
			if strings.HasSuffix(name, "_test.go") {
				text, err := os.ReadFile(name)
				if err != nil {
					return nil, err
				}
				declared[pkg.ForTest] = declared[pkg.ForTest] || bytes.Contains(text, []byte("func Benchmark"))
			}
		}
	}
	if found = slices.DeleteFunc(all, func(pkg *packages.Package) bool { return !declared[pkg.ID] }); len(found) == 0 {
		return nil, fmt.Errorf("there is no benchmark in %s; write one, or name a type, as in ./model.Order", strings.Join(patterns, " "))
	}
	return found, nil
}

// A comparison is the results of the two builds, as they come in.
type comparison struct {
	harness.Report
	opts          Options
	env           workspace.Env
	dir           string // is temporary
	progress      io.Writer
	namesPackages bool  // in the rows, since there are several
	wrong         error // of the benchmarks that fail only with taut
}

// add times the benchmarks of one package.
func (c *comparison) add(ctx context.Context, pkg *packages.Package) error {
	_, _ = fmt.Fprintln(c.progress, "building", pkg.PkgPath)
	plain := testBinary{filepath.Join(c.dir, "plain.exe"), pkg.Dir, c.opts.Procs}
	// Where GOFLAGS has taut toolexec, the go command alone would not build plainly.
	args := []string{"test", "-c", "-vet=off", "-o", plain.path}
	if strings.Contains(c.env.GOFLAGS, " toolexec") {
		args = append(args, "-toolexec=")
	}
	build := c.env.Go(ctx, append(args, pkg.PkgPath)...)
	if build.Stderr = c.progress; build.Run() != nil {
		c.notef("Left out %s: its tests do not build.", pkg.PkgPath)
		return ctx.Err()
	}
	benchmarks, err := plain.run(ctx, c.opts.Bench, "1x")
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		c.failsPlainly("a part of "+pkg.PkgPath, err)
	case len(benchmarks) == 0:
		c.notef("Left out %s: it runs no benchmark that matches %q.", pkg.PkgPath, c.opts.Bench)
	}
	if len(benchmarks) == 0 {
		return nil
	}

	hooked := testBinary{filepath.Join(c.dir, "taut.exe"), pkg.Dir, c.opts.Procs}
	if err := gobuild.Run(ctx, "test", []string{"-c", "-vet=off", "-o", hooked.path, pkg.PkgPath}); err != nil {
		return fmt.Errorf("taut test -c %s: %w", pkg.PkgPath, err)
	}
	for _, b := range benchmarks {
		row := harness.Row{Operation: b.name, Entries: []harness.Entry{{Library: withTaut}, {Library: plainly}}}
		if c.namesPackages {
			row.Format = pkg.PkgPath
		}
		if err := c.time(ctx, row, []testBinary{hooked, plain}); err != nil {
			return err
		}
	}
	return nil
}

// time fills and adds the row of one benchmark, given a binary for each entry. They take turns at going first.
func (c *comparison) time(ctx context.Context, row harness.Row, binaries []testBinary) error {
	_, _ = fmt.Fprintln(c.progress, "timing", row.Title())
	for round := range c.opts.Rounds {
		for turn := range binaries {
			i := (round + turn + 1) % len(binaries) // The plain build starts, so that taut is not blamed for what fails in both.
			entry := &row.Entries[i]
			found, err := binaries[i].run(ctx, exactly(row.Operation), c.opts.Slice.String())
			at := slices.IndexFunc(found, func(r reading) bool { return r.name == row.Operation && r.Nanos > 0 })
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil && entry.Library == withTaut:
				c.wrong = errors.Join(c.wrong, fmt.Errorf("%s: %w: %w", row.Title(), ErrFails, err))
				return nil
			case err != nil:
				c.failsPlainly(row.Title(), err)
				return nil
			case at < 0:
				c.notef("Left out %s: run by itself, it gives no time.", row.Title())
				return nil
			}
			entry.Rounds = append(entry.Rounds, found[at].Result)
		}
	}
	c.Rows = append(c.Rows, row)
	return nil
}

func (c *comparison) failsPlainly(what string, cause error) {
	_, _ = fmt.Fprintf(c.progress, "%s fails: %v\n", what, cause)
	c.notef("Left out %s: it fails even without taut, as standard error shows.", what)
}

func (c *comparison) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}
