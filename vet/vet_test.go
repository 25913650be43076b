package vet_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/taut/taut/vet"
	"github.com/taut/taut/vet/sprintf"
	"github.com/taut/taut/vet/stalegen"
)

// TestFixtures runs each check over testdata/src/NAME, where comments give the
// findings, and a .golden file the code after the fixes.
func TestFixtures(t *testing.T) {
	for _, a := range vet.Analyzers() {
		if a == stalegen.Analyzer {
			continue // It needs taut gen, and has a script in cmd/taut.
		}
		t.Run(a.Name, func(t *testing.T) {
			run := analysistest.Run
			if _, err := os.Stat(filepath.Join("testdata", "src", a.Name, "a.go.golden")); err == nil {
				run = analysistest.RunWithSuggestedFixes
			}
			run(t, fixtures(t), a, a.Name)
		})
	}
}

func TestSilencedFindings(t *testing.T) {
	analysistest.Run(t, fixtures(t), sprintf.Analyzer, "silenced")
}

func fixtures(t *testing.T) string {
	if testing.Short() {
		t.Skip("it calls the go command")
	}
	return analysistest.TestData()
}
