package json_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

const module = "github.com/taut/taut/"

// moduleImports returns the imports of each folder of the module, under all
// build tags and without tests. It fails the test on a linkname directive.
func moduleImports(t *testing.T) map[string][]string {
	t.Helper()
	root, imports := os.DirFS(".."), map[string][]string{}
	must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			if _, err := fs.Stat(root, name+"/go.mod"); err == nil || entry.Name() == "testdata" || entry.Name()[0] == '.' {
				return fs.SkipDir
			}
			return nil
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		src, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		if strings.Contains(string(src), "\n//go:linkname") {
			t.Errorf("%s has a linkname directive", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imports[path.Dir(name)] = append(imports[path.Dir(name)], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	}))
	if len(imports["json"]) == 0 {
		t.Fatal("found no source of package json")
	}
	return imports
}

func TestNoCouplingToTheRuntime(t *testing.T) {
	for dir, imports := range moduleImports(t) {
		for _, pkg := range imports {
			// The test messages, and those of the example, are protoc-gen-go's output.
			if pkg == "C" || pkg == "unsafe" && dir != "internal/kernel/mem" && !strings.HasPrefix(dir, "internal/testkit/testpb/") && dir != "examples/service/shoppb" {
				t.Errorf("%s imports %s", dir, pkg)
			}
		}
	}
}

func TestLinksOnlyWhatItNeeds(t *testing.T) {
	imports, seen := moduleImports(t), map[string]bool{}
	for queue := []string{"json"}; len(queue) > 0; queue = queue[1:] {
		for _, pkg := range imports[queue[0]] {
			host, _, _ := strings.Cut(pkg, "/")
			switch {
			case seen[pkg], !strings.Contains(host, "."), pkg == "golang.org/x/sys/cpu":
			case strings.HasPrefix(pkg, module+"internal/") && !strings.Contains(pkg, "/testkit/"):
				queue = append(queue, strings.TrimPrefix(pkg, module))
			default:
				t.Errorf("%s imports %s", queue[0], pkg)
			}
			seen[pkg] = true
		}
	}
}
