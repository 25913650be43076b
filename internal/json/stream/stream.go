// Package stream is the state of a json.Decoder: where it stands in its input and
// in the grammar.
//
// A call either succeeds and moves on, or changes nothing. In the second case the
// input is bad or cut off, and the rest of the stream is left to encoding/json.
package stream

import (
	"bytes"
	"io"

	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
)

// place is what came last in the innermost open array or object.
type place uint8

const (
	topLevel place = iota
	arrayStart
	afterElement
	objectStart
	afterKey
	afterMember
)

// separators holds what must come before the next value or key in each place.
var separators = [...]byte{afterElement: ',', afterKey: ':', afterMember: ','}

// afterValue holds the place that a value, or a key, leads to.
var afterValue = [...]place{
	topLevel: topLevel, arrayStart: afterElement, afterElement: afterElement,
	objectStart: afterKey, afterKey: afterMember, afterMember: afterKey,
}

// Stream reads values and tokens. Set Reader before the first call.
type Stream struct {
	Reader io.Reader
	decode.Options

	// d holds the input that has been read. Since a json.Decoder is never closed,
	// d goes back to its pool whenever the rest of that input fits in tail.
	d       *decode.Decoder
	next    int // index in d's text of the first byte that is not consumed
	tail    [14]byte
	tailLen uint8
	place   place
	busy    bool // d is within a value: user code has panicked, or is calling back

	ended    bool    // Decode has returned io.EOF, and will again
	outer    []place // of the arrays and objects around the innermost
	offset   int64   // of the first byte that is not consumed
	peeked   int     // white space after offset that InputOffset counts as consumed
	scanned  int64   // bytes in whole values, which is what v1's syntax errors count
	lastSize int     // of the last value, as a guess at the next
	fallback *fallback
}

// begin makes the unconsumed input available in d.
func (s *Stream) begin() *decode.Decoder {
	switch {
	case s.d == nil:
		s.d, s.next = decode.Get(), 0
		s.d.Stream(s.tail[:s.tailLen], s.Reader)
	case s.busy: // its state must serve no other value, nor reach the pool
		fresh := decode.Get()
		fresh.Stream(s.unread(), s.Reader)
		fresh.ReadErr = s.d.ReadErr
		s.d, s.next, s.busy = fresh, 0, false
	default:
		s.next -= s.d.Forget(s.next)
	}
	s.d.Options, s.d.Depth = s.Options, 0
	// Any other error stays: encoding/json, which reads less far ahead, may meet it only now.
	if s.d.ReadErr == io.EOF { //nolint:errorlint // as io.Reader defines it
		s.d.ReadErr = nil // each call looks again, for a stream that grows
	}
	if dialect.TokenStream {
		s.d.Depth = len(s.outer)
	}
	return s.d
}

// consume ends a call that has dealt with the input before end.
func (s *Stream) consume(end int) {
	s.offset += int64(end - s.next)
	s.next, s.peeked = end, 0
	if s.d.End-end <= len(s.tail) && s.place == topLevel && (s.d.ReadErr == nil || s.d.ReadErr == io.EOF) { //nolint:errorlint // as above
		s.tailLen = uint8(copy(s.tail[:], s.d.Bytes(end, s.d.End)))
		s.d.Release()
		s.d = nil
	}
}

// unread returns the input that has been read but not consumed.
func (s *Stream) unread() []byte {
	if s.d == nil {
		return s.tail[:s.tailLen]
	}
	return s.d.Bytes(s.next, s.d.End)
}

// atEOF reports whether the stream ends cleanly at i.
func (s *Stream) atEOF(i int) bool {
	return s.place == topLevel && i == s.d.End && s.d.ReadErr == io.EOF //nolint:errorlint // as io.Reader defines it
}

// passSeparator takes the index of the next token, and returns that after the
// separator if one is due.
func (s *Stream) passSeparator(i int) int {
	switch separator := separators[s.place]; {
	case separator == 0:
		return i
	case s.d.Byte(i) == separator:
		return i + 1
	}
	return scan.Bad
}

func (s *Stream) wantsKey() bool { return s.place == objectStart || s.place == afterMember }

// Decode reads the next value into v.
func (s *Stream) Decode(v any) error {
	switch {
	case s.fallback != nil:
		return s.fallback.decode(s.Options, v)
	case s.ended:
		return io.EOF
	}
	d := s.begin()
	from := s.next
	if s.wantsKey() {
		return s.fallBack().decode(s.Options, v)
	}
	if separators[s.place] != 0 {
		if from = s.passSeparator(d.SkipSpace(from)); from < 0 {
			return s.fallBack().decode(s.Options, v)
		}
	}
	start := d.SkipSpace(from)
	if s.atEOF(start) {
		s.ended = true
		s.consume(s.next)
		return io.EOF
	}
	done, err := s.value(v, from, start)
	if !done {
		return s.fallBack().decode(s.Options, v)
	}
	return err
}

// value decodes and consumes the value at start, before which there is white space from index from.
func (s *Stream) value(v any, from, start int) (done bool, err error) {
	d := s.d
	size := s.lastSize + s.lastSize/4
	if d.Byte(start)|0x20 != '{' {
		if size = s.scalarEnd(start) - start; size < 0 {
			return false, nil
		}
	} else if size == 0 || size > d.End-start {
		size = d.End - start
	}
	origin := from
	if dialect.TokenStream {
		origin = start
	}
	next := s.next
	s.busy = true
	end, err := d.Value(v, start, size, origin)
	// A user's method that called back may have changed these.
	s.d, s.next, s.busy = d, next, false
	if err == decode.ErrSyntax { //nolint:errorlint // a user's error may wrap anything
		return false, nil
	}
	s.lastSize, s.place = end-start, afterValue[s.place]
	s.scanned += int64(end - from)
	s.consume(end)
	return true, err
}

// scalarEnd checks the string, number or literal at i, and that the stream has shown where it ends.
func (s *Stream) scalarEnd(i int) int {
	d := s.d
	end := d.Skip(i)
	if c := d.Byte(i); end == d.End && (dialect.ScalarsNeedNextByte || c == '-' || c-'0' <= 9) {
		if !d.ReadMore() && d.ReadErr != io.EOF { //nolint:errorlint // as io.Reader defines it
			return scan.Bad
		}
	}
	return end
}

// Buffered returns the input that has been read but not consumed.
func (s *Stream) Buffered() io.Reader {
	if s.fallback != nil {
		return s.fallback.buffered()
	}
	// A copy, since the text may go back to the pool while the reader is in use.
	return bytes.NewReader(bytes.Clone(s.unread()))
}

// InputOffset returns how much of the stream has been consumed.
func (s *Stream) InputOffset() int64 {
	if s.fallback != nil {
		return s.fallback.inputOffset()
	}
	return s.offset + int64(s.peeked)
}
