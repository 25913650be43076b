package driver

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/internal/vet/cost"
)

// summarize sets what the report says of the whole program that the profile is of.
func summarize(r *Report, pkgs []*packages.Package, opts Options) {
	modules := cost.Modules{}
	for pkg := range packages.Postorder(pkgs) {
		if pkg.Module != nil {
			modules[pkg.Module.Path] = pkg.Module.Main
		}
	}
	r.Measure = opts.Profile.Measure
	r.Unmatched = !slices.ContainsFunc(pkgs, func(pkg *packages.Package) bool {
		// Files that are named one by one have no import path to go by.
		return pkg.PkgPath == cost.LooseFiles || !isTestMain(pkg) && isSampled(pkg, opts.Profile)
	})
	r.Summary = new(opts.Profile.Summarize(modules, mainPackage(pkgs, opts.Profile, r.Unmatched), opts.MinShare))
}

func isTestMain(pkg *packages.Package) bool {
	return pkg.Name == "main" && strings.HasSuffix(pkg.ID, ".test")
}

func isSampled(pkg *packages.Package, profile *cost.Profile) bool {
	return slices.ContainsFunc(pkg.GoFiles, func(name string) bool { return profile.Covers(fileOf(pkg.Types, modulePath(pkg), name)) })
}

func modulePath(pkg *packages.Package) string {
	if pkg.Module == nil {
		return ""
	}
	return pkg.Module.Path
}

// mainPackage returns the command that the profile is of, as an argument of
// taut build. It returns "" if it cannot tell.
func mainPackage(pkgs []*packages.Package, profile *cost.Profile, unmatched bool) string {
	commands := slices.DeleteFunc(slices.Clone(pkgs), func(pkg *packages.Package) bool {
		return pkg.Name != "main" || pkg.ID != pkg.PkgPath || isTestMain(pkg) || pkg.PkgPath == cost.LooseFiles
	})
	// Samples in cmd/a/main.go also match a main.go in the module's root, so the deepest comes first.
	slices.SortFunc(commands, func(a, b *packages.Package) int { return len(b.PkgPath) - len(a.PkgPath) })
	for _, fits := range []func(*packages.Package) bool{
		func(pkg *packages.Package) bool { return isSampled(pkg, profile) },
		func(pkg *packages.Package) bool { return path.Base(pkg.PkgPath) == profile.Binary },
		func(*packages.Package) bool { return len(commands) == 1 && !unmatched },
	} {
		if i := slices.IndexFunc(commands, fits); i >= 0 {
			return asArgument(commands[i])
		}
	}
	return ""
}

func asArgument(pkg *packages.Package) string {
	dir := shortPath(pkg.Dir)
	if filepath.IsAbs(dir) {
		return pkg.PkgPath
	}
	return strings.TrimSuffix("./"+filepath.ToSlash(dir), "/.")
}
