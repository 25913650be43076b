package driver

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/vet/cost"
)

// mostCallers is how many lines are listed for each owner. The JSON has the rest.
const mostCallers = 3

// summaryText returns the codecs' share, what reaches it, and then where it lies.
func (r *Report) summaryText() string {
	if len(r.Codecs) == 0 {
		return fmt.Sprintf("Codecs take %s of %s, so faster ones would not help.\n", percent(r.CodecShare), r.Measure)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Codecs take %s of %s: %s in your code, and %s in dependencies.\n",
		percent(r.CodecShare), r.Measure, percent(r.OwnShare), percent(r.DependencyShare))
	writeWays(&text, r.Ways, false, "To reach it:")
	writeWays(&text, r.Ways, true, "Or, with a plain go build:")
	for _, codec := range r.Codecs {
		remark := ""
		if codec.Package == cost.Taut {
			remark = ", which serves these calls already"
		} else if !codec.Reached {
			remark = ", which taut does not reach"
		}
		fmt.Fprintf(&text, "\n%7s  %s%s\n", percent(codec.Share), codec.Package, remark)
		for _, owner := range codec.Owners {
			fmt.Fprintf(&text, "%7s    in %s\n", percent(owner.Share), owner.Name)
			writeCallers(&text, codec.Callers, owner.Name)
		}
	}
	return text.String()
}

func writeWays(text *strings.Builder, ways []cost.Way, optional bool, heading string) {
	heading += "\n"
	for _, way := range ways {
		if way.Optional != optional {
			continue
		}
		line := way.Do
		if way.Import != "" {
			line += " // " + way.Import
		}
		fmt.Fprintf(text, "%s%7s  %s\n", heading, percent(way.Share), line)
		heading = ""
	}
}

func writeCallers(text *strings.Builder, callers []cost.Caller, owner string) {
	written := 0
	for _, caller := range callers {
		if caller.Owner != owner || written == mostCallers {
			continue
		}
		file := shortPath(caller.File)
		if owner != cost.OwnCode && filepath.IsAbs(file) {
			file = path.Base(caller.File) // The rest says only where the module cache was.
		}
		fmt.Fprintf(text, "%7s      %s (%s:%d)\n", percent(caller.Share), shortName(caller.Function), file, caller.Line)
		written++
	}
}

var (
	typeArguments = regexp.MustCompile(`\[.*\]`) // They are the compiler's shapes, and long.
	majorVersion  = regexp.MustCompile(`/v\d+\.`)
)

// shortName turns x.org/lib/v2.(*T[go.shape.int]).M into lib.(*T[...]).M.
func shortName(function string) string {
	return path.Base(majorVersion.ReplaceAllString(typeArguments.ReplaceAllString(function, "[...]"), "."))
}
