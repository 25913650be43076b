package httpbody

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/kernel/bufpool"
)

// Write replies to r with v as JSON, whatever Accept says. See [Config.Write].
func Write(w http.ResponseWriter, r *http.Request, status int, v any) error {
	return Config{}.Write(w, r, status, v)
}

// Write replies to r with the status and v, in the format that Accept prefers. Where
// that leaves a choice, it takes the format of the request, and then JSON. If v has no
// format but JSON, Accept is disregarded. If the handler has set a Content-Type that
// stands for a format, that is kept and used.
// A status that allows no body, such as 204, is sent without v.
//
// After an [*Error] w is untouched, so the handler can still reply. Any other error
// is that of w.
func (c Config) Write(w http.ResponseWriter, r *http.Request, status int, v any) error {
	err := c.write(w, r, status, v)
	if err == nil && r != nil { // a reply needs no request unless its format is negotiated
		noteReply(r.Context(), status)
	}
	return err
}

func (c Config) write(w http.ResponseWriter, r *http.Request, status int, v any) error {
	header := w.Header()
	contentType := first(header, "Content-Type")
	mediaType, _ := cut(contentType, ';')
	if status < http.StatusOK || status == http.StatusNoContent || status == http.StatusResetContent || status == http.StatusNotModified {
		// A 304 must have the Vary of the 200 that it stands for, though v is often nil.
		if status == http.StatusNotModified && c.formatOf(mediaType, v) == nil {
			c.addVary(header, r)
		}
		w.WriteHeader(status)
		return nil
	}
	format := c.formatOf(mediaType, v)
	negotiated := format == nil
	if negotiated {
		if format, contentType = c.negotiate(r, v); format == nil {
			accept := strings.Join(r.Header["Accept"], ", ")
			return &Error{http.StatusNotAcceptable, fmt.Errorf("the Accept header %.100q allows none of %s", accept, c.supported(v))}
		}
	}
	m, err := bufpool.Encode(func(dst []byte) ([]byte, error) { return format.Append(dst, v) })
	if err != nil {
		return &Error{http.StatusInternalServerError, err}
	}
	defer m.Release()

	values := []string{contentType, strconv.Itoa(len(m.Bytes))} // one allocation for both
	if allowsLength(header) {
		header["Content-Length"] = values[1:]
	}
	header["Content-Type"] = values[:1:1]
	if negotiated {
		c.addVary(header, r)
	}
	w.WriteHeader(status)
	_, err = w.Write(slices.Clip(m.Bytes))
	return err
}

// addVary tells caches which fields of the request chose the format.
func (c Config) addVary(header http.Header, r *http.Request) {
	if !slices.ContainsFunc(c.Formats, differsFromJSON) {
		return
	}
	header.Add("Vary", "Accept")
	// Or one client's Content-Type would choose what a cache gives to all others.
	if r != nil && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
		header.Add("Vary", "Content-Type")
	}
}

// allowsLength reports whether a reply can declare its length. A middleware that
// compresses changes that, and trailers need a chunked reply.
func allowsLength(header http.Header) bool {
	for key := range header {
		framing := key == "Content-Encoding" || key == "Transfer-Encoding" || key == "Trailer"
		if framing && first(header, key) != "" || strings.HasPrefix(key, http.TrailerPrefix) {
			return false
		}
	}
	return true
}

// negotiate returns the format and the media type of the reply to a request, or nil.
func (c Config) negotiate(r *http.Request, v any) (chosen *Format, chosenType string) {
	if !c.offersChoice(v) {
		return c.named(jsonType, v)
	}
	accept := r.Header["Accept"]
	var best preference
	// Of equals, the first offer wins.
	offer := func(mediaType string, least closeness) {
		if p := preferenceFor(accept, mediaType); p.quality > 0 && p.closeness >= least && p.beats(best) {
			if format, name := c.named(mediaType, v); format != nil {
				chosen, chosenType, best = format, name, p
			}
		}
	}
	requestType, _ := cut(first(r.Header, "Content-Type"), ';')
	if format, name := c.named(requestType, v); format != nil {
		offer(name, anyType)
	}
	offer(jsonType, anyType)
	for _, f := range c.Formats {
		least := anyType
		for _, name := range f.MediaTypes {
			offer(name, least)
			least = exact // or a wildcard would bring back a refused format under another name
		}
	}
	return chosen, chosenType
}
