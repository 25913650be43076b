package bigmap_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/bigmap"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(bigmap.Analyzer.Doc)
	// Output: report a large package-level map that the collector need not scan
}
