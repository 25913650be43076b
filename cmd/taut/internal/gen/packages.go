package gen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// load returns the packages that match patterns, without their generated code:
// that may not compile if it is stale, here or in a dependency.
func load(ctx context.Context, dir string, tags, patterns []string) ([]*packages.Package, error) {
	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		// The go command would make a package of just that file, and the marks of the others would be lost.
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(dir, pattern)
		}
		if info, err := os.Stat(pattern); err == nil && !info.IsDir() && filepath.Ext(pattern) == ".go" {
			if patterns[i], err = filepath.Abs(filepath.Dir(pattern)); err != nil {
				return nil, err
			}
		}
	}
	list := func(mode packages.LoadMode, tags []string) ([]*packages.Package, error) {
		return workspace.LoadTypes(&packages.Config{
			Context: ctx,
			Dir:     dir,
			Mode:    mode | packages.NeedName | packages.NeedFiles | packages.NeedModule,
			// The files of imported types are read for their build constraints, so their paths must be whole.
			BuildFlags: []string{"-trimpath=false", "-tags=" + strings.Join(tags, ",")},
		}, patterns...)
	}
	loaded, err := list(packages.NeedImports|packages.NeedTypes|packages.NeedSyntax, append(slices.Clip(tags), source.OffTag))
	if err != nil {
		return nil, err
	}
	// A wildcard has passed over the folders in which only the generated file is left.
	withCode, err := list(0, tags)
	if err != nil {
		return nil, err
	}
	for _, pkg := range withCode {
		if slices.Equal(pkg.GoFiles, []string{filepath.Join(pkg.Dir, source.FileName)}) &&
			!slices.ContainsFunc(loaded, func(other *packages.Package) bool { return other.ID == pkg.ID }) {
			pkg.GoFiles = nil
			loaded = append(loaded, pkg)
		}
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	return loaded, nil
}

// otherFiles returns the paths of the tests of pkg, and of the Go files that only other builds have.
func otherFiles(pkg *packages.Package) (paths []string, err error) {
	entries, err := os.ReadDir(pkg.Dir)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(pkg.Dir, entry.Name())
		if name[0] == '.' || name[0] == '_' || name == source.FileName || entry.IsDir() {
			continue // such as an editor's lock
		}
		if strings.HasSuffix(name, "_test.go") || filepath.Ext(name) == ".go" && slices.Contains(pkg.IgnoredFiles, path) {
			paths = append(paths, path)
		}
	}
	return paths, err
}

func hidesMarks(err packages.Error) bool { return err.Kind == packages.ParseError }

// errorsOf returns the errors of pkg of the most exact kind, since the go command repeats the others.
func errorsOf(pkg *packages.Package) error {
	byKind := map[packages.ErrorKind][]error{}
	for _, err := range pkg.Errors {
		byKind[err.Kind] = append(byKind[err.Kind], errors.New(strings.TrimPrefix(err.Error(), "-: ")))
	}
	for _, kind := range []packages.ErrorKind{packages.ParseError, packages.TypeError, packages.ListError} {
		if byKind[kind] != nil {
			return errors.Join(byKind[kind]...)
		}
	}
	return errors.Join(byKind[packages.UnknownError]...)
}
