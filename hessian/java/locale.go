package java

import (
	"cmp"
	"slices"
	"strings"
)

// Locale is java.util.Locale. The zero value is Locale.ROOT.
type Locale struct {
	Language   string // zh
	Script     string // Hans
	Country    string // CN
	Variant    string // POSIX
	Extensions string // u-nu-thai
}

// ParseLocale splits what Java's toString gives, such as zh_CN_#Hans. Like
// Java's constructor, it does not check the parts.
func ParseLocale(s string) Locale {
	var l Locale
	s, tail, _ := strings.Cut(s, "_#")
	l.Language, s, _ = strings.Cut(s, "_")
	l.Country, l.Variant, _ = strings.Cut(s, "_")
	// A script has four letters, and an extension starts with a key of one.
	// Java 8 puts a hyphen between the two, and later versions an underscore.
	switch i := strings.IndexAny(tail, "_-"); i {
	case -1:
		l.Script = tail
	case 1:
		l.Extensions = tail
	default:
		l.Script, l.Extensions = tail[:i], tail[i+1:]
	}
	return l
}

// String returns what Java's toString does, such as zh_CN_#Hans.
func (l Locale) String() string {
	if l.Language == "" && l.Country == "" {
		return ""
	}
	s, tail := l.Language, join("_", l.Script, l.Extensions)
	if l.Country != "" || l.Variant != "" || tail != "" {
		s += "_" + l.Country
	}
	return join("_#", join("_", s, l.Variant), tail)
}

// LanguageTag returns the parts in the order of BCP 47, such as zh-Hans-CN.
func (l Locale) LanguageTag() string {
	return join("-", cmp.Or(l.Language, "und"), l.Script, l.Country, strings.ReplaceAll(l.Variant, "_", "-"), l.Extensions)
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// MarshalHessian implements hessian.Marshaler.
func (l Locale) MarshalHessian() (any, error) {
	return textWire{header{classLocale}, l.String()}, nil
}

// UnmarshalHessian reads both lite's handle and Caucho's.
func (l *Locale) UnmarshalHessian(decode func(any) error) error {
	var w textWire
	if err := read(decode, &w, classLocale, classCauchoLocale); err != nil {
		return err
	}
	*l = ParseLocale(w.Value)
	return nil
}
