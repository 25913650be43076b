package tautimpl_test

import (
	"fmt"

	"github.com/taut/taut/proto/tautimpl"
)

// A generated sizer adds up a string field like this: one byte of tag, then the
// length and the text.
func ExampleWithLength() {
	name := "Ada"
	fmt.Println(1 + tautimpl.WithLength(len(name)))
	// Output: 5
}
