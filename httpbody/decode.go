package httpbody

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/json"
)

// Decode reads the JSON body of r into v. See [Config.Decode].
func Decode(r *http.Request, v any) error { return Config{}.Decode(r, v) }

// DecodeResponse reads the JSON body of resp into v. See [Config.DecodeResponse].
func DecodeResponse(resp *http.Response, v any) error { return Config{}.DecodeResponse(resp, v) }

// Decode reads the body of r into v, in the format that Content-Type names, or as
// JSON if there is none. The body may be compressed with gzip, and must be exactly
// one value. The error is an [*Error].
func (c Config) Decode(r *http.Request, v any) error {
	return c.decode(r.Context(), r.Header, r.Body, r.ContentLength, v)
}

// DecodeResponse is [Config.Decode] for a client, and closes the body. It does not
// look at the status of resp, and never uses an arena.
func (c Config) DecodeResponse(resp *http.Response, v any) error {
	if resp.Body != nil {
		defer resp.Body.Close() //nolint:errcheck // all that matters has been read
	}
	return c.decode(context.Background(), resp.Header, resp.Body, resp.ContentLength, v)
}

func (c Config) decode(ctx context.Context, header http.Header, body io.ReadCloser, length int64, v any) error {
	contentType := first(header, "Content-Type")
	mediaType, parameters := cut(contentType, ';')
	format := c.formatOf(cmp.Or(mediaType, jsonType), v)
	if format == nil {
		return unsupported("Content-Type", contentType, c.supported(v))
	}
	if charset := parameter(parameters, "charset"); !isOneOf(charset, "", "utf-8", "utf8", "us-ascii") {
		return unsupported("charset", charset, "utf-8")
	}
	if body == nil {
		body = http.NoBody
	}

	read := readPlain
	switch encoding := strings.Join(header["Content-Encoding"], ", "); {
	case isOneOf(encoding, "", "identity"):
	case isOneOf(encoding, "gzip", "x-gzip"):
		read = readGzip
	default:
		return unsupported("Content-Encoding", encoding, "gzip")
	}
	m, err := read(body, c.limit(), length)
	if err != nil {
		return readError(err, c.limit())
	}
	if err = format.unmarshal(ctx, slices.Clip(m.Bytes), v); err != nil {
		err = unmarshalError(err, m.Bytes)
	}
	m.Release()
	return err
}

// unmarshalError gives a status to the error of a format for data.
func unmarshalError(err error, data []byte) error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	if _, ok := errors.AsType[*json.InvalidUnmarshalError](err); ok {
		return &Error{http.StatusInternalServerError, err}
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		// A file that an editor saved looks right, and the codec names only a strange character.
		switch start := string(data[:min(len(data), 3)]); {
		case start == "\ufeff":
			err = fmt.Errorf("the body starts with a byte order mark: %w", err)
		case strings.HasPrefix(start, "\xff\xfe"), strings.HasPrefix(start, "\xfe\xff"):
			err = fmt.Errorf("the body is UTF-16, not UTF-8: %w", err)
		}
	}
	return &Error{http.StatusBadRequest, err}
}

// readPlain refuses a body that says it is too large without reading it.
func readPlain(body io.Reader, limit, length int64) (*bufpool.Message, error) {
	if length > limit {
		return nil, bufpool.ErrTooLarge
	}
	return bufpool.Read(body, limit, length)
}

func isOneOf(s string, choices ...string) bool {
	for _, choice := range choices {
		if strings.EqualFold(s, choice) {
			return true
		}
	}
	return false
}

func unsupported(what, got, want string) error {
	return &Error{http.StatusUnsupportedMediaType, fmt.Errorf("%s %.100q is not supported: use %s", what, got, want)}
}
