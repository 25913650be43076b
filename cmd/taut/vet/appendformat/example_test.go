package appendformat_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/appendformat"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(appendformat.Analyzer.Doc)
	// Output: report a formatted number or time that is only appended or written
}
