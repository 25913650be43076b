//go:build goexperiment.jsonv2

package dialect

// UncheckedDepth is how many pointers, slices and maps may be open before a cycle is looked for.
// This dialect starts at 1,000 arrays and objects, of which each pointer may lead to several.
const UncheckedDepth = 200
