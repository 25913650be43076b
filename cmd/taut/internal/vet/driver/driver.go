// Package driver is taut vet: it loads packages, runs the checks of package
// vet, weighs their findings by a profile, and applies their fixes.
package driver

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/cmd/taut/internal/vet/check"
	"github.com/taut/taut/cmd/taut/internal/vet/cost"
	"github.com/taut/taut/cmd/taut/internal/workspace"
	"github.com/taut/taut/cmd/taut/vet"
	"github.com/taut/taut/cmd/taut/vet/stalegen"
)

// Options say what to check.
type Options struct {
	Patterns []string
	Tags     []string
	Checks   []string      // all, if there are none
	All      bool          // hide no finding
	Profile  *cost.Profile // may be nil
	MinShare float64       // below it, a finding is cold
}

// A Finding is one place that a check reports.
type Finding struct {
	Check   string   `json:"check"`
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Column  int      `json:"column"`
	Message string   `json:"message"`
	Fixable bool     `json:"fixable"`
	Share   *float64 `json:"share,omitempty"` // of the profile, from 0 to 1

	edits  []udiff.Edit
	seldom bool // It is in no loop or handler.
}

// A Report is the outcome of a run.
type Report struct {
	Findings      []Finding `json:"findings"`
	Measure       string    `json:"measure,omitempty"`
	Hidden        int       `json:"hidden,omitempty"` // findings that [Options.All] would add
	*cost.Summary           // of the profile, if there is one
	// Unmatched is set if the profile has no sample in any of the packages.
	Unmatched bool    `json:"unmatched,omitempty"`
	Changes   Changes `json:"-"`

	unfit int // fixes that were left out, because they would not compile
}

// Run checks the packages with their tests.
func Run(ctx context.Context, opts Options) (*Report, error) { return analyze(ctx, opts, nil) }

// analyze checks the packages as they would be after the changes.
func analyze(ctx context.Context, opts Options, changes Changes) (*Report, error) {
	scale := scale{opts, changes}
	analyzers, err := selected(opts.Checks)
	if err != nil {
		return nil, err
	}
	pkgs, err := load(ctx, opts, changes)
	if err != nil {
		return nil, err
	}
	onlyGenerated, broken := loadErrors(pkgs)
	if !onlyGenerated {
		return nil, broken
	}
	graph, err := checker.Analyze(scale.informed(analyzers), pkgs, nil)
	if err != nil {
		return nil, err
	}

	report := &Report{Findings: []Finding{}, Changes: changes}
	for _, action := range graph.Roots {
		if action.Err != nil && !action.Package.IllTyped {
			return nil, fmt.Errorf("%s: %w", action, action.Err)
		}
		for _, d := range action.Diagnostics {
			if isDependency(action.Package) {
				d.SuggestedFixes = nil
			}
			f := newFinding(action.Package.Fset, action.Analyzer.Name, d)
			f.Share = scale.share(action, d)
			report.Findings = append(report.Findings, f)
		}
	}
	// A package is checked again with its tests.
	slices.SortFunc(report.Findings, byPlace)
	report.Findings = slices.CompactFunc(report.Findings, func(a, b Finding) bool { return byPlace(a, b) == 0 })
	// Generated code that does not compile needs no other message than that it is stale.
	if broken != nil && !slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Check == stalegen.Analyzer.Name }) {
		return nil, broken
	}
	if scale.rank(report); opts.Profile != nil {
		summarize(report, pkgs, opts)
	}
	return report, nil
}

func selected(names []string) ([]*analysis.Analyzer, error) {
	all := vet.Analyzers()
	check.ReportAll(all) // The driver hides findings itself, and counts them.
	for _, name := range names {
		if !slices.ContainsFunc(all, func(a *analysis.Analyzer) bool { return a.Name == name }) {
			return nil, fmt.Errorf("there is no check %q (see 'taut vet --help')", name)
		}
	}
	return slices.DeleteFunc(all, func(a *analysis.Analyzer) bool { return len(names) > 0 && !slices.Contains(names, a.Name) }), nil
}

// load reads the dependencies from source. Export data would have the go
// command compile every package and every test first.
func load(ctx context.Context, opts Options, changes Changes) ([]*packages.Package, error) {
	config := &packages.Config{Context: ctx, Mode: packages.LoadAllSyntax | packages.NeedModule, Tests: true, Overlay: map[string][]byte{}}
	if len(opts.Tags) > 0 {
		config.BuildFlags = []string{"-tags=" + strings.Join(opts.Tags, ",")}
	}
	for name, change := range changes {
		config.Overlay[name] = change.after
	}
	pkgs, err := workspace.LoadTypes(config, opts.Patterns...)
	if err == nil && len(pkgs) == 0 {
		err = fmt.Errorf("no package matches %s", strings.Join(opts.Patterns, " "))
	}
	return pkgs, err
}

// A compileError is what is wrong with the code, as opposed to a failure of the run.
type compileError string

func (e compileError) Error() string { return string(e) }

// loadErrors joins the errors of the packages and their dependencies.
func loadErrors(pkgs []*packages.Package) (onlyGenerated bool, joined error) {
	const most = 10
	var lines []string
	onlyGenerated = true
	for pkg := range packages.Postorder(pkgs) {
		unparsed := slices.ContainsFunc(pkg.Errors, func(err packages.Error) bool { return err.Kind == packages.ParseError })
		for _, err := range pkg.Errors {
			if unparsed && err.Kind == packages.TypeError {
				continue // It only follows from the bad syntax.
			}
			onlyGenerated = onlyGenerated && strings.HasPrefix(filepath.Base(err.Pos), source.FileName+":")
			if line := strings.TrimPrefix(err.Error(), "-: "); len(lines) < most && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	if lines != nil {
		joined = compileError(strings.Join(lines, "\n"))
	}
	return onlyGenerated, joined
}

// isDependency reports whether pkg is vendored or downloaded, and so not the user's to change.
func isDependency(pkg *packages.Package) bool {
	return pkg.Module != nil && !pkg.Module.Main || strings.HasPrefix(pkg.PkgPath, "vendor/")
}

func newFinding(fset *token.FileSet, name string, d analysis.Diagnostic) Finding {
	at := fset.PositionFor(d.Pos, false)
	f := Finding{
		Check: name, File: at.Filename, Line: at.Line, Column: at.Column, Message: d.Message,
		Fixable: len(d.SuggestedFixes) > 0, seldom: d.Category == check.Seldom,
	}
	if f.Fixable {
		file := fset.File(d.Pos)
		for _, edit := range d.SuggestedFixes[0].TextEdits {
			f.edits = append(f.edits, udiff.Edit{Start: file.Offset(edit.Pos), End: file.Offset(max(edit.Pos, edit.End)), New: string(edit.NewText)})
		}
		udiff.SortEdits(f.edits)
	}
	return f
}

func byPlace(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Check, b.Check))
}
