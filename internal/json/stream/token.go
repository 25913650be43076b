package stream

import (
	"encoding/json"
	"io"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
)

// closers holds what may close the innermost array or object in each place.
var closers = [...]byte{arrayStart: ']', afterElement: ']', objectStart: '}', afterMember: '}'}

func (s *Stream) closesAt(i int) bool {
	return closers[s.place] != 0 && s.d.Byte(i) == closers[s.place]
}

// Token returns the next token.
func (s *Stream) Token() (json.Token, error) {
	if s.fallback != nil {
		return s.fallback.token(s.Options)
	}
	if s.ended {
		return nil, io.EOF
	}
	d := s.begin()
	i := d.SkipSpace(s.next)
	if s.atEOF(i) {
		s.consume(s.next)
		return nil, io.EOF
	}
	if s.closesAt(i) {
		token := json.Delim(d.Byte(i))
		s.outer, s.place = s.outer[:len(s.outer)-1], afterValue[s.outer[len(s.outer)-1]]
		s.consume(i + 1)
		return token, nil
	}
	if i = s.passSeparator(i); i >= 0 {
		if token, ok := s.startOfValue(d.SkipSpace(i)); ok {
			return token, nil
		}
	}
	return s.fallBack().token(s.Options)
}

// startOfValue consumes the key, scalar or opening delimiter at i.
func (s *Stream) startOfValue(i int) (token json.Token, ok bool) {
	d := s.d
	c := d.Byte(i)
	if s.wantsKey() && c != '"' || d.Depth >= scan.MaxDepth && c|0x20 == '{' {
		return nil, false
	}
	end := i + 1
	if c|0x20 == '{' {
		s.outer, s.place = append(s.outer, s.place), arrayStart
		if token = json.Delim(c); c == '{' {
			s.place = objectStart
		}
	} else {
		if end = s.scalarEnd(i); end < 0 {
			return nil, false
		}
		if token, ok = d.Scalar(i); !ok {
			return nil, false
		}
		s.place = afterValue[s.place]
		s.scanned += int64(end - i)
	}
	s.consume(end)
	return token, true
}

// More reports whether the innermost array or object has another element.
func (s *Stream) More() bool {
	if s.fallback != nil {
		return s.fallback.reference.More()
	}
	if s.ended {
		return false
	}
	d := s.begin()
	i := d.SkipSpace(s.next)
	if s.atEOF(i) {
		s.ended = dialect.TokenStream
		s.consume(s.next)
		return false
	}
	more := d.Byte(i) != ']' && d.Byte(i) != '}'
	switch {
	case i == d.End:
		return s.fallBack().reference.More()
	case !dialect.TokenStream:
		s.consume(i)
		return more
	case !s.closesAt(i):
		value := s.passSeparator(i)
		if value < 0 || !startsValue(d.Byte(d.SkipSpace(value))) {
			return s.fallBack().reference.More()
		}
	}
	s.peeked = i - s.next
	return more
}

func startsValue(c byte) bool {
	return c|0x20 == '{' || c == '"' || c == '-' || c-'0' <= 9 || c == 't' || c == 'f' || c == 'n'
}
