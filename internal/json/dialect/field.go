package dialect

import (
	"strings"
	"unicode"

	"github.com/taut/taut/internal/model"
)

// FieldTest judges a struct field. validName and quotable say whether v1 takes
// its name and its string option.
type FieldTest func(f model.Field, validName, quotable bool) bool

// IsV2Field is the [FieldTest] for rules that only this program's encoding/json knows.
func IsV2Field(f model.Field, validName, quotable bool) bool {
	return v2 && hasV2Rules(f, validName, quotable, isExperiment)
}

// MayBeV2Field is the [FieldTest] for whether [IsV2Field] holds in any build.
func MayBeV2Field(f model.Field, validName, quotable bool) bool {
	return hasV2Rules(f, validName, quotable, true)
}

func hasV2Rules(f model.Field, validName, quotable, experiment bool) bool {
	name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
	// Whether an unexported field is used depends on its methods.
	if name != "" && (!validName || !f.Exported) {
		return true
	}
	for option := range strings.SplitSeq(options, ",") {
		switch option {
		case "embed":
			return true
		case "string":
			if !quotable {
				return true
			}
		case "inline", "unknown": // what the experiment in Go 1.26 has for embed
			if experiment {
				return true
			}
		}
		if strings.ContainsFunc(option, func(r rune) bool { return !unicode.IsLetter(r) }) { // such as case: and format:
			return true
		}
	}
	return false
}
