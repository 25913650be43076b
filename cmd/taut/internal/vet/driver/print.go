package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Text returns the summary of the profile, if there is one, and then the findings as file:line:col: message.
func (r *Report) Text() string {
	var text strings.Builder
	if r.Summary != nil {
		text.WriteString(r.summaryText())
		if len(r.Findings) > 0 {
			text.WriteByte('\n')
		}
	}
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "%s:%d:%d: ", shortPath(f.File), f.Line, f.Column)
		if f.Share != nil && *f.Share > 0 {
			fmt.Fprintf(&text, "%s of %s: ", percent(*f.Share), r.Measure)
		}
		fmt.Fprintf(&text, "%s (%s)\n", f.Message, f.Check)
	}
	return text.String()
}

// Notes returns the lines that go with the findings on standard error.
func (r *Report) Notes() string {
	var text strings.Builder
	if r.Unmatched {
		text.WriteString("the profile has no samples in these packages; is it of another program?\n")
	}
	if r.Hidden > 0 && r.Summary != nil {
		fmt.Fprintf(&text, "cold findings hidden: %d (--all shows them)\n", r.Hidden)
	} else if r.Hidden > 0 {
		fmt.Fprintf(&text, "findings hidden, since they are in no loop or handler: %d (--all shows them)\n", r.Hidden)
	}
	if r.unfit > 0 {
		fmt.Fprintf(&text, "fixes left out, since they would not compile: %d\n", r.unfit)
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
