package hook_test

import (
	"encoding/json"
	"fmt"

	_ "github.com/taut/taut/hook"
)

// Under `go test` this is encoding/json's work, and under `taut test` it is taut's.
func Example() {
	text, err := json.Marshal([]int{1, 2})
	fmt.Println(string(text), err)
	// Output: [1,2] <nil>
}
