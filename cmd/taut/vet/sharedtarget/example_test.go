package sharedtarget_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/sharedtarget"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(sharedtarget.Analyzer.Doc)
	// Output: report a decode target that the goroutines of b.RunParallel share
}
