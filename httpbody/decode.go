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
	"unicode/utf8"

	"github.com/taut/taut/json"
)

// Decode reads the JSON body of r into v. See [Config.Decode].
func Decode(r *http.Request, v any) error { return Config{}.Decode(r, v) }

// DecodeResponse reads the JSON body of resp into v. See [Config.DecodeResponse].
func DecodeResponse(resp *http.Response, v any) error { return Config{}.DecodeResponse(resp, v) }

// Decode reads the body of r into v, in the format that Content-Type names, or as
// JSON if there is none. The body must be exactly one value. If it is still compressed,
// it is refused, unless [Config.Decompress] is set. The error is an [*Error].
func (c Config) Decode(r *http.Request, v any) error {
	return c.decode(r.Context(), r.Header, r.Body, r.ContentLength, v)
}

// DecodeResponse is [Config.Decode] for a client, and closes the body. It does not
// look at the status of resp, and never uses an arena. It always decompresses gzip,
// as [http.Transport] does.
func (c Config) DecodeResponse(resp *http.Response, v any) error {
	if resp.Body != nil {
		defer resp.Body.Close() //nolint:errcheck // all that matters has been read
	}
	c.Decompress = true
	return c.decode(context.Background(), resp.Header, resp.Body, resp.ContentLength, v)
}

func (c Config) decode(ctx context.Context, header http.Header, body io.ReadCloser, length int64, v any) error {
	mediaType, parameters := cut(first(header, "Content-Type"), ';')
	format := c.formatOf(cmp.Or(mediaType, jsonType), v)
	if format == nil || !namesOnly(header["Content-Type"], mediaType) {
		return unsupported("Content-Type", strings.Join(header["Content-Type"], ", "), "Accept", c.supported(v))
	}
	if body == nil {
		body = http.NoBody
	}
	m, err := c.readContent(header, body, length, format)
	if err != nil {
		return err
	}
	if charset := parameter(parameters, "charset"); !format.Binary && !readsAsUTF8(m.Bytes, charset) {
		err = &Error{http.StatusUnsupportedMediaType, fmt.Errorf("charset %.100q is not supported: use utf-8", charset)}
	} else if err = format.unmarshal(ctx, slices.Clip(m.Bytes), v); err != nil {
		err = unmarshalError(err, m.Bytes)
	}
	m.Release()
	return err
}

// namesOnly reports whether all lines of Content-Type have the media type. Where they
// differ, a proxy or a filter may have gone by another one than we would.
func namesOnly(lines []string, mediaType string) bool {
	return len(lines) < 2 || !slices.ContainsFunc(lines, func(line string) bool {
		other, _ := cut(line, ';')
		return !strings.EqualFold(other, mediaType)
	})
}

// readsAsUTF8 reports whether text in charset means the same in UTF-8. Java's clients
// name ISO-8859-1 by default, which like most charsets agrees with it on ASCII.
func readsAsUTF8(text []byte, charset string) bool {
	if isOneOf(charset, "", "utf-8", "utf8", "us-ascii") {
		return true
	}
	isOtherUTF := strings.EqualFold(charset[:min(len(charset), len("utf"))], "utf")
	return !isOtherUTF && !slices.ContainsFunc(text, func(c byte) bool { return c == 0 || c >= utf8.RuneSelf })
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

func isOneOf(s string, choices ...string) bool {
	for _, choice := range choices {
		if strings.EqualFold(s, choice) {
			return true
		}
	}
	return false
}

// unsupported refuses the value of a request's field. The reply's field lists what to use.
func unsupported(field, got, replyField, want string) error {
	err := fmt.Errorf("%s %.100q is not supported: use %s", field, got, want)
	return &Error{http.StatusUnsupportedMediaType, &headerError{err, http.Header{replyField: {want}}}}
}
