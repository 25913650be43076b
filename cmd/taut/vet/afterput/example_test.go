package afterput_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/afterput"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(afterput.Analyzer.Doc)
	// Output: report the use of an object, or of its bytes, after sync.Pool.Put
}
