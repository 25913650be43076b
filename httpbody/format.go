package httpbody

import (
	"slices"
	"strings"

	"github.com/taut/taut/json"
)

// Format is a codec and the media types that stand for it.
type Format struct {
	// MediaTypes are its names, without parameters. The first is the usual one.
	MediaTypes []string
	// Append appends the encoding of v to dst. It must not keep dst.
	Append func(dst []byte, v any) ([]byte, error)
	// Unmarshal decodes data into v. Neither it nor v may keep data. Its errors
	// get status 400, unless they are an [*Error].
	Unmarshal func(data []byte, v any) error
	// Handles reports whether the format is for values such as v. If it is nil, it is for all.
	Handles func(v any) bool
	// Binary says that the format is not text, so a charset means nothing to it.
	Binary bool

	arenas *arenaPool // set by WithArena
}

const jsonType = "application/json"

var jsonFormat = Format{MediaTypes: []string{jsonType}, Append: json.Append, Unmarshal: json.Unmarshal}.
	WithArena(func() Arena { return new(json.Arena) })

func (f *Format) handles(v any) bool { return f.Handles == nil || f.Handles(v) }

func differsFromJSON(f Format) bool {
	return slices.ContainsFunc(f.MediaTypes, func(name string) bool { return !strings.EqualFold(name, jsonType) })
}

// DefaultLimit is the size of the largest body that is decoded, unless a [Config] says otherwise.
const DefaultLimit = 32 << 20

// Config is a set of formats and a limit. Its zero value has JSON and [DefaultLimit].
// It is safe for concurrent use.
type Config struct {
	// Formats are spoken beside JSON. Where several have one media type, the first
	// that handles the value is used, and the built-in JSON comes last.
	Formats []Format
	// Limit is the most bytes that a body may have after decompression.
	Limit int64
	// Decompress lets [Config.Decode] take requests in gzip. A small one can then cost as
	// much as a plain one of Limit bytes, whatever a [net/http.MaxBytesReader] or a proxy allows.
	Decompress bool
}

func (c Config) limit() int64 {
	if c.Limit == 0 {
		return DefaultLimit
	}
	return c.Limit
}

// named returns the format for v that has the media type, and its own spelling of that.
func (c Config) named(mediaType string, v any) (*Format, string) {
	for i := range c.Formats {
		for _, name := range c.Formats[i].MediaTypes {
			if strings.EqualFold(name, mediaType) && c.Formats[i].handles(v) {
				return &c.Formats[i], name
			}
		}
	}
	if strings.EqualFold(mediaType, jsonType) {
		return &jsonFormat, jsonType
	}
	return nil, ""
}

// formatOf is like named, and takes a type such as application/problem+json as JSON.
func (c Config) formatOf(mediaType string, v any) *Format {
	const suffix = "+json"
	format, _ := c.named(mediaType, v)
	if format == nil && strings.EqualFold(mediaType[max(len(mediaType)-len(suffix), 0):], suffix) {
		format, _ = c.named(jsonType, v)
	}
	return format
}

// offersChoice reports whether v has a format other than JSON.
func (c Config) offersChoice(v any) bool {
	return slices.ContainsFunc(c.Formats, func(f Format) bool { return differsFromJSON(f) && f.handles(v) })
}

// supported lists the usual media types for v, for an error's text.
func (c Config) supported(v any) string {
	var list strings.Builder
	list.WriteString(jsonType)
	for _, f := range c.Formats {
		if len(f.MediaTypes) > 0 && f.MediaTypes[0] != jsonType && f.handles(v) {
			list.WriteString(", " + f.MediaTypes[0])
		}
	}
	return list.String()
}
