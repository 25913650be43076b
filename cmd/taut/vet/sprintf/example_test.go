package sprintf_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/vet/sprintf"
)

// Give the analyzer to any go/analysis driver, such as singlechecker.Main.
func Example() {
	fmt.Println(sprintf.Analyzer.Doc)
	// Output: report fmt.Sprintf where strconv does the job
}
