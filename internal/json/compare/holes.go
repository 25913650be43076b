package compare

import (
	"bytes"

	"github.com/taut/taut/internal/json/encode"
)

var (
	hole         = []byte(encode.Hole)
	optionalHole = []byte(encode.OptionalHole)
)

func hasHoles(out []byte) bool { return bytes.Contains(out, hole) || bytes.Contains(out, optionalHole) }

// mismatch returns where the compact JSON want departs from got. A hole in got
// matches any value, and the member of an optional one may also be missing.
func mismatch(got, want []byte) (at int, differs bool) {
	for len(got) > 0 {
		piece, rest := firstPiece(got), want[at:]
		got = got[len(piece):]
		switch {
		case bytes.Equal(piece, hole), bytes.Equal(piece, optionalHole):
			n := valueLen(rest)
			if n == 0 {
				return at, true
			}
			at += n
		case bytes.HasPrefix(rest, piece):
			at += len(piece)
		case piece[len(piece)-1] == ':' && bytes.HasPrefix(got, optionalHole):
			if got = got[len(optionalHole):]; piece[0] != ',' { // the next member is now the first
				got = bytes.TrimPrefix(got, []byte(","))
			}
		default:
			for i := 0; i < len(rest) && piece[i] == rest[i]; i++ {
				at++
			}
			return at, true
		}
	}
	return at, at < len(want)
}

// firstPiece returns what text starts with: a key with its colon and any comma before it, a string, or one byte.
func firstPiece(text []byte) []byte {
	start := 0
	if text[0] == ',' {
		start = 1
	}
	if start == len(text) || text[start] != '"' {
		return text[:1]
	}
	end := start + 1
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	switch end++; {
	case end < len(text) && text[end] == ':':
		return text[:end+1]
	case start == 1:
		return text[:1]
	}
	return text[:min(end, len(text))]
}

// valueLen returns the length of the value that the compact text starts with.
func valueLen(text []byte) (n int) {
	for depth := 0; n < len(text); n += len(firstPiece(text[n:])) {
		if depth += nesting(text[n]); depth < 0 || depth == 0 && text[n] == ',' {
			break
		}
	}
	return n
}

// hasTiedKeys reports whether an object in the compact text has the same key twice in a row.
func hasTiedKeys(text []byte) bool {
	var lastKeys [][]byte // of each open array or object
	for len(text) > 0 {
		piece := firstPiece(text)
		text = text[len(piece):]
		switch top := len(lastKeys) - 1; {
		case nesting(piece[0]) > 0:
			lastKeys = append(lastKeys, nil)
		case top < 0:
		case nesting(piece[0]) < 0:
			lastKeys = lastKeys[:top]
		case piece[len(piece)-1] == ':':
			key := bytes.TrimPrefix(piece, []byte(","))
			if bytes.Equal(key, lastKeys[top]) {
				return true
			}
			lastKeys[top] = key
		}
	}
	return false
}

// nesting returns how a piece that starts with c changes the depth.
func nesting(c byte) int {
	switch c {
	case '[', '{':
		return 1
	case ']', '}':
		return -1
	}
	return 0
}

// undo returns the compact form of text that has the layout l. It goes by lengths,
// since a prefix or an indent need not be white space.
func (l Layout) undo(text []byte) []byte {
	if !l.Indented {
		return text
	}
	compact := make([]byte, 0, len(text))
	for i, depth := 0, 0; i < len(text); {
		switch text[i] {
		case ' ': // after a colon
			i++
		case '\n':
			levels := depth
			if n := len(compact); n > 0 && compact[n-1] != ',' && nesting(compact[n-1]) <= 0 { // a closer follows
				levels--
			}
			i += len("\n") + len(l.Prefix) + max(levels, 0)*len(l.Indent)
		default:
			piece := firstPiece(text[i:])
			compact, i, depth = append(compact, piece...), i+len(piece), depth+nesting(text[i])
		}
	}
	return compact
}

// gives reports whether taut lays compact out as want.
func (l Layout) gives(want, compact []byte) bool {
	if !l.Indented {
		return true
	}
	e := encode.Get()
	defer e.Release()
	got, _ := e.IndentText(compact, l.Prefix, l.Indent)
	return bytes.Equal(got, want)
}
