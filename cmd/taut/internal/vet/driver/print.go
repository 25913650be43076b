package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Text returns the findings as file:line:col: message, and then the codecs.
func (r *Report) Text() string {
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "%s:%d:%d: ", shortPath(f.File), f.Line, f.Column)
		if f.Share != nil && *f.Share > 0 {
			fmt.Fprintf(&text, "%s of %s: ", percent(*f.Share), r.Measure)
		}
		fmt.Fprintf(&text, "%s (%s)\n", f.Message, f.Check)
	}
	for _, codec := range r.Codecs {
		if text.Len() > 0 {
			text.WriteByte('\n')
		}
		fmt.Fprintf(&text, "%s takes %s of %s", codec.Package, percent(codec.Share), r.Measure)
		if codec.Instead != "" {
			fmt.Fprintf(&text, "; %s does the same job", codec.Instead)
		}
		text.WriteByte('\n')
		for _, caller := range codec.Callers {
			fmt.Fprintf(&text, "%8s  from %s (%s:%d)\n", percent(caller.Share), caller.Function, shortPath(caller.File), caller.Line)
		}
	}
	return text.String()
}

// Notes returns the lines that go with the findings on standard error.
func (r *Report) Notes() string {
	var text strings.Builder
	if r.Unmatched {
		text.WriteString("the profile has no samples in these packages; is it of another program?\n")
	}
	if r.Measure != "" && len(r.Codecs) == 0 {
		fmt.Fprintf(&text, "the standard codecs take next to none of the %s\n", r.Measure)
	}
	if r.Hidden > 0 {
		fmt.Fprintf(&text, "cold findings hidden: %d (--min-share 0 shows them)\n", r.Hidden)
	}
	if n := r.fixable(); n > 0 {
		fmt.Fprintf(&text, "findings that --fix can mend: %d of %d\n", n, len(r.Findings))
	}
	return text.String()
}

func (r *Report) fixable() (n int) {
	for _, f := range r.Findings {
		if f.Fixable {
			n++
		}
	}
	return n
}

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }

// shortPath returns the path from the current folder, for a file under it.
func shortPath(name string) string {
	dir, _ := os.Getwd() // Without one, Rel fails.
	if short, err := filepath.Rel(dir, name); err == nil && filepath.IsLocal(short) {
		return short
	}
	return name
}
