package workspace

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
)

func TestWhereTautComesFrom(t *testing.T) {
	both := Source{Dir: "/clone", Version: "v1.2.3"}
	for _, c := range []struct {
		mod  string
		own  Source
		want string // the requirement, the replacements and the error
	}{
		{"module " + Taut, both, "[] 0 <nil>"},
		{"module app\nrequire " + Taut + " v1.0.0", both, "[] 0 <nil>"},
		{"module app\nreplace " + Taut + " => ../taut", both, anyVersion + "] 0 <nil>"},
		{"module app", both, anyVersion + "] 1 <nil>"},
		{"module app", Source{Version: "v1.2.3"}, "@v1.2.3] 0 <nil>"},
		{"module app", Source{}, "go mod edit -replace"},
	} {
		file, err := modfile.Parse("go.mod", []byte(c.mod), nil)
		if err != nil {
			t.Fatal(err)
		}
		w := Workspace{work: &modfile.WorkFile{Syntax: &modfile.FileSyntax{}}, modules: []*modfile.File{file}}
		requires, err := w.UseTaut(c.own)
		if got := fmt.Sprint(requires, len(w.work.Replace), err); !strings.Contains(got, c.want) {
			t.Errorf("%q with %+v: got %q, want %q in it", c.mod, c.own, got, c.want)
		}
	}
}
