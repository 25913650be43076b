package vet_test

import (
	"fmt"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/copylock"

	"github.com/taut/taut/cmd/taut/vet"
)

// A team's own linter would pass this list to multichecker.Main.
func ExampleAnalyzers() {
	analyzers := append(vet.Analyzers(), copylock.Analyzer)
	fmt.Println(analysis.Validate(analyzers))
	for _, a := range analyzers[:3] {
		fmt.Println(a.Name)
	}
	// Output:
	// <nil>
	// poolreset
	// afterput
	// loadorstore
}
