package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

// UseVendor takes the user's dependencies from their vendor folder, if they
// have one, since they may be patched or private. It returns those modules.
//
// A vendor folder has only the packages that the user imports, so the modules
// that are needed whole come from their usual source.
func (w *Workspace) UseVendor(whole []string) ([]module.Version, error) {
	vendor := filepath.Join(w.root, "vendor")
	list, err := readIfPresent(filepath.Join(vendor, "modules.txt"))
	if err != nil {
		return nil, err
	}
	var used []module.Version
	for _, m := range parseVendorList(string(list)) {
		if slices.Contains(whole, m.Path) || w.isUsers(m.Path) {
			continue
		}
		dir := filepath.Join(vendor, filepath.FromSlash(m.Path))
		if err := w.Overlay(filepath.Join(dir, "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", m.Path, m.goVersion)); err != nil {
			return nil, err
		}
		if err := w.work.AddReplace(m.Path, "", dir, ""); err != nil {
			return nil, err
		}
		used = append(used, m.Version)
	}
	return used, nil
}

type vendored struct {
	module.Version
	goVersion string
}

// parseVendorList reads modules.txt, where a module is "# PATH VERSION", perhaps
// with a replacement, and then perhaps "## explicit; go VERSION".
func parseVendorList(list string) (modules []vendored) {
	for line := range strings.Lines(list) {
		switch words := strings.Fields(line); {
		case len(words) >= 3 && words[0] == "#" && words[2] != "=>":
			modules = append(modules, vendored{module.Version{Path: words[1], Version: words[2]}, unstatedGo})
		case len(words) >= 3 && words[0] == "##" && words[len(words)-2] == "go" && len(modules) > 0:
			modules[len(modules)-1].goVersion = words[len(words)-1]
		}
	}
	return modules
}
