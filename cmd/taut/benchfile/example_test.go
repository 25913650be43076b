package benchfile_test

import (
	"fmt"

	"github.com/taut/taut/cmd/taut/benchfile"
)

func ExampleMedianNanos() {
	medians, err := benchfile.MedianNanos([]byte("BenchmarkDecode 100 30 ns/op\nBenchmarkDecode 100 10 ns/op\nBenchmarkDecode 100 20 ns/op\n"))
	fmt.Printf("%.0f %v\n", medians["Decode"], err)
	// Output: 20 <nil>
}
