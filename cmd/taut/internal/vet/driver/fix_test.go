package driver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestTidyKeepsHowWindowsSavedTheFile(t *testing.T) {
	windows := func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") }
	got, err := tidy("a.go", []byte(windows("package a\n\nimport f \"fmt\"\n\n// A comment.\nvar  x = `a\nb`")+"\nvar y int\n"))
	if want := windows("package a\n\n// A comment.\nvar x = `a\nb`\nvar y int\n"); err != nil || string(got) != want {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestTidyKeepsTheCommentAboveAnImport(t *testing.T) {
	got, err := tidy("a.go", []byte("package a\n\nimport (\n\t// standard library\n\t\"fmt\"\n\t\"os\"\n)\n"))
	if err != nil || !strings.Contains(string(got), "// standard library") || strings.Contains(string(got), "fmt") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLineBefore(t *testing.T) {
	changes := Changes{"a.go": {[]byte("a\nb\nc\nd\ne\nf\n"), []byte("a\nnew\nb\nC1\nC2\nd\nf\n")}}
	for i, want := range []int{1, 2, 2, 3, 3, 4, 6} {
		if got := changes.lineBefore("a.go", i+1); got != want {
			t.Errorf("line %d was %d, want %d", i+1, got, want)
		}
	}
	if got := changes.lineBefore("unchanged.go", 7); got != 7 {
		t.Errorf("line 7 of an unchanged file was %d", got)
	}
}

func TestWriteLeavesAFileThatWasEdited(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(name, []byte("edited"), 0o666); err != nil {
		t.Fatal(err)
	}
	err := Changes{name: {[]byte("loaded"), []byte("fixed")}}.Write()
	if now, _ := os.ReadFile(name); err == nil || string(now) != "edited" {
		t.Errorf("Write gave %v, and left %q", err, now)
	}
}

func TestFixInsideAnotherWaits(t *testing.T) {
	const text = "package p\n\nvar x = f(s)\n"
	at := strings.Index(text, "f(s)")
	outer := Finding{File: "p.go", Fixable: true, edits: []udiff.Edit{{Start: at, End: at + len("f(s)"), New: "g(s)"}}}
	inner := Finding{File: "p.go", Fixable: true, edits: []udiff.Edit{{Start: at + len("f(s"), End: at + len("f(s"), New: ".String()"}}}
	for want, findings := range map[string][]Finding{"g(s)": {outer, inner}, "f(s.String())": {inner, outer}} {
		changes := Changes{"p.go": {[]byte(text), []byte(text)}}
		if err := changes.add(findings); err != nil {
			t.Fatal(err)
		}
		if got := string(changes["p.go"].after); got != strings.Replace(text, "f(s)", want, 1) {
			t.Errorf("got %q, want %s in it", got, want)
		}
	}
}
