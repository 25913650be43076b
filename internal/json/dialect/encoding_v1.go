//go:build !goexperiment.jsonv2

package dialect

// UncheckedDepth is how many pointers, slices and maps may be open before a cycle is looked for.
const UncheckedDepth = 1000
