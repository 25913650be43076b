// Package generated writes the benchmarks' generated code, which is too long to
// keep in git. A package that needs that code imports this one, which does not
// compile until the code is there.
package generated

//go:generate go run -C ../jsonsuite ./gen
//go:generate go run -C ../protosuite ./gen
//go:generate go tool taut gen ../hessiansuite/corpus
//go:generate go run mark.go

type missing string

// The last step above declares this method. Without it, the compiler quotes the line.
var _ = missing("generated code: run 'go generate ./...' in bench/").done
