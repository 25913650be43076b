package gobuild

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// listed is what the go command says of a package.
type listed struct {
	ImportPath, Name, Dir string
	Deps                  []string
	DepOnly               bool
	Module                *listedModule
	Error                 *struct{ Err string }
}

type listedModule struct {
	Path, Version string
	Dir           string // is empty for a vendored one
	GoMod         string
	Main          bool
}

var listArgs = []string{"-e", "-deps", "-json=ImportPath,Name,Dir,Deps,DepOnly,Module,Error"}

// links reports whether the program has that package, which its tests may have built anew.
func (p *listed) links(importPath string) bool {
	return slices.ContainsFunc(p.Deps, func(dep string) bool { return dep == importPath || strings.HasPrefix(dep, importPath+" [") })
}

// output shows what cmd says only if it fails, since the build itself will repeat any warning.
func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		_, _ = os.Stderr.Write(exit.Stderr) // the exit code tells all the same
	}
	return out, err
}

func list(cmd *exec.Cmd) (packages []*listed, err error) {
	out, err := output(cmd)
	for stream := json.NewDecoder(bytes.NewReader(out)); stream.More() && err == nil; {
		packages = append(packages, new(listed))
		err = stream.Decode(packages[len(packages)-1])
	}
	return packages, err
}

func byImportPath(packages []*listed) map[string]*listed {
	index := make(map[string]*listed, len(packages))
	for _, pkg := range packages {
		index[pkg.ImportPath] = pkg
	}
	return index
}
