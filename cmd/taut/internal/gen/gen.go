// Package gen is taut gen: it loads packages, and writes or checks their taut_gen.go.
package gen

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/taut/taut/cmd/taut/internal/gen/hessiangen"
	"github.com/taut/taut/cmd/taut/internal/gen/jsongen"
	"github.com/taut/taut/cmd/taut/internal/gen/source"
)

// backends are the formats, in the order of their parts in a file.
var backends = []*source.Backend{jsongen.Backend, hessiangen.Backend}

// Stale returns the marked types of pkg whose generated code is stale or missing.
// files are its syntax, with comments and with any taut_gen.go. The error joins a
// [*source.Error] for each fault that would make taut gen refuse the package.
func Stale(pkg *types.Package, files []*ast.File, fset *token.FileSet) ([]source.Stale, error) {
	outline, err := (&source.Package{Types: pkg, Files: files, Fset: fset}).Outline(backends)
	if err != nil {
		return nil, err
	}
	return outline.Stale(), nil
}
