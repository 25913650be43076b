package stream

import (
	"encoding/json"
	"io"
	"strconv"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/number"
)

// closers holds what may close the innermost array or object in each place.
var closers = [...]byte{arrayStart: ']', afterElement: ']', objectStart: '}', afterMember: '}'}

func (s *Stream) closesAt(i int) bool {
	return closers[s.place] != 0 && s.text.Byte(i) == closers[s.place]
}

// Token returns the next token.
func (s *Stream) Token() (json.Token, error) {
	if s.fallback != nil {
		return s.fallback.token(s.Options)
	}
	if s.ended {
		return nil, io.EOF
	}
	t := s.begin()
	i := t.SkipSpace(s.next)
	if s.atEOF(i) {
		s.consume(s.next)
		return nil, io.EOF
	}
	if s.closesAt(i) {
		token := json.Delim(t.Byte(i))
		s.outer, s.place = s.outer[:len(s.outer)-1], afterValue[s.outer[len(s.outer)-1]]
		s.consume(i + 1)
		return token, nil
	}
	if i = s.passSeparator(i); i >= 0 {
		if token, ok := s.startOfValue(t.SkipSpace(i)); ok {
			return token, nil
		}
	}
	return s.fallBack().token(s.Options)
}

// startOfValue consumes the key, scalar or opening delimiter at i.
func (s *Stream) startOfValue(i int) (token json.Token, ok bool) {
	t := s.text
	c := t.Byte(i)
	if s.wantsKey() && c != '"' || t.Depth >= scan.MaxDepth && c|0x20 == '{' {
		return nil, false
	}
	end := i + 1
	if c|0x20 == '{' {
		s.outer, s.place = append(s.outer, s.place), arrayStart
		if token = json.Delim(c); c == '{' {
			s.place = objectStart
		}
	} else {
		if end = s.valueEnd(i); end < 0 {
			return nil, false
		}
		if token, ok = s.scalar(i, end); !ok {
			return nil, false
		}
		s.place = afterValue[s.place]
		s.scanned += int64(end - i)
	}
	s.consume(end)
	return token, true
}

// scalar returns the valid string, number or literal from i to end. It fails for a number that is out of range.
func (s *Stream) scalar(i, end int) (token json.Token, ok bool) {
	t := s.text
	switch c := t.Byte(i); {
	case c == '"':
		content, _ := t.Unquote(i)
		return string(content), true
	case c == 'n':
		return nil, true
	case c == 't' || c == 'f':
		return c == 't', true
	case s.UseNumber:
		return json.Number(t.Bytes(i, end)), true
	}
	if f, next := number.ParseFloat(t.Base, i); next > 0 {
		return f, true
	}
	f, err := strconv.ParseFloat(string(t.Bytes(i, end)), 64)
	return f, err == nil
}

// More reports whether the innermost array or object has another element.
func (s *Stream) More() bool {
	if s.fallback != nil {
		return s.fallback.reference.More()
	}
	if s.ended {
		return false
	}
	t := s.begin()
	i := t.SkipSpace(s.next)
	if s.atEOF(i) {
		s.ended = dialect.TokenStream
		s.consume(s.next)
		return false
	}
	more := t.Byte(i) != ']' && t.Byte(i) != '}'
	switch {
	case i == t.End:
		return s.fallBack().reference.More()
	case !dialect.TokenStream:
		s.consume(i)
		return more
	case !s.closesAt(i):
		value := s.passSeparator(i)
		if value < 0 || !startsValue(t.Byte(t.SkipSpace(value))) {
			return s.fallBack().reference.More()
		}
	}
	s.peeked = i - s.next
	return more
}

func startsValue(c byte) bool {
	return c|0x20 == '{' || c == '"' || c == '-' || c-'0' <= 9 || c == 't' || c == 'f' || c == 'n'
}
