package hessiangen_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/internal/gen/hessiangen"
	"github.com/taut/taut/cmd/taut/internal/gen/source"
)

//go:generate go test -run TestCodeOfTheCodecsTests -update

var update = flag.Bool("update", false, "write the generated code of package hessian's tests again")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// generated returns the code for the package of the given name in dir, once that has one more file.
func generated(t *testing.T, dir, name, added string, text []byte) []byte {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	loaded, err := packages.Load(&packages.Config{
		Dir: dir, Tests: true, BuildFlags: []string{"-tags=" + source.OffTag},
		Mode:    packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax,
		Overlay: map[string][]byte{filepath.Join(dir, added): text},
	})
	must(t, err)
	pkg := loaded[slices.IndexFunc(loaded, func(pkg *packages.Package) bool { return pkg.Name == name })]
	if len(pkg.Errors) > 0 {
		t.Fatal(pkg.Errors)
	}
	outline, err := (&source.Package{Types: pkg.Types, Files: pkg.Syntax, Fset: pkg.Fset}).Outline([]*source.Backend{hessiangen.Backend})
	must(t, err)
	code, err := outline.Text()
	must(t, err)
	return code
}

// taut gen leaves test files alone, so this does its work for them.
func TestCodeOfTheCodecsTestsIsCurrent(t *testing.T) {
	dir, err := filepath.Abs("../../../../../hessian")
	must(t, err)
	want := generated(t, dir, "hessian_test", "marks_test.go", []byte("package hessian_test\n\n//taut:generate hessian\ntype marked = covered\n"))
	path := filepath.Join(dir, "taut_gen_test.go")
	if *update {
		must(t, os.WriteFile(path, want, 0o666))
	}
	if have, err := os.ReadFile(path); err != nil || !bytes.Equal(have, want) {
		t.Errorf("%s is stale; run go generate in this folder (%v)", path, err)
	}
}
