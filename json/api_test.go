package json_test

import (
	std "encoding/json"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/taut/taut/json"
)

// exportedNames returns the package-level names of pkg in this build.
func exportedNames(t *testing.T, pkg *build.Package) map[string]bool {
	t.Helper()
	names := map[string]bool{}
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		must(t, err)
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if node.Recv == nil {
					names[node.Name.Name] = true
				}
			case *ast.TypeSpec:
				names[node.Name.Name] = true
			case *ast.ValueSpec:
				for _, id := range node.Names {
					names[id.Name] = true
				}
			}
			return false
		})
	}
	return names
}

func TestExportsEveryName(t *testing.T) {
	reference, err := build.Import("encoding/json", "", 0)
	if err != nil {
		t.Skipf("no source for encoding/json: %v", err)
	}
	ours, err := build.ImportDir(".", 0)
	must(t, err)
	got, want := exportedNames(t, ours), exportedNames(t, reference)
	if !want["Marshal"] || want["Options"] != referenceIsV2 {
		t.Fatalf("read the wrong files of encoding/json: %v", reference.GoFiles)
	}
	for name := range want {
		if !got[name] {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestHasEveryMethod(t *testing.T) {
	for _, pair := range [][2]any{{new(json.Decoder), new(std.Decoder)}, {new(json.Encoder), new(std.Encoder)}} {
		for want := range reflect.TypeOf(pair[1]).Methods() {
			got := reflect.ValueOf(pair[0]).MethodByName(want.Name)
			if !got.IsValid() || got.Type() != reflect.ValueOf(pair[1]).Method(want.Index).Type() {
				t.Errorf("%T lacks %s, or its signature differs", pair[0], want.Name)
			}
		}
	}
}

func TestTypesAreAliases(t *testing.T) {
	for _, p := range []any{
		new(json.RawMessage), new(json.Number), new(json.Delim), new(json.Token), new(json.Marshaler), new(json.Unmarshaler),
		new(json.SyntaxError), new(json.UnmarshalTypeError), new(json.InvalidUnmarshalError),
		new(json.MarshalerError), new(json.UnsupportedTypeError), new(json.UnsupportedValueError),
	} {
		switch p.(type) {
		case *std.RawMessage, *std.Number, *std.Delim, *std.Token, *std.Marshaler, *std.Unmarshaler,
			*std.SyntaxError, *std.UnmarshalTypeError, *std.InvalidUnmarshalError,
			*std.MarshalerError, *std.UnsupportedTypeError, *std.UnsupportedValueError:
		default:
			t.Errorf("%T is not the type of encoding/json", p)
		}
	}
}
