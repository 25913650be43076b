package cost

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	// defaultSeconds is how long net/http/pprof takes a CPU profile, unless the URL says otherwise.
	defaultSeconds = 30
	// patience is how much longer than that a program may take to answer.
	patience = 30 * time.Second
	// maxDownload is far above any real profile, and stops a URL that streams something else.
	maxDownload = 256 << 20
)

var hostAndPort = regexp.MustCompile(`^([\w.-]*|\[[\w:]+\]):\d+([/?]|$)`)

// Read reads a CPU or heap profile in pprof's format. source is a file, or the
// URL of a pprof handler, for which a line of progress says how long it takes.
func Read(ctx context.Context, source string, progress io.Writer) (*Profile, error) {
	if !strings.Contains(source, "://") {
		data, err := os.ReadFile(source)
		if err == nil {
			return parse(source, data)
		}
		if !errors.Is(err, fs.ErrNotExist) || !hostAndPort.MatchString(source) {
			return nil, err
		}
		source = "http://" + source
	}
	u, wait, err := profileURL(source)
	if err != nil {
		return nil, err
	}
	if wait > 0 {
		_, _ = fmt.Fprintf(progress, "profiling for %v: %s\n", wait, u.Redacted())
	}
	ctx, cancel := context.WithTimeout(ctx, wait+patience)
	defer cancel()
	data, err := download(ctx, u)
	if err != nil {
		return nil, err
	}
	return parse(u.Redacted(), data)
}

// profileURL turns the address of a server, or of pprof's index page, into that of
// the CPU profile. It also returns for how long the program will collect samples.
func profileURL(source string) (*url.URL, time.Duration, error) {
	u, err := url.Parse(source)
	if err != nil {
		return nil, 0, err
	}
	switch u.Path = strings.TrimSuffix(u.Path, "/"); {
	case u.Path == "":
		u.Path = "/debug/pprof/profile"
	case strings.HasSuffix(u.Path, "/pprof"):
		u.Path += "/profile"
	}
	query := u.Query()
	query.Del("debug") // The index page links to text, which is for people.
	u.RawQuery = query.Encode()
	if !query.Has("seconds") && strings.HasSuffix(u.Path, "/profile") {
		return u, defaultSeconds * time.Second, nil
	}
	seconds, err := strconv.ParseUint(query.Get("seconds"), 10, 16)
	if query.Has("seconds") && (err != nil || seconds == 0) {
		return nil, 0, fmt.Errorf("%s: seconds must be a whole number above 0", u.Redacted())
	}
	return u, time.Duration(seconds) * time.Second, nil
}

func download(ctx context.Context, u *url.URL) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reply.Body.Close() }()
	data, err := io.ReadAll(http.MaxBytesReader(nil, reply.Body, maxDownload)) //nolint:taut // once in a run
	switch firstLine, _, _ := bytes.Cut(data, []byte("\n")); {
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", u.Redacted(), err)
	case reply.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("%s answers 404; does the program serve net/http/pprof there?", u.Redacted())
	case reply.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("%s answers %d: %.200q", u.Redacted(), reply.StatusCode, firstLine)
	}
	return data, nil
}
