package capacity_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/capacity"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(capacity.Analyzer.Doc)
	// Output: report a slice or map without capacity that a loop of known length fills
}
