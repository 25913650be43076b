package driver

import (
	"cmp"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/internal/vet/cost"
	"github.com/taut/taut/cmd/taut/vet/bigmap"
)

// looseFiles is the path of the package that the go command makes of a list of files.
const looseFiles = "command-line-arguments"

var growth = []string{"runtime.growslice", "runtime.makemap", "runtime.mapassign", "internal/runtime/maps."}

// waste has, for each check that a profile can measure, the functions in which
// its lines waste time or memory; nil stands for all. The other checks report
// faults, or the collector's work, and are never hidden.
var waste = map[string][]string{
	"appendformat": {"strconv.", "time.Time.Format"},
	"capacity":     growth,
	"concat":       {"runtime.concatstring"},
	"deferloop":    nil,
	"loadorstore":  nil,
	"readall":      {"io.ReadAll", "io/ioutil.ReadAll"},
	"sprintf":      {"fmt.", "runtime.convT"},
}

// A scale weighs findings by the profile, if there is one.
type scale struct {
	Options
	changes Changes // since the profile was taken
}

// informed gives the profile to the check that can use it.
func (s scale) informed(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	if i := slices.Index(analyzers, bigmap.Analyzer); i >= 0 && s.Profile != nil {
		analyzers[i] = bigmap.New(func(pass *analysis.Pass, places []analysis.RelatedInformation) int64 {
			return s.Profile.Of(s.lines(pass.Fset, pass.Pkg, pass.Module.Path, places), growth).Live
		})
	}
	return analyzers
}

func (s scale) share(action *checker.Action, d analysis.Diagnostic) *float64 {
	if s.Profile == nil {
		return nil
	}
	pkg, module := action.Package, ""
	if pkg.Module != nil {
		module = pkg.Module.Path
	}
	places := append([]analysis.RelatedInformation{{Pos: d.Pos, End: d.End}}, d.Related...)
	return new(s.Profile.Of(s.lines(pkg.Fset, pkg.Types, module, places), waste[action.Analyzer.Name]).Share)
}

func (s scale) lines(fset *token.FileSet, pkg *types.Package, module string, places []analysis.RelatedInformation) []cost.Lines {
	dir := strings.TrimPrefix(strings.TrimPrefix(pkg.Path(), module), "/")
	if dir == looseFiles {
		dir = ""
	}
	lines := make([]cost.Lines, len(places))
	for i, place := range places {
		first, last := fset.Position(place.Pos), fset.Position(max(place.Pos, place.End))
		lines[i] = cost.Lines{
			Package: symbolPrefix(pkg),
			File:    path.Join(dir, filepath.Base(first.Filename)),
			Path:    filepath.ToSlash(first.Filename),
			First:   s.changes.lineBefore(first.Filename, first.Line),
			Last:    s.changes.lineBefore(first.Filename, last.Line),
		}
	}
	return lines
}

func symbolPrefix(pkg *types.Package) string {
	if pkg.Name() == "main" {
		return "main"
	}
	return pkg.Path()
}

// rank puts the costliest findings first, hides the cold ones and adds the codecs.
func (s scale) rank(r *Report, pkgs []*packages.Package) {
	if s.Profile == nil {
		return
	}
	all := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
		_, measured := waste[f.Check]
		return measured && *f.Share < s.MinShare
	})
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Compare(*b.Share, *a.Share) })
	r.Measure, r.Hidden, r.Codecs = s.Profile.Measure, all-len(r.Findings), s.Profile.Codecs(s.MinShare)

	checked := make(map[string]bool, len(pkgs))
	for _, pkg := range pkgs {
		checked[symbolPrefix(pkg.Types)] = true
	}
	// Files that are named one by one have no import path to go by.
	r.Unmatched = !s.Profile.Covers(checked) && !checked[looseFiles]
}
