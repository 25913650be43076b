package concat_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/concat"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(concat.Analyzer.Doc)
	// Output: report a string that is built by concatenation in a loop
}
