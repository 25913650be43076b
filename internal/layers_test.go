// Package internal_test checks the shape of the whole tree: what may import what.
package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
)

const module = "github.com/taut/taut/"

// A layer may import itself and those before it.
type layer int

const (
	kernels layer = iota
	codecs
	publicPackages
	adapters
	// All before this line can end up in a user's program, and nothing after it.
	generatorsAndTools
	commands
	tests
)

func (l layer) String() string {
	return [...]string{"kernels", "codecs", "public packages", "adapters", "generators and tools", "commands", "tests"}[l]
}

// layers gives the layer of a folder, and of those in it that are not listed. All others are public.
var layers = map[string]layer{
	"internal/kernel":              kernels,
	"internal":                     codecs,
	"adapter":                      adapters,
	"internal/kernel/number/gen":   generatorsAndTools,
	"internal/kernel/simd/gen":     generatorsAndTools,
	"internal/proto/generate":      generatorsAndTools,
	"internal/platform":            generatorsAndTools,
	"internal/measure":             generatorsAndTools,
	"cmd":                          commands,
	"examples":                     commands,
	"internal/testkit":             tests,
	"adapter/internal/adaptertest": tests,
	"bench":                        tests,
	"interop":                      tests,
}

func layerOf(dir string) layer {
	for ; dir != "."; dir = path.Dir(dir) {
		if l, ok := layers[dir]; ok {
			return l
		}
	}
	return publicPackages
}

func isIn(dir, folder string) bool { return strings.HasPrefix(dir+"/", folder+"/") }

// source is a Go file of any module and build tag, other than a test.
type source struct {
	name, dir   string
	imports     []string
	hasLinkname bool
}

var readSources = sync.OnceValues(func() (all []source, err error) {
	root := os.DirFS("..")
	err = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			return err
		}
		s := source{name: name, dir: path.Dir(name), hasLinkname: strings.Contains(string(text), "\n//go:linkname")}
		for _, spec := range file.Imports {
			s.imports = append(s.imports, strings.Trim(spec.Path.Value, `"`))
		}
		all = append(all, s)
		return nil
	})
	return all, err
})

func sources(t *testing.T) []source {
	t.Helper()
	all, err := readSources()
	if err != nil || !slices.ContainsFunc(all, func(s source) bool { return s.dir == "json" }) {
		t.Fatalf("cannot read the tree: %v", err)
	}
	return all
}

func TestImportsPointOneWay(t *testing.T) {
	for _, s := range sources(t) {
		for _, pkg := range s.imports {
			if dir, isOurs := strings.CutPrefix(pkg, module); isOurs && layerOf(dir) > layerOf(s.dir) {
				t.Errorf("%s imports %s, but %s may not import %s", s.name, dir, layerOf(s.dir), layerOf(dir))
			}
		}
	}
}

func TestCodecsLinkOnlyWhatTheyNeed(t *testing.T) {
	const protobuf = "google.golang.org/protobuf"
	shared := []string{"internal/kernel", "internal/switchover", "golang.org/x/sys/cpu"}
	for root, own := range map[string][]string{
		"json":      {"internal/json"},
		"hessian":   {"internal/hessian"},
		"proto":     {"internal/proto", protobuf},
		"protojson": {"internal/protojson", "internal/proto", "internal/json", protobuf},
	} {
		for pkg, importer := range linkedBy(sources(t), root) {
			host, _, _ := strings.Cut(pkg, "/")
			isStandard, name := !strings.Contains(host, "."), strings.TrimPrefix(pkg, module)
			isAllowed := slices.ContainsFunc(slices.Concat(shared, own), func(folder string) bool { return isIn(name, folder) })
			if !isStandard && !isAllowed || strings.HasPrefix(pkg, protobuf+"/compiler/") {
				t.Errorf("a program that uses only %s links %s, through %s", root, name, importer)
			}
		}
	}
}

// linkedBy returns what the folder root imports, directly or through our packages, with a file that imports each.
func linkedBy(all []source, root string) map[string]string {
	importers := map[string]string{}
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		for _, s := range all {
			if s.dir != queue[0] {
				continue
			}
			for _, pkg := range s.imports {
				if dir, isOurs := strings.CutPrefix(pkg, module); isOurs && importers[pkg] == "" {
					queue = append(queue, dir)
				}
				importers[pkg] = s.name
			}
		}
	}
	return importers
}

// taut must rest on nothing that a new Go release or another machine could lack.
func TestNoCouplingToTheRuntime(t *testing.T) {
	for _, s := range sources(t) {
		if s.hasLinkname {
			t.Errorf("%s has a linkname directive", s.name)
		}
		if slices.Contains(s.imports, "C") {
			t.Errorf("%s uses cgo", s.name)
		}
		isProtocOutput := strings.HasSuffix(s.name, ".pb.go") && !strings.HasSuffix(s.name, "_taut.pb.go")
		if slices.Contains(s.imports, "unsafe") && s.dir != "internal/kernel/mem" && !isProtocOutput {
			t.Errorf("%s imports unsafe, which only package mem may", s.name)
		}
	}
}

func TestInternalHasFewFolders(t *testing.T) {
	const most = 12
	entries, err := os.ReadDir(".")
	if folders := slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() }); err != nil || len(folders) > most {
		t.Errorf("internal has %d folders, want at most %d (%v)", len(folders), most, err)
	}
}
