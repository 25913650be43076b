package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
)

// declarations returns the places of the package-level names of all builds.
func (p *Package) declarations() map[string]token.Pos {
	places := map[string]token.Pos{}
	declare := func(names ...*ast.Ident) {
		for _, name := range names {
			places[name.Name] = name.Pos()
		}
	}
	for _, file := range slices.Concat(p.Others, p.Files) {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if node.Recv == nil {
					declare(node.Name)
				}
			case *ast.TypeSpec:
				declare(node.Name)
			case *ast.ValueSpec:
				declare(node.Names...)
			}
			return false
		})
	}
	return places
}

// Any returns the expression for the empty interface. Code that is older than any often has its own.
func (f *File) Any() string {
	if f.declared["any"].IsValid() {
		return "interface{}"
	}
	return "any"
}

// refuseHidden returns an error if the package hides a predeclared name that the functions in text use.
func (f *File) refuseHidden(text []byte) error {
	file, err := parser.ParseFile(token.NewFileSet(), FileName, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	selected := map[*ast.Ident]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GenDecl: // our aliases, which name the user's types
			return false
		case *ast.SelectorExpr:
			selected[node.Sel] = true
		case *ast.Ident:
			if pos := f.declared[node.Name]; pos.IsValid() && !selected[node] && types.Universe.Lookup(node.Name) != nil {
				err = f.pkg.errorf(pos, "%s hides the predeclared name, which generated code needs; rename it", node.Name)
			}
		}
		return err == nil
	})
	return err
}
