// Package workspace builds a program with the packages of the user's module,
// and leaves that module as it is.
//
// It writes a go.work in a temporary folder, which uses the user's modules
// beside new ones. In a workspace the go command honours each module's replace
// directives and never writes to its go.mod or go.sum. Files that must seem to
// lie in the user's folders go through an overlay.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// oldestGo is the version that taut needs.
const oldestGo = "go1.26.0"

// A Workspace is a temporary go.work.
type Workspace struct {
	Dir string // the temporary folder

	root    string // the folder of the user's go.work, or else go.mod
	cache   string // the folder of downloaded modules
	work    *modfile.WorkFile
	modules []*modfile.File   // the user's
	overlay map[string]string // real files, by the path at which they seem to be
}

// New makes a workspace in dir that has the modules of the current folder.
func New(ctx context.Context, dir string) (*Workspace, error) {
	var env struct{ GOMOD, GOWORK, GOVERSION, GOMODCACHE string }
	if err := decodeOutput(exec.CommandContext(ctx, "go", "env", "-json", "GOMOD", "GOWORK", "GOVERSION", "GOMODCACHE"), &env); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Dir: dir, cache: env.GOMODCACHE, work: &modfile.WorkFile{Syntax: &modfile.FileSyntax{}}, overlay: map[string]string{}}

	// The go line keeps the toolchain that the user's module chose, if that is new enough.
	toolchain := strings.FieldsFunc(env.GOVERSION, func(r rune) bool { return r == ' ' || r == '-' })[0]
	if version.Compare(toolchain, oldestGo) < 0 {
		toolchain = oldestGo
	}
	if err := w.work.AddGoStmt(strings.TrimPrefix(toolchain, "go")); err != nil {
		return nil, err
	}
	switch {
	case env.GOWORK != "" && env.GOWORK != "off":
		w.root = filepath.Dir(env.GOWORK)
		return w, w.adopt(env.GOWORK)
	case env.GOMOD != "" && env.GOMOD != os.DevNull:
		w.root = filepath.Dir(env.GOMOD)
		return w, w.use(w.root)
	}
	return nil, errors.New("there is no go.mod in this folder or above it; run this inside the module that has the type")
}

// adopt takes over the modules, replacements and sums of the user's go.work.
func (w *Workspace) adopt(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	theirs, err := modfile.ParseWork(path, text, nil)
	if err != nil {
		return err
	}
	absolute := func(dir string) string {
		if filepath.IsAbs(dir) {
			return dir
		}
		return filepath.Join(w.root, dir)
	}
	for _, use := range theirs.Use {
		err = errors.Join(err, w.use(absolute(use.Path)))
	}
	for _, r := range theirs.Replace {
		if r.New.Version == "" {
			r.New.Path = absolute(r.New.Path)
		}
		err = errors.Join(err, w.work.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version))
	}
	sums, sumsErr := readIfPresent(path + ".sum")
	return errors.Join(err, sumsErr, os.WriteFile(filepath.Join(w.Dir, "go.work.sum"), sums, 0o666))
}

func (w *Workspace) use(dir string) error {
	path := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return err
	}
	if file.Module == nil {
		return fmt.Errorf("%s has no module line", path)
	}
	w.modules = append(w.modules, file)
	return w.work.AddUse(dir, "")
}

// isUsers reports whether path is one of the user's own modules.
func (w *Workspace) isUsers(path string) bool {
	return slices.ContainsFunc(w.modules, func(f *modfile.File) bool { return f.Module.Mod.Path == path })
}

// AddModule adds a module with the given files. Its path
// decides which internal packages it may import.
func (w *Workspace) AddModule(path string, requires []module.Version, files map[string][]byte) error {
	dir, err := os.MkdirTemp(w.Dir, "module")
	if err != nil {
		return err
	}
	mod := fmt.Appendf(nil, "module %s\n\ngo %s\n", modfile.AutoQuote(path), w.work.Go.Version)
	for _, m := range requires {
		mod = fmt.Appendf(mod, "require %s %s\n", m.Path, m.Version)
	}
	err = os.WriteFile(filepath.Join(dir, "go.mod"), mod, 0o666)
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), text, 0o666))
	}
	return errors.Join(err, w.work.AddUse(dir, ""))
}

// ErrDownloaded is the error of [Workspace.Overlay] for a path in the module cache.
var ErrDownloaded = errors.New("the go command adds no file to a downloaded module")

// Overlay makes the go command see text at path.
func (w *Workspace) Overlay(path string, text []byte) error {
	if inner, err := filepath.Rel(w.cache, path); err == nil && filepath.IsLocal(inner) {
		return ErrDownloaded
	}
	w.overlay[path] = filepath.Join(w.Dir, "overlay"+strconv.Itoa(len(w.overlay)))
	return os.WriteFile(w.overlay[path], text, 0o666)
}

func readIfPresent(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}
