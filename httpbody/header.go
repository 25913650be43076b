package httpbody

import (
	"net/http"
	"strconv"
	"strings"
)

// Headers are read in place, since mime.ParseMediaType allocates a map for each.

// first is Header.Get for a key that is already canonical.
func first(h http.Header, key string) string {
	if values := h[key]; len(values) > 0 {
		return values[0]
	}
	return ""
}

// cut splits s at the first separator outside quotes, and trims the part before it.
func cut(s string, separator byte) (before, after string) {
	quoted := false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && quoted:
			i++
		case c == separator && !quoted:
			return strings.TrimSpace(s[:i]), s[i+1:]
		}
	}
	return strings.TrimSpace(s), ""
}

// parameter returns the value of one of the parameters after a media type, or "".
func parameter(parameters, name string) string {
	for parameters != "" {
		var pair string
		pair, parameters = cut(parameters, ';')
		if key, value := cut(pair, '='); strings.EqualFold(key, name) {
			return strings.Trim(value, "\" \t")
		}
	}
	return ""
}

// closeness is how closely a range in Accept names a media type.
type closeness int

const (
	unrelated closeness = iota
	anyType
	anySubtype
	exact
)

func closenessOf(mediaRange, mediaType string) closeness {
	switch {
	case strings.EqualFold(mediaRange, mediaType):
		return exact
	case mediaRange == "*/*" || mediaRange == "*":
		return anyType
	case strings.HasSuffix(mediaRange, "/*"):
		if n := len(mediaRange) - len("*"); n < len(mediaType) && strings.EqualFold(mediaRange[:n], mediaType[:n]) {
			return anySubtype
		}
	}
	return unrelated
}

// preference is what Accept says of one media type.
type preference struct {
	quality   float64
	closeness closeness
	position  int
}

func (p preference) beats(other preference) bool {
	switch {
	case p.quality != other.quality:
		return p.quality > other.quality
	case p.closeness != other.closeness:
		return p.closeness > other.closeness
	}
	return p.position < other.position
}

// preferenceFor finds the range that names mediaType most closely. Without any
// range, everything is acceptable.
func preferenceFor(accept []string, mediaType string) (found preference) {
	var variant preference // the best range for only a variant of mediaType, such as ;version=2
	position := 0
	for _, rest := range accept {
		for rest != "" {
			var item string
			if item, rest = cut(rest, ','); item == "" {
				continue
			}
			position++
			mediaRange, parameters := cut(item, ';')
			c := closenessOf(mediaRange, mediaType)
			if c == unrelated {
				continue
			}
			switch p := (preference{quality(parameters), c, position}); {
			case namesVariant(parameters):
				if p.beats(variant) {
					variant = p
				}
			case c > found.closeness:
				found = p
			}
		}
	}
	switch {
	case position == 0:
		return preference{quality: 1, closeness: anyType}
	case variant.closeness > found.closeness && variant.quality >= found.quality:
		// To refuse a variant is not to refuse the type, but who asks for one is best served by it.
		return variant
	}
	return found
}

// namesVariant reports whether a range has a parameter that our replies do not.
func namesVariant(parameters string) bool {
	for parameters != "" {
		var pair string
		pair, parameters = cut(parameters, ';')
		if key, _ := cut(pair, '='); !isOneOf(key, "", "q") && !isOneOf(parameter(pair, "charset"), "utf-8") {
			return true
		}
	}
	return false
}

// quality returns the q-value among parameters. One that is missing or malformed is 1.
func quality(parameters string) float64 {
	if text := parameter(parameters, "q"); text != "" {
		if q, err := strconv.ParseFloat(text, 64); err == nil && q >= 0 && q < 1 {
			return q
		}
	}
	return 1
}
