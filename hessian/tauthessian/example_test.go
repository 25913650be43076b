package tauthessian_test

import (
	"fmt"

	"github.com/taut/taut/hessian/tauthessian"
)

// Generated code has one of these for each type of map that its structs hold.
func ExampleMapOf() {
	fmt.Println(tauthessian.MapOf[int64, []string]().Type)
	// Output: map[int64][]string
}
