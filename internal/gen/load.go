package gen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/internal/gen/source"
)

// Result is what one package's taut_gen.go should be, beside what it is.
type Result struct {
	// Path is that of the file.
	Path string
	// Stale has the marked types that the present file does not serve, each with its place.
	Stale []string

	have, want []byte // nil for no file
}

// IsCurrent reports whether the file is as it should be.
func (r *Result) IsCurrent() bool { return bytes.Equal(r.have, r.want) }

// IsWanted reports whether the package needs the file.
func (r *Result) IsWanted() bool { return r.want != nil }

// Write replaces or removes the file, in one step.
func (r *Result) Write() error {
	if !r.IsWanted() {
		return os.Remove(r.Path)
	}
	return maybe.WriteFile(r.Path, r.want, 0o666)
}

// Load generates, in memory, for the packages that match patterns from the folder
// dir. It leaves out those that neither have nor need a file. If some packages
// fail, it returns the others beside the error.
func Load(ctx context.Context, dir string, tags []string, patterns ...string) ([]*Result, error) {
	loaded, err := packages.Load(&packages.Config{
		Context: ctx,
		Dir:     dir,
		Mode:    packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax,
		// Stale code may not compile, here or in a dependency.
		BuildFlags: []string{"-tags=" + strings.Join(append(slices.Clip(tags), source.OffTag), ",")},
	}, patterns...)
	if err != nil {
		return nil, err
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	var results []*Result
	var errs []error
	for _, pkg := range loaded {
		if result, err := generate(pkg); err != nil {
			errs = append(errs, err)
		} else if result != nil {
			results = append(results, result)
		}
	}
	return results, errors.Join(errs...)
}

func generate(pkg *packages.Package) (*Result, error) {
	if len(pkg.GoFiles) == 0 {
		return nil, errorsOf(pkg)
	}
	if err := refuseStrayMarks(pkg); err != nil {
		return nil, err
	}
	r := &Result{Path: filepath.Join(pkg.Dir, source.FileName)}
	have, err := os.ReadFile(r.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// A checkout or an editor may have added a byte order mark and carriage returns.
	r.have = bytes.ReplaceAll(bytes.TrimPrefix(have, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	exists, ours := err == nil, bytes.HasPrefix(r.have, []byte(source.Header+"\n"))
	switch marked := source.HasMarks(pkg.Syntax); {
	case marked && exists && !ours:
		return nil, fmt.Errorf("%s does not start with %q, so it is not ours to replace; rename or remove it", r.Path, source.Header)
	case !marked && !ours && !slices.ContainsFunc(pkg.Errors, hidesMarks):
		return nil, nil
	case len(pkg.Errors) > 0:
		return nil, errorsOf(pkg)
	}

	p := &source.Package{Types: pkg.Types, Files: pkg.Syntax, Fset: pkg.Fset}
	outline, err := p.Outline(backends)
	if err != nil {
		return nil, err
	}
	if r.want, err = outline.Text(); err != nil {
		return nil, err
	}
	if file, err := parser.ParseFile(pkg.Fset, r.Path, append([]byte{}, r.have...), parser.SkipObjectResolution); err == nil {
		p.Files = append(p.Files, file)
	}
	for _, stale := range outline.Stale() {
		r.Stale = append(r.Stale, fmt.Sprintf("%s: %s", pkg.Fset.Position(stale.Type.Pos()), stale))
	}
	return r, nil
}

// refuseStrayMarks looks for marks in the files of the folder that were not loaded.
func refuseStrayMarks(pkg *packages.Package) error {
	entries, err := os.ReadDir(pkg.Dir)
	for _, entry := range entries {
		path := filepath.Join(pkg.Dir, entry.Name())
		if strings.HasSuffix(path, "_test.go") || filepath.Ext(path) == ".go" && slices.Contains(pkg.IgnoredFiles, path) {
			err = errors.Join(err, source.RefuseMarks(path))
		}
	}
	return err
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
