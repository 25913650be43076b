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

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/tools/go/packages"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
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
	loaded, err := load(ctx, dir, tags, patterns)
	if err != nil {
		return nil, err
	}
	var results []*Result
	var errs []error
	for _, pkg := range loaded {
		switch result, err := generate(pkg); {
		case err != nil:
			// Each package that imports a broken one has that one's errors.
			if !slices.ContainsFunc(errs, func(other error) bool { return other.Error() == err.Error() }) {
				errs = append(errs, err)
			}
		case result == nil:
		case !result.IsCurrent() && pkg.Module != nil && !pkg.Module.Main:
			errs = append(errs, fmt.Errorf("%s is stale, but belongs to the dependency %s; run taut gen in that module", result.Path, pkg.Module.Path))
		default:
			results = append(results, result)
		}
	}
	return results, errors.Join(errs...)
}

func generate(pkg *packages.Package) (*Result, error) {
	if pkg.Dir == "" {
		return nil, errorsOf(pkg)
	}
	others, err := otherFiles(pkg)
	for _, path := range others {
		err = errors.Join(err, source.RefuseMarks(path))
	}
	if err != nil {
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
	case len(pkg.GoFiles) == 0 && ours:
		return r, nil
	case len(pkg.GoFiles) == 0:
		return nil, errorsOf(pkg)
	case marked && exists && !ours:
		return nil, fmt.Errorf("%s does not start with %q, so it is not ours to replace; rename or remove it", r.Path, source.Header)
	case !marked && !ours && !slices.ContainsFunc(pkg.Errors, hidesMarks):
		return nil, nil
	}
	for each := range packages.Postorder([]*packages.Package{pkg}) {
		if len(each.Errors) > 0 {
			return nil, errorsOf(each)
		}
	}

	p := &source.Package{Types: pkg.Types, Files: pkg.Syntax, Fset: pkg.Fset}
	for _, path := range others {
		file, _ := parser.ParseFile(pkg.Fset, path, nil, parser.SkipObjectResolution) // what does parse is enough
		if file != nil && file.Name.Name == pkg.Name {
			p.Others = append(p.Others, file)
		}
	}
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
