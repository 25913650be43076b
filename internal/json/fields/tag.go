package fields

import (
	"slices"
	"strings"
	"unicode"

	"github.com/taut/taut/internal/json/dialect"
)

// tag is what the json tag of a field says.
type tag struct {
	name    string // empty if it gives none
	options []string
}

func (t tag) has(option string) bool { return slices.Contains(t.options, option) }

func parseTag(text string, rules dialect.Rules) tag {
	if rules != dialect.V1 {
		return parseV2Tag(text)
	}
	name, rest, _ := strings.Cut(text, ",")
	if strings.ContainsFunc(name, spoilsV1Name) {
		name = ""
	}
	return tag{name, strings.Split(rest, ",")}
}

const quotes = "\"'`\\"

func spoilsV1Name(r rune) bool {
	if r >= ' ' && r <= '~' {
		return strings.ContainsRune(quotes, r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// parseV2Tag takes the word that each option starts with, and passes over what follows
// that. The options case and format keep their value, as in "case:strict".
func parseV2Tag(text string) (t tag) {
	parts := strings.Split(text, ",")
	if t.name = string([]rune(parts[0])); strings.ContainsAny(t.name, quotes) {
		t.name = leadingWord(t.name)
	}
	for _, part := range parts[1:] {
		option := leadingWord(part)
		if value, ok := strings.CutPrefix(part[len(option):], ":"); ok && (option == "case" || option == "format") {
			option += ":" + leadingWord(value)
		}
		t.options = append(t.options, option)
	}
	return t
}

// leadingWord returns the identifier that text starts with, if any.
func leadingWord(text string) string {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsNumber(r)) {
			return text[:i]
		}
	}
	return text
}

// isForeign reports whether the tag, whose text is given, asks for what only encoding/json can
// do. Go 1.27 refuses a format, in a way that lets it lose its place in the input.
func (t tag) isForeign(text string, rules dialect.Rules) bool {
	if rules == dialect.Experiment && (t.has("inline") || t.has("unknown") || strings.Contains(text, "'")) {
		return true
	}
	return rules != dialect.V1 && slices.ContainsFunc(t.options, func(option string) bool { return strings.HasPrefix(option, "format:") })
}
