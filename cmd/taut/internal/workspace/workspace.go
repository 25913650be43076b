// Package workspace builds a program with the packages of the user's module,
// and leaves that module as it is.
//
// It writes a go.work in a temporary folder, which uses the user's modules
// beside new ones. In a workspace the go command honours each module's replace
// directives and never writes to its go.mod or go.sum. Files that must seem to
// lie in the user's folders go through an overlay.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// OldestGo is the version that taut needs.
const OldestGo = "go1.26.0"

// A Workspace is a temporary go.work.
type Workspace struct {
	Dir string // the temporary folder

	env       Env
	root      string // the folder of the user's go.work, or else go.mod
	work      *modfile.WorkFile
	modules   []*modfile.File   // the user's
	overlay   map[string]string // real files, by the path at which they seem to be
	files     int               // that the overlay has written
	cacheLink string            // see [Workspace.Unlock]
}

// Flags are the user's values of the go command's flags that a workspace takes over.
type Flags struct{ Overlay, ModFile string }

// New makes a workspace in dir that has the modules of the current folder, if it lies in any.
func New(env Env, dir string, flags Flags) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Dir: dir, env: env, work: &modfile.WorkFile{Syntax: &modfile.FileSyntax{}}, overlay: map[string]string{}}
	// The go line keeps the toolchain that the user's module chose, if that is new enough.
	toolchain := slices.MaxFunc([]string{env.Toolchain(), OldestGo}, version.Compare)
	if err := w.work.AddGoStmt(strings.TrimPrefix(toolchain, "go")); err != nil {
		return nil, err
	}
	if flags.Overlay != "" {
		if err := w.adoptOverlay(flags.Overlay); err != nil {
			return nil, err
		}
	}
	switch {
	case env.hasWork():
		w.root = filepath.Dir(env.GOWORK)
		return w, w.adopt(env.GOWORK)
	case !env.HasModule():
		return w, nil
	}
	if w.root = filepath.Dir(env.GOMOD); flags.ModFile != "" {
		w.overlay[env.GOMOD] = flags.ModFile
		if sums := strings.TrimSuffix(flags.ModFile, ".mod") + ".sum"; exists(sums) {
			w.overlay[filepath.Join(w.root, "go.sum")] = sums
		}
	}
	main, err := w.parse(cmp.Or(env.MainGoMod, env.GOMOD))
	if err != nil {
		return nil, err
	}
	return w, errors.Join(w.use(w.root), w.keepDefaults(main.Go, main.Godebug))
}

// keepDefaults gives programs the GODEBUG defaults that these lines of the user's would, since
// the go command takes those from a go.work alone.
func (w *Workspace) keepDefaults(goLine *modfile.Go, settings []*modfile.Godebug) error {
	language := "go" + unstatedGo
	if goLine != nil {
		language = version.Lang("go" + goLine.Version)
	}
	err := w.work.AddGodebug("default", language)
	for _, setting := range settings {
		err = errors.Join(err, w.work.AddGodebug(setting.Key, setting.Value))
	}
	return err
}

// unstatedGo is what the go command assumes of a module that has no go line.
const unstatedGo = "1.16"

// adopt takes over the modules, replacements and sums of the user's go.work.
func (w *Workspace) adopt(path string) error {
	text, err := w.read(path)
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
	return errors.Join(err, sumsErr, w.keepDefaults(theirs.Go, theirs.Godebug), os.WriteFile(filepath.Join(w.Dir, "go.work.sum"), sums, 0o666))
}

func (w *Workspace) parse(path string) (*modfile.File, error) {
	text, err := w.read(path)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(path, text, nil)
}

func (w *Workspace) use(dir string) error {
	path := filepath.Join(dir, "go.mod")
	file, err := w.parse(path)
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

func readIfPresent(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
