package unmarshal_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/unmarshal"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(unmarshal.Analyzer.Doc)
	// Output: report a target that is no pointer, in a call of one of taut's decoders
}
