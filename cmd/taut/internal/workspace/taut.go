package workspace

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"

	"github.com/taut/taut/json"
)

// Taut is the path of taut's module.
const Taut = "github.com/taut/taut"

// TautsModules are that module and those that it requires.
var TautsModules = []string{Taut, "golang.org/x/sys", "google.golang.org/protobuf"}

// anyVersion is the version to require of a module that a folder replaces.
const anyVersion = "v0.0.0-00010101000000-000000000000"

// Source says where taut's libraries can be had.
type Source struct {
	Dir     string // the folder that it was built from, if that is still there
	Version string // if it was built from a download
	sum     string // of that download
}

// OwnSource returns the source of the libraries that this program has linked.
func OwnSource() (s Source) {
	linked := runtime.FuncForPC(reflect.ValueOf(json.Marshal).Pointer())
	// With -trimpath the name is not a real one.
	if file, _ := linked.FileLine(linked.Entry()); filepath.IsAbs(file) {
		if _, err := os.Stat(file); err == nil {
			s.Dir = filepath.Dir(filepath.Dir(file))
		}
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range info.Deps {
			if m.Path == Taut && m.Sum != "" {
				s.Version, s.sum = m.Version, m.Sum
			}
		}
	}
	return s
}

// UseTaut finds the taut to build with: the one that the user's modules name,
// or else that of own. It returns what a new module must require to get it.
func (w *Workspace) UseTaut(own Source) ([]module.Version, error) {
	isTaut := func(r *modfile.Replace) bool { return r.Old.Path == Taut && r.Old.Version == "" }
	replaced := slices.ContainsFunc(w.work.Replace, isTaut)
	for _, m := range w.modules {
		if w.isUsers(Taut) || slices.ContainsFunc(m.Require, func(r *modfile.Require) bool { return r.Mod.Path == Taut }) {
			return nil, nil
		}
		replaced = replaced || slices.ContainsFunc(m.Replace, isTaut)
	}
	requirement := []module.Version{{Path: Taut, Version: anyVersion}}
	switch {
	case replaced:
		return requirement, nil
	case own.Dir != "" && (own.Version == "" || !w.IsDownloaded(own.Dir)): // else its version keeps this machine's path out of programs
		return requirement, w.work.AddReplace(Taut, "", own.Dir, "")
	case own.Version != "":
		return []module.Version{{Path: Taut, Version: own.Version}}, nil
	}
	return nil, errors.New("this module does not depend on taut, and the source that this command was built from cannot be found; " +
		"build the command again in a clone of taut, without -trimpath, or run: go mod edit -replace " + Taut + "=PATH/TO/CLONE")
}

// Sums returns the checksums of taut and its dependencies, if they are at hand. They
// spare the go command a look-up over the network.
func (s Source) Sums() ([]byte, error) {
	if s.Dir == "" {
		return nil, nil
	}
	sums, err := readIfPresent(filepath.Join(s.Dir, "go.sum"))
	if err != nil || s.Version == "" {
		return sums, err
	}
	modSum, err := dirhash.Hash1([]string{"go.mod"}, func(name string) (io.ReadCloser, error) { return os.Open(filepath.Join(s.Dir, name)) })
	return fmt.Appendf(sums, "%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", Taut, s.Version, s.sum, modSum), err
}
