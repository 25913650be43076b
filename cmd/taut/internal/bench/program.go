package bench

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// The program has two new modules, since only a path below taut's may import
// the harness, and only one below the user's package may import that if it is internal.
const (
	harnessPath = workspace.Taut + "/internal/measure/harness"
	bridgePath  = workspace.Taut + "/tautbenchbridge"
	entrySuffix = "/tautbenchmain"
)

// The peers are not among taut's own requirements, so their code is only text here.
var (
	//go:embed peers/peers.go.txt
	peersCode []byte
	//go:embed peers/go.mod.txt
	peersMod []byte
)

const bridgeCode = `package tautbenchbridge

import "` + harnessPath + `"

var peers harness.Peers

func Main(newValue func() any) { harness.Main(newValue, peers) }
`

const entryCode = `package main

import (
	"` + bridgePath + `"
	subject %q
)

func main() { tautbenchbridge.Main(func() any { return new(subject.%s) }) }
`

// These two go into the user's package, which may be written in an old version of Go.
const (
	aliasName = "TautBenchSubject"
	aliasCode = "package %s\n\ntype " + aliasName + " = %s\n"

	// A main package cannot be imported. Its last init function takes over, and main never runs.
	takeoverCode = `package main

import "` + bridgePath + `"

func init() { tautbenchbridge.Main(func() interface{} { return new(%s) }) }
`
)

// addedFile sorts last, and so is initialized last.
const addedFile = "zzzz_taut_bench.go"

// build links the harness with the type, and returns the program's path.
func build(ctx context.Context, w *workspace.Workspace, t target, withPeers bool) (string, error) {
	if err := addBridge(w, withPeers); err != nil {
		return "", err
	}
	pkg, err := t.find(ctx, w)
	if err != nil {
		return "", err
	}
	harness, err := w.List(ctx, harnessPath)
	if err != nil {
		return "", err
	}
	if harness.Error != nil {
		return "", fmt.Errorf("the taut that this module depends on cannot be loaded, or is older than this command: %s", harness.Error.Err)
	}
	main, err := addEntry(w, t, pkg)
	if errors.Is(err, workspace.ErrDownloaded) {
		return "", fmt.Errorf("%s is in a dependency, where only an exported type of an importable package can be named; "+
			"if it is generic, declare an alias in your module, and name that", t.expr)
	}
	if err != nil {
		return "", err
	}
	program := filepath.Join(w.Dir, t.name+".exe")
	return program, w.Build(ctx, main, program)
}

func addBridge(w *workspace.Workspace, withPeers bool) error {
	own := workspace.OwnSource()
	requires, err := w.UseTaut(own)
	if err != nil {
		return err
	}
	sums, err := own.Sums()
	if err != nil {
		return err
	}
	files := map[string][]byte{"bridge.go": []byte(bridgeCode), "go.sum": sums}
	whole := slices.Clone(workspace.TautsModules)
	if withPeers {
		files["peers.go"] = peersCode
		for _, peer := range peerModules() {
			requires, whole = append(requires, peer), append(whole, peer.Path)
		}
	}
	vendored, err := w.UseVendor(whole)
	if err != nil {
		return err
	}
	return w.AddModule(bridgePath, slices.Concat(requires, vendored), files)
}

func peerModules() (modules []module.Version) {
	file, err := modfile.Parse("go.mod", peersMod, nil)
	if err != nil {
		panic(err)
	}
	if len(file.Require) > 0 {
		modules = make([]module.Version, 0, len(file.Require))
	}
	for _, r := range file.Require {
		modules = append(modules, r.Mod)
	}
	return modules
}

// addEntry adds the code that hands the type to the bridge, and returns the path of the main package.
func addEntry(w *workspace.Workspace, t target, pkg workspace.Package) (main string, err error) {
	added := filepath.Join(pkg.Dir, addedFile)
	if pkg.Name == "main" {
		return pkg.ImportPath, w.Overlay(added, fmt.Appendf(nil, takeoverCode, t.expr))
	}
	name := t.name
	if !token.IsExported(name) || t.expr != name {
		name = aliasName
		if err := w.Overlay(added, fmt.Appendf(nil, aliasCode, pkg.Name, t.expr)); err != nil {
			return "", err
		}
	}
	main = pkg.ImportPath + entrySuffix
	return main, w.AddModule(main, nil, map[string][]byte{"main.go": fmt.Appendf(nil, entryCode, pkg.ImportPath, name)})
}
