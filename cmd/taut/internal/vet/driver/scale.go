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

	"github.com/taut/taut/cmd/taut/internal/vet/cost"
	"github.com/taut/taut/cmd/taut/vet/bigmap"
)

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
	pkg := action.Package
	places := append([]analysis.RelatedInformation{{Pos: d.Pos, End: d.End}}, d.Related...)
	return new(s.Profile.Of(s.lines(pkg.Fset, pkg.Types, modulePath(pkg), places), waste[action.Analyzer.Name]).Share)
}

func (s scale) lines(fset *token.FileSet, pkg *types.Package, module string, places []analysis.RelatedInformation) []cost.Lines {
	lines := make([]cost.Lines, len(places))
	for i, place := range places {
		first, last := fset.Position(place.Pos), fset.Position(max(place.Pos, place.End))
		lines[i] = cost.Lines{
			File:  fileOf(pkg, module, first.Filename),
			First: s.changes.lineBefore(first.Filename, first.Line),
			Last:  s.changes.lineBefore(first.Filename, last.Line),
		}
	}
	return lines
}

func fileOf(pkg *types.Package, module, name string) cost.File {
	dir := strings.TrimPrefix(strings.TrimPrefix(pkg.Path(), module), "/")
	if dir == cost.LooseFiles {
		dir = ""
	}
	return cost.File{Package: pkg.Path(), IsMain: pkg.Name() == "main", Name: path.Join(dir, filepath.Base(name)), Path: filepath.ToSlash(name)}
}

// rank hides the findings that are not worth acting on. With a profile, it puts the costliest first.
func (s scale) rank(r *Report) {
	all := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, s.hides)
	r.Hidden = all - len(r.Findings)
	if s.Profile != nil {
		slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Compare(*b.Share, *a.Share) })
	}
}

// hides goes by the profile if there is one, since that knows better than the code what runs often.
func (s scale) hides(f Finding) bool {
	if s.Profile == nil {
		return !s.All && f.seldom
	}
	_, measured := waste[f.Check]
	return !s.All && measured && *f.Share < s.MinShare
}
