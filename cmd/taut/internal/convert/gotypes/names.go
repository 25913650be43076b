package gotypes

import (
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// namer hands out the names of one scope. It counts how often each was wanted.
type namer map[string]int

// take returns the first of the names that is free, or else the first with a number.
func (n namer) take(names ...string) string {
	name := names[max(slices.IndexFunc(names, func(name string) bool { return n[name] == 0 }), 0)]
	for base := name; n[name] > 0; {
		n[base]++
		name = base + strconv.Itoa(n[base])
	}
	n[name]++
	return name
}

var (
	// word matches userID as user and ID. It has only what Go allows in a name.
	word        = regexp.MustCompile(`\p{Lu}+[^\PL\p{Lu}]*|[^\PL\p{Lu}]+|\p{Nd}+`)
	initialisms = []string{"API", "HTML", "HTTP", "ID", "IP", "JSON", "SQL", "URI", "URL", "UUID", "XML"}
)

// exported makes an exported Go name of any text.
func exported(text string) string {
	const maxLength = 100 // in bytes of text
	var name strings.Builder
	for _, w := range word.FindAllString(text[:min(len(text), maxLength)], -1) {
		letters := []rune(w)
		if upper := strings.ToUpper(w); slices.Contains(initialisms, upper) {
			letters = []rune(upper)
		}
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	if !token.IsExported(name.String()) {
		return "X" + name.String()
	}
	return name.String()
}

// typeNames returns the names for a class: without its package, and then with the end of that.
func typeNames(class, suffix string) []string {
	dot := strings.LastIndexByte(class, '.')
	dotBefore := strings.LastIndexByte(class[:max(dot, 0)], '.')
	return []string{exported(class[dot+1:]) + suffix, exported(class[dotBefore+1:]) + suffix}
}
