// Package docs_test keeps the code in the README and in these pages from going stale.
package docs_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("..")

var goBlock = regexp.MustCompile("(?ms)^[ \t]*```go[ \t\r]*$(.*?)^[ \t]*```")

// A block of Go must be a run of lines from a file that is compiled, at best an example
// with checked output. Only white space may differ.
func TestEveryGoBlockIsCompiled(t *testing.T) {
	var pages, sources []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.ContainsAny(entry.Name()[:1], "._"):
			return fs.SkipDir
		case path.Ext(name) == ".md":
			pages = append(pages, name)
		case isCompiled(name):
			sources = append(sources, lines(read(t, name)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}

	blocks := 0
	for _, page := range pages {
		text := read(t, page)
		for _, at := range goBlock.FindAllStringSubmatchIndex(text, -1) {
			blocks++
			code := text[at[2]:at[3]]
			want := lines(code)
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, want) }) {
				t.Errorf("%s:%d: no compiled file has these lines; put them in an example:%s", page, 1+strings.Count(text[:at[0]], "\n"), code)
			}
		}
	}
	if blocks == 0 {
		t.Errorf("found no code in %v", pages)
	}
}

// isCompiled reports whether the tests of a file's module build it. Code that needs
// a module of its own is in the scripts named docs.txtar, which cmd/taut's tests run.
func isCompiled(name string) bool {
	if strings.Contains(name, "testdata/") {
		return path.Base(name) == "docs.txtar"
	}
	matches, _ := build.Default.MatchFile(path.Join("..", path.Dir(name)), path.Base(name))
	return matches
}

// lines returns the lines that are not blank, without indentation or alignment, each between newlines.
func lines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			out.WriteString("\n" + strings.Join(words, " "))
		}
	}
	return out.String() + "\n"
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
