package loadorstore_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/loadorstore"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(loadorstore.Analyzer.Doc)
	// Output: report sync.Map.LoadOrStore with a value that is allocated on every call
}
