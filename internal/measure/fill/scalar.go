package fill

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/measure/fake"
)

// keyName stands for the name of a field when the key of a map is filled.
const keyName = "key"

// text returns a string that suits a field of that name, or a list of them.
func (f *filler) text(name string) string {
	endsIn := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool {
			lower := strings.ToLower(name)
			return strings.HasSuffix(lower, suffix) || strings.HasSuffix(lower, suffix+"s")
		})
	}
	switch {
	case endsIn("email"):
		return f.Email()
	case endsIn("id", "token"):
		return f.UUID()
	case endsIn("url", "uri", "link"):
		return "https://example.com" + f.Path()
	case endsIn("name", "author"):
		return f.Name()
	case endsIn("description", "text", "body", "message", "comment", "note", "summary"):
		return f.Words(6, 14)
	case endsIn(keyName, "code", "kind", "type", "status", "tag"):
		return f.Word()
	}
	return f.Words(1, 3)
}

// integer returns a positive number that fits so many bits.
func (f *filler) integer(bits int) int { return f.Skewed(min(1e6, float64(uint64(1)<<(bits-1)))) }

func (f *filler) digits() string { return strconv.Itoa(f.integer(32)) }

func (f *filler) duration() time.Duration { return time.Duration(f.Skewed(1e5)) * time.Millisecond }

// bytes returns as many as a UUID or an IPv6 address has.
func (f *filler) bytes() []byte {
	return fake.List(f.Faker, 16, 16, func() byte { return byte(f.Uint32()) })
}
