package poolreset_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/poolreset"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(poolreset.Analyzer.Doc)
	// Output: report an object from a sync.Pool that is reused without being reset
}
