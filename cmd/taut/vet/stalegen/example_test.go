package stalegen_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/stalegen"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(stalegen.Analyzer.Doc)
	// Output: report a type whose code from taut gen is stale or missing
}
