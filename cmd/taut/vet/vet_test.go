package vet_test

import (
	"maps"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
	"github.com/taut/taut/cmd/taut/vet"
	"github.com/taut/taut/cmd/taut/vet/sprintf"
	"github.com/taut/taut/cmd/taut/vet/stalegen"
)

// TestFixtures runs each check over testdata/src/NAME, where comments give the
// findings, and a .golden file the code after the fixes. One analyzer stands
// for all, so that the standard library is loaded once.
func TestFixtures(t *testing.T) {
	if testing.Short() {
		t.Skip("it calls the go command")
	}
	check.ReportAll(vet.Analyzers())
	checkOf := map[string]*analysis.Analyzer{"silenced": sprintf.Analyzer}
	all := &analysis.Analyzer{Name: "all", Doc: "run the check that the package is for"}
	all.Run = func(pass *analysis.Pass) (any, error) {
		if a := checkOf[pass.Pkg.Name()]; a != nil {
			return a.Run(pass)
		}
		return nil, nil
	}
	for _, a := range vet.Analyzers() {
		if a != stalegen.Analyzer { // It needs taut gen, and has a script in cmd/taut.
			checkOf[a.Name] = a
			all.Requires = append(all.Requires, a.Requires...)
		}
	}
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), all, slices.Sorted(maps.Keys(checkOf))...)
}

func TestWasteIsReportedInLoopsAndHandlers(t *testing.T) {
	if testing.Short() {
		t.Skip("it calls the go command")
	}
	if err := sprintf.Analyzer.Flags.Set("all", "false"); err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, analysistest.TestData(), sprintf.Analyzer, "often")
}
