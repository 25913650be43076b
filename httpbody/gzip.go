package httpbody

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/taut/taut/internal/kernel/bufpool"
)

// inflater is the state of a decompression, which is some 40 KiB.
type inflater struct {
	source bytes.Reader
	gzip   gzip.Reader
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

// readGzip reads a compressed body of the given length, and returns its content.
func readGzip(body io.Reader, limit, length int64) (*bufpool.Message, error) {
	// The input needs a limit too, since endless input can have no content at all.
	// This leaves room for a header, and for content that does not compress.
	packed, err := readPlain(body, max(limit, limit+limit/64+1024), length)
	if err != nil {
		return nil, err
	}
	defer packed.Release()

	in := inflaters.Get().(*inflater)
	in.source.Reset(packed.Bytes)
	var content *bufpool.Message
	if err = in.gzip.Reset(&in.source); err == nil {
		content, err = bufpool.Read(&in.gzip, limit, -1)
	}
	in.source.Reset(nil)
	in.gzip.Header = gzip.Header{}
	inflaters.Put(in)

	if errors.Is(err, io.EOF) { // not even a header
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("decompressing the body: %w", err)
	}
	return content, nil
}
