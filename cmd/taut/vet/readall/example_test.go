package readall_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/readall"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(readall.Analyzer.Doc)
	// Output: report io.ReadAll of an HTTP body
}
