package gobuild

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// supplierPath is that of a module with no code, which only requires taut.
const supplierPath = workspace.Taut + "/tautbuild"

// supplyTaut returns a workspace in which the programs import their hooks, and
// all else is as in the plain build.
func (b *build) supplyTaut(ctx context.Context) (*workspace.Workspace, error) {
	// A vendor folder may lack packages that only taut needs. Their modules then come from their usual source.
	for whole := []string(nil); ; {
		w, err := b.newWorkspace(whole)
		if err != nil {
			return nil, err
		}
		cmd, err := w.WithPackages(ctx, "list", slices.Concat(listArgs, b.listFlags(), b.packages)...)
		if err != nil {
			return nil, err
		}
		hooked, err := list(cmd)
		if err != nil {
			return nil, err
		}
		lacking := b.lacking(hooked)
		if lacking == nil {
			return w, b.compare(hooked, whole)
		}
		at := slices.IndexFunc(workspace.TautsModules, func(module string) bool { return strings.HasPrefix(lacking.ImportPath, module+"/") })
		if at < 0 || !b.isVendored() || slices.Contains(whole, workspace.TautsModules[at]) {
			return nil, fmt.Errorf("the taut that this module depends on cannot be loaded, or is older than this command: %s", lacking.Error.Err)
		}
		whole = append(whole, workspace.TautsModules[at])
	}
}

func (b *build) newWorkspace(whole []string) (*workspace.Workspace, error) {
	dir, err := os.MkdirTemp(b.dir, "")
	if err != nil {
		return nil, err
	}
	w, err := workspace.New(b.env, dir, workspace.Flags{Overlay: b.values["overlay"], ModFile: b.values["modfile"]})
	if err != nil {
		return nil, err
	}
	for _, p := range b.programs {
		if w.IsDownloaded(p.Dir) {
			if err := w.Unlock(p.Module.place()); err != nil {
				return nil, err
			}
		}
	}
	for _, p := range b.programs {
		if err := b.addImport(w, p); err != nil {
			return nil, err
		}
	}
	own := workspace.OwnSource()
	requires, err := w.UseTaut(own)
	if err != nil {
		return nil, err
	}
	if b.isVendored() {
		vendored, err := w.UseVendor(whole)
		if requires = append(requires, vendored...); err != nil {
			return nil, err
		}
	}
	sums, err := own.Sums()
	return w, errors.Join(err, w.AddModule(supplierPath, requires, map[string][]byte{"go.sum": sums}))
}

// place returns nothing for the standard library, which is in no module.
func (m *listedModule) place() (path, dir, goMod string) {
	if m == nil {
		return "", "", ""
	}
	return m.Path, m.Dir, m.GoMod
}

func (b *build) isVendored() bool {
	return slices.ContainsFunc(b.plain, func(p *listed) bool { return p.Module != nil && !p.Module.Main && p.Module.Dir == "" })
}

// lacking returns a package that taut adds, but that cannot be loaded.
func (b *build) lacking(hooked []*listed) *listed {
	for _, pkg := range hooked {
		if pkg.Error != nil && pkg.DepOnly && !slices.ContainsFunc(b.plain, func(p *listed) bool { return p.ImportPath == pkg.ImportPath }) {
			return pkg
		}
	}
	return nil
}

// compare makes sure that each package of the plain build is the same in the hooked one.
func (b *build) compare(hooked []*listed, whole []string) error {
	byPath := byImportPath(hooked)
	for _, was := range b.plain {
		switch is := byPath[was.ImportPath]; {
		case is == nil || was.Module == nil || is.Module == nil:
		case is.Module.Version != was.Module.Version:
			return fmt.Errorf("this build has %s %s, and with taut it would have %s; to move to that, run:\n\tgo get %[1]s@%[3]s",
				was.Module.Path, was.Module.Version, is.Module.Version)
		case was.Module.Dir == "" && slices.Contains(whole, was.Module.Path) && !sameFiles(was.Dir, is.Dir):
			return fmt.Errorf("taut needs more of %s than the vendor folder has, and cannot take it from elsewhere, since %s has been changed; "+
				"import _ %q in your module, and vendor again", was.Module.Path, was.Dir, b.programs[0].hook)
		}
	}
	return nil
}

// sameFiles reports whether each Go file in a vendored package is as in its source.
func sameFiles(vendored, source string) bool {
	entries, err := os.ReadDir(vendored)
	return err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		ours, _ := os.ReadFile(filepath.Join(vendored, entry.Name())) // one that cannot be read will fail the build
		theirs, _ := os.ReadFile(filepath.Join(source, entry.Name()))
		return isFile(entry.Name()) && !bytes.Equal(ours, theirs)
	})
}
