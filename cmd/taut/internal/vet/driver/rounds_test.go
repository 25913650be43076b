package driver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestAFixThatDoesNotCompileIsLeftOut(t *testing.T) {
	const text = "package p\n\nvar a = old1\nvar b = old2\nvar c = old3\nvar d = old4\n"
	fixes := map[string]string{"old1": "f(\n\t1,\n)", "old2": "undefined", "old3": "3", "old4": "bad syntax"}
	name := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	report, err := fixWith(func(changes Changes) (*Report, error) {
		now := text
		if file, ok := changes[name]; ok {
			now = string(file.after)
		}
		if strings.Contains(now, "undefined") {
			return nil, compileError("undefined")
		}
		report := &Report{Changes: changes}
		for old, fixed := range fixes {
			if at := strings.Index(now, old); at >= 0 {
				edit := udiff.Edit{Start: at, End: at + len(old), New: fixed}
				line := 1 + strings.Count(now[:at], "\n")
				report.Findings = append(report.Findings, Finding{File: name, Line: line, Fixable: true, edits: []udiff.Edit{edit}})
			}
		}
		return report, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := string(report.Changes[name].after), strings.NewReplacer("old1", fixes["old1"], "old3", "3").Replace(text); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if notes := report.Notes(); len(report.Findings) != 2 || notes != "fixes left out, since they would not compile: 2\n" {
		t.Errorf("%d findings remain, with the notes %q", len(report.Findings), notes)
	}
}
