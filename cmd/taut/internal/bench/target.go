package bench

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// A target is the type that the command line names.
type target struct {
	path string // of the package, as it was typed
	name string // of the declared type
	expr string // the name, with any type arguments
}

// versionSuffix ends an import path such as gopkg.in/yaml.v3.
var versionSuffix = regexp.MustCompile(`\w\.v\d+$`)

// NamesType reports whether an argument is meant as PACKAGE.Type, and not as packages.
func NamesType(arg string) bool {
	if info, err := os.Stat(arg); err == nil && info.IsDir() || versionSuffix.MatchString(arg) {
		return false
	}
	head, _, _ := strings.Cut(arg, "[")
	dot := strings.LastIndex(head, ".")
	return dot >= 0 && token.IsIdentifier(head[dot+1:])
}

func parseTarget(arg string) (target, error) {
	head, _, _ := strings.Cut(arg, "[")
	dot := strings.LastIndex(head, ".")
	t := target{path: arg[:max(dot, 0)], name: head[dot+1:]}
	expr, err := parser.ParseExpr(arg[dot+1:])
	if err != nil || dot < 0 || !token.IsIdentifier(t.name) || strings.Contains(t.path, "...") {
		return t, fmt.Errorf("%q is not PACKAGE.Type, such as ./model.Order or example.com/shop/model.Order", arg)
	}
	if t.expr = types.ExprString(expr); t.path == "" {
		t.path = "."
	}
	for node := range ast.Preorder(expr) {
		if other, ok := node.(*ast.SelectorExpr); ok {
			return t, fmt.Errorf("a type argument cannot name a package, as %s does; declare an alias, such as type T = %s, and name that",
				types.ExprString(other), t.expr)
		}
	}
	return t, nil
}

// find returns the package of t, once it has seen that t is declared there.
func (t target) find(ctx context.Context, w *workspace.Workspace) (workspace.Package, error) {
	pkg, err := w.List(ctx, t.path)
	if err != nil {
		return pkg, err
	}
	if pkg.Error != nil {
		if pkg.Dir == "" && strings.Contains(pkg.Error.Err, "-mod=readonly") {
			return pkg, fmt.Errorf("%s is not a package of this module or of its dependencies", t.path)
		}
		if _, err := os.Stat(t.path); err == nil && pkg.Dir == "" && filepath.IsLocal(t.path) && t.path[0] != '.' {
			return pkg, fmt.Errorf("%s is not an import path; for the folder, write ./%[1]s.%s", t.path, t.expr)
		}
		return pkg, errors.New(pkg.Error.Err)
	}
	declared, err := declaredTypes(pkg)
	switch spec := declared[t.name]; {
	case spec == nil && err != nil:
		return pkg, err
	case spec == nil:
		return pkg, fmt.Errorf("%s has no type %s%s", pkg.ImportPath, t.name, suggest(slices.Sorted(maps.Keys(declared)), t.name))
	case spec.TypeParams != nil && t.expr == t.name:
		return pkg, fmt.Errorf("%s is generic; give its type arguments, as in '%s.%[1]s[string]'", t.name, t.path)
	}
	return pkg, nil
}

// declaredTypes returns what it could read beside any error, since the syntax may only be newer than this program.
func declaredTypes(pkg workspace.Package) (declared map[string]*ast.TypeSpec, unread error) {
	declared = map[string]*ast.TypeSpec{}
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		if unread = errors.Join(unread, err); file == nil {
			continue
		}
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					spec := spec.(*ast.TypeSpec)
					declared[spec.Name.Name] = spec
				}
			}
		}
	}
	return declared, unread
}

// suggest lists the names that are like a missing one, or else the first few.
func suggest(names []string, missing string) string {
	const most = 10
	alike := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.Contains(strings.ToLower(name), strings.ToLower(missing))
	})
	if len(alike) > 0 {
		names = alike
	}
	if len(names) > most {
		names = append(names[:most], "and more")
	}
	if len(names) == 0 {
		return ""
	}
	return "; it has " + strings.Join(names, ", ")
}
