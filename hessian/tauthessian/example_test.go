package tauthessian_test

import (
	"fmt"

	"github.com/taut/taut/hessian/tauthessian"
)

// A generated decoder sets a field only if the number fits, and otherwise has the plan report it.
func ExampleFits() {
	fmt.Println(tauthessian.Fits[int8](-100, 0), tauthessian.Fits[int8](300, 0), tauthessian.Fits[uint64](-1, 0))
	// Output: true false false
}
