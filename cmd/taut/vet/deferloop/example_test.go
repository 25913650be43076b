package deferloop_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/deferloop"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(deferloop.Analyzer.Doc)
	// Output: report a defer in a loop
}
