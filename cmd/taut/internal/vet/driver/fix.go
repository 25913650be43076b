package driver

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2/maybe"
	"golang.org/x/tools/go/ast/astutil"
)

// Changes are fixed files, by name. They are in memory until they are written.
type Changes map[string]change

type change struct{ before, after []byte }

func (c Changes) add(findings []Finding) error {
	edits := map[string][]udiff.Edit{}
	for _, f := range findings {
		if !f.Fixable || overlap(edits[f.File], f.edits) {
			continue
		}
		if merged, ok := udiff.Merge(edits[f.File], f.edits); ok {
			edits[f.File] = merged
		}
	}
	for name, edits := range edits {
		file, ok := c[name]
		if !ok {
			text, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			file = change{text, text}
		}
		edited, err := udiff.ApplyBytes(file.after, edits)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if file.after, err = tidy(name, edited); err != nil {
			return err
		}
		c[name] = file
	}
	return nil
}

// overlap reports whether one fix edits text that another replaces. Merge would
// accept an insertion there, and move it in front of the replacement.
func overlap(taken, next []udiff.Edit) bool {
	return slices.ContainsFunc(next, func(a udiff.Edit) bool {
		return slices.ContainsFunc(taken, func(b udiff.Edit) bool { return a != b && a.Start < b.End && b.Start < a.End })
	})
}

// tidy formats the file, and drops fmt, the one import that a fix can leave
// unused. It keeps a byte order mark and Windows's line ends.
func tidy(name string, text []byte) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.ParseComments)
	if err != nil {
		return nil, compileError(err.Error())
	}
	for _, spec := range file.Imports {
		if spec.Path.Value == `"fmt"` && !astutil.UsesImport(file, "fmt") {
			alias := ""
			if spec.Name != nil {
				alias = spec.Name.Name
			}
			spec.Doc = nil // so that it stays, since it may head a group of imports
			astutil.DeleteNamedImport(fset, file, alias, "fmt")
			break
		}
	}
	var out bytes.Buffer
	if bom := "\uFEFF"; bytes.HasPrefix(text, []byte(bom)) {
		out.WriteString(bom)
	}
	if err := format.Node(&out, fset, file); err != nil {
		return nil, err
	}
	if first, _, _ := bytes.Cut(text, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte("\r\n")), nil
	}
	return out.Bytes(), nil
}

// Write replaces each file in one step. It refuses if one was edited meanwhile.
func (c Changes) Write() error {
	for name, file := range c {
		if now, err := os.ReadFile(name); err != nil || !bytes.Equal(now, file.before) {
			return fmt.Errorf("no file was changed, because %s was edited during the run", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c)) {
		target, err := filepath.EvalSymlinks(name)
		if err != nil {
			return err
		}
		if err := maybe.WriteFile(target, c[name].after, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Diff returns the changes as a patch for git apply or patch -p1.
func (c Changes) Diff() string {
	var patch strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		label := filepath.ToSlash(shortPath(name))
		patch.WriteString(udiff.Unified("a/"+label, "b/"+label, string(c[name].before), string(c[name].after)))
	}
	return patch.String()
}

// lineBefore returns the number that a line of a changed file had before.
func (c Changes) lineBefore(name string, line int) int {
	before := string(c[name].before)
	added := 0
	for _, edit := range udiff.Lines(before, string(c[name].after)) {
		start := 1 + strings.Count(before[:edit.Start], "\n")
		removed, inserted := strings.Count(before[edit.Start:edit.End], "\n"), strings.Count(edit.New, "\n")
		if line-added < start+inserted {
			return min(line-added, start+max(removed-1, 0))
		}
		added += inserted - removed
	}
	return line - added
}
