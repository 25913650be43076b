package fields

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/kernel/model"
)

// json/v2 refuses many a struct that encoding/json makes the best of. taut runs only the
// structs that it plainly takes, and leaves it to word its objection to any other.

// For returns what a call with those flags sees of the struct type t.
func For(t reflect.Type, flags settings.Flags) Struct {
	s := Of(model.Of(t))
	if !flags.Has(settings.V2) {
		return s
	}
	s.Foreign = s.Foreign || !isPlain(t, map[reflect.Type]bool{})
	for k := range s.Fields {
		f := &s.Fields[k]
		ignoresCase := parseV2Tag(f.Declared().Tag.Get("json")).has("case:ignore")
		f.StrictCase = f.StrictCase || !ignoresCase && !flags.Has(settings.FoldsNames)
		f.OmitZero = f.OmitZero || flags.Has(settings.OmitsAllZeros)
		s.Foreign = s.Foreign || f.Quoted && !isNumber(pointee(f.Declared().Type))
	}
	s.ForeignToDecode = s.Foreign || slices.ContainsFunc(s.Fields, Field.isHidden) || s.Fallback != nil && s.Fallback.isHidden()
	return s
}

func isNumber(t model.Type) bool {
	return t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64 && !t.PointerMethods().Has(codecMethods)
}

// isHidden reports whether f lies behind an embedded pointer that cannot be set.
func (f Field) isHidden() bool {
	hops, _ := f.Location()
	return slices.ContainsFunc(hops, func(hop Hop) bool { return !hop.Exported })
}

// isPlain reports whether json/v2 has nothing against the struct t and those that it embeds.
func isPlain(t reflect.Type, entered map[reflect.Type]bool) bool {
	if entered[t] {
		return true
	}
	entered[t] = true
	names, isMeant := map[string]bool{}, t.NumField() == 0
	for f := range t.Fields() {
		text, hasTag := f.Tag.Lookup("json")
		tag, inner := parseV2Tag(text), pointee(model.Of(f.Type))
		isMeant = isMeant || hasTag || f.IsExported() || f.Anonymous
		name := tag.name
		switch embeds := tag.has("embed") || f.Anonymous && name == ""; {
		case text == "-", !hasTag && !f.IsExported() && !f.Anonymous:
			continue
		case !isPlainTag(text), embeds && text != "" && text != ",embed":
			return false
		case embeds && inner.Kind() == reflect.Struct && (f.Anonymous || f.IsExported()):
			if inner.PointerMethods().Has(codecMethods) || !isPlain(model.Reflect(inner), entered) {
				return false
			}
			continue
		case !f.IsExported(), embeds && (text == "" || !isFallback(inner) || inner != rawMessage && inner.PointerMethods().Has(codecMethods)):
			return false
		case !embeds && name == "":
			name = f.Name
		}
		if names[name] {
			return false
		}
		names[name] = true
	}
	return isMeant
}

func isPlainTag(text string) bool {
	if !utf8.ValidString(text) || strings.ContainsAny(text, quotes) {
		return false
	}
	options, met := strings.Split(text, ",")[1:], map[string]bool{}
	for _, option := range options {
		word := leadingWord(option)
		switch meant := strings.ToLower(strings.ReplaceAll(word, "_", "")); {
		case met[word]:
			return false
		case option == "case:ignore", option == "case:strict":
		case word == "" || word != option, meant == "case", meant == "format":
			return false
		case meant != word && slices.Contains([]string{"embed", "omitzero", "omitempty", "string"}, meant):
			return false
		}
		met[word] = true
	}
	return true
}

// AppendFolded appends the form of name that json/v2 compares where case does not count.
func AppendFolded(dst []byte, name string) []byte {
	for _, r := range name {
		switch {
		case r == '_', r == '-':
		case r >= 'a' && r <= 'z':
			dst = append(dst, byte(r)&^0x20)
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		default:
			least := r
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				least = min(least, other)
			}
			dst = utf8.AppendRune(dst, least)
		}
	}
	return dst
}
