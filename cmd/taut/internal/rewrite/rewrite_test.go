package rewrite

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

var sample = &Package{
	carrier: "*Reader", streams: []string{"Reader"},
	entries: map[string]string{"Sum": "(int, int) (int)", "NewReader": "() (*Reader)", "Reader.Close": "() ()"},
}

const source = `package sample

// Sum has a comment, and func Sum( in it.
func Sum(a,
	b int) (total int) {
	return a + b
}

type Reader struct{ open bool }

func NewReader() *Reader { return &Reader{open: true} }
func (*Reader) Close()   {}`

func TestEditsCompileAndKeepTheirLines(t *testing.T) {
	edited, err := sample.Edit([]File{{"/src/sample.go", []byte(source)}, {"/src/other.go", []byte("package sample")}})
	if err != nil || len(edited) != 1 {
		t.Fatalf("got %d files and %v", len(edited), err)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "/copy/edited.go", edited["/src/sample.go"], 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("sample", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, line := range map[string]int{"Sum": 4, "tautOriginalSum": 4, "NewReader": 11, "tautOriginalNewReader": 11} {
		if at := fset.Position(pkg.Scope().Lookup(name).Pos()); !strings.HasSuffix(at.Filename, "sample.go") || at.Line != line {
			t.Errorf("%s is at %v, want line %d", name, at, line)
		}
	}
}

func TestAnUnexpectedPackageIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"it has no Sum":                      strings.Replace(source, "\nfunc Sum", "\nfunc Add", 1),
		"Sum is func(int64, int64) (int)":    strings.Replace(source, "b int)", "b int64)", 1),
		"it has a new method, Reader.Rewind": source + "\nfunc (*Reader) Rewind() {}",
		"it has no Reader":                   strings.Replace(source, "struct{ open bool }", "int", 1),
	} {
		if _, err := sample.Edit([]File{{"sample.go", []byte(text)}}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
