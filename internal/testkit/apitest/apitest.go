// Package apitest checks that a drop-in package has the whole API of its reference.
package apitest

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
)

// CheckNames reports each package-level name of the reference, given by its import
// path, that the package under test lacks. It returns the reference's names.
func CheckNames(t *testing.T, reference string) []string {
	t.Helper()
	got, want := exportedNames(t, "."), exportedNames(t, reference)
	if !slices.Contains(want, "Marshal") {
		t.Fatalf("read the wrong files of %s: %v", reference, want)
	}
	for _, name := range want {
		if !slices.Contains(got, name) {
			t.Errorf("%s is missing", name)
		}
	}
	return want
}

// CheckMembers reports each exported field and method of the struct Reference
// that Ours lacks, or has with another type.
func CheckMembers[Ours, Reference any](t *testing.T) {
	t.Helper()
	ours := reflect.TypeFor[Ours]()
	for want := range reflect.TypeFor[Reference]().Fields() {
		if got, _ := ours.FieldByName(want.Name); want.IsExported() && !want.Anonymous && got.Type != want.Type {
			t.Errorf("%v lacks the field %s, or its type differs", ours, want.Name)
		}
	}
	for _, pair := range [][2]any{{*new(Ours), *new(Reference)}, {new(Ours), new(Reference)}} {
		for want, method := range reflect.ValueOf(pair[1]).Methods() {
			if got := reflect.ValueOf(pair[0]).MethodByName(want.Name); !got.IsValid() || got.Type() != method.Type() {
				t.Errorf("%T lacks the method %s, or its signature differs", pair[0], want.Name)
			}
		}
	}
}

// exportedNames returns the package-level names of a package in this build.
func exportedNames(t *testing.T, path string) []string {
	t.Helper()
	pkg, err := build.Import(path, ".", 0)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if node.Recv == nil {
					names = append(names, node.Name.Name)
				}
			case *ast.TypeSpec:
				names = append(names, node.Name.Name)
			case *ast.ValueSpec:
				for _, id := range node.Names {
					names = append(names, id.Name)
				}
			}
			return false
		})
	}
	return names
}
