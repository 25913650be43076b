// Package stream is the state of a json.Decoder: where it stands in its input and
// in the grammar.
//
// A call either succeeds and moves on, or changes nothing. In the second case the
// input is bad or cut off, and the rest of the stream is left to encoding/json.
package stream

import (
	"bytes"
	"cmp"
	"io"
	"sync"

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

	// text holds the input that has been read. Since a json.Decoder is never closed,
	// it goes back to its pool whenever the rest of that input fits in tail.
	text    *scan.Text
	next    int // index in text of the first byte that is not consumed
	tail    [14]byte
	tailLen uint8
	place   place
	busy    bool // text is within a value: user code has panicked, or is calling back

	ended    bool    // Decode has returned io.EOF, and will again
	outer    []place // of the arrays and objects around the innermost
	offset   int64   // of the first byte that is not consumed
	peeked   int     // white space after offset that InputOffset counts as consumed
	scanned  int64   // bytes in whole values, which is what v1's syntax errors count
	lastSize int     // of the last value, as a guess at the next
	fallback *fallback
}

var texts = sync.Pool{New: func() any { return new(scan.Text) }}

func (s *Stream) releaseText() {
	s.text.ReleaseAll()
	texts.Put(s.text)
	s.text = nil
}

// begin makes the unconsumed input available in text.
func (s *Stream) begin() *scan.Text {
	if s.text == nil || s.busy { // what a value is using must serve no other, nor reach the pool
		fresh := texts.Get().(*scan.Text)
		if fresh.Stream(s.unread(), s.Reader); s.busy {
			fresh.ReadErr = s.text.ReadErr
		}
		s.text, s.next, s.busy = fresh, 0, false
	} else {
		s.next -= s.text.Forget(s.next)
	}
	s.text.Depth = 0
	// Any other error stays: encoding/json, which reads less far ahead, may meet it only now.
	if s.text.ReadErr == io.EOF { //nolint:errorlint // as io.Reader defines it
		s.text.ReadErr = nil // each call looks again, for a stream that grows
	}
	if dialect.TokenStream {
		s.text.Depth = len(s.outer)
	}
	return s.text
}

// consume ends a call that has dealt with the input before end.
func (s *Stream) consume(end int) {
	s.offset += int64(end - s.next)
	s.next, s.peeked = end, 0
	if s.text.End-end <= len(s.tail) && (s.text.ReadErr == nil || s.text.ReadErr == io.EOF) { //nolint:errorlint // as above
		s.tailLen = uint8(copy(s.tail[:], s.text.Bytes(end, s.text.End)))
		s.releaseText()
	}
}

// unread returns the input that has been read but not consumed.
func (s *Stream) unread() []byte {
	if s.text == nil {
		return s.tail[:s.tailLen]
	}
	return s.text.Bytes(s.next, s.text.End)
}

// atEOF reports whether the stream ends cleanly at i.
func (s *Stream) atEOF(i int) bool {
	return s.place == topLevel && i == s.text.End && s.text.ReadErr == io.EOF //nolint:errorlint // as io.Reader defines it
}

// passSeparator takes the index of the next token, and returns that after the
// separator if one is due.
func (s *Stream) passSeparator(i int) int {
	switch separator := separators[s.place]; {
	case separator == 0:
		return i
	case s.text.Byte(i) == separator:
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
	t := s.begin()
	from := s.next
	if s.wantsKey() {
		return s.fallBack().decode(s.Options, v)
	}
	if separators[s.place] != 0 {
		if from = s.passSeparator(t.SkipSpace(from)); from < 0 {
			return s.fallBack().decode(s.Options, v)
		}
	}
	start := t.SkipSpace(from)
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
	t, origin := s.text, from
	if dialect.TokenStream {
		origin = start
	}
	atHand, end := t.End-start, scan.Bad
	guess := min(cmp.Or(s.lastSize+s.lastSize/4, atHand), atHand)
	switch isContainer := t.Byte(start)|0x20 == '{'; {
	case isContainer && atHand >= longValue:
		if end, err = s.decode(v, start, guess, origin, false); end < 0 {
			return false, nil
		}
	case isContainer && s.mayBeWhole(start):
		t.Source = nil
		end, err = s.decode(v, start, guess, origin, false)
		t.Source = s.Reader
	}
	if end < 0 {
		if end = s.valueEnd(start); end < 0 {
			return false, nil
		}
		end, err = s.decode(v, start, end-start, origin, true)
	}
	s.lastSize, s.place = end-start, afterValue[s.place]
	s.scanned += int64(end - from)
	s.consume(end)
	return true, err
}

// longValue is how much input must be at hand for a value to be decoded as the rest arrives. With
// less, the stream first waits for all of it, since a decoder may hold far more than the value.
const longValue = 2 << 10

// mayBeWhole guesses whether the array or object at start has all arrived.
func (s *Stream) mayBeWhole(start int) bool {
	t := s.text
	return s.lastSize > 0 && s.lastSize < t.End-start || t.Byte(t.TokenBefore(t.End)-1) == t.Byte(start)+2
}

// decode lends the text to a decoder for one value. end is negative if that is bad or cut off.
func (s *Stream) decode(v any, start, size, origin int, isChecked bool) (end int, err error) {
	t, next, d := s.text, s.next, decode.Get()
	d.Text, *t = *t, d.Text
	d.Options, s.text, s.busy = s.Options, &d.Text, true
	end, err = d.Value(v, start, size, origin, isChecked)
	d.Text, *t = *t, d.Text
	d.Release()
	// A user's method that called back may have changed these.
	s.text, s.next, s.busy = t, next, false
	if err == decode.ErrSyntax { //nolint:errorlint // a user's error may wrap anything
		return scan.Bad, nil
	}
	return end, err
}

// valueEnd checks the value at i, and that the stream has shown where it ends.
func (s *Stream) valueEnd(i int) int {
	t := s.text
	end := t.Skip(i)
	if c := t.Byte(i); end == t.End && c|0x20 != '{' && (dialect.ScalarsNeedNextByte || c == '-' || c-'0' <= 9) {
		if !t.ReadMore() && t.ReadErr != io.EOF { //nolint:errorlint // as io.Reader defines it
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
