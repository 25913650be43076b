package pasted

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/textfile"
)

// maxRepeated is the most bytes that the lines of * in a dump may stand for.
const maxRepeated = 16 << 20

// hasRows reports whether text is a dump, or starts as if it might be one.
func hasRows(text []byte) bool {
	isFirst, next := true, int64(-1)
	for line := range bytes.Lines(text) {
		if s := clean(line); s != "" {
			r, ok := parseRow(s)
			isOfWireshark := len(r.digits) == 4 && r.offset&0xff0f == 0
			if ok && (r.proven || isFirst || isOfWireshark || r.offset == next) {
				return true
			}
			// Not every offset looks like one, but the next line's then follows from it.
			if isFirst, next = false, -1; r.digits != "" && len(r.data) > 0 {
				next = r.offset + int64(len(r.data))
			}
		}
	}
	return false
}

// A run is rows that follow one another: a whole dump, or a packet of a capture.
type run struct {
	at     int   // in the text
	offset int64 // of the first byte
	data   []byte
}

func (r *run) end() int64 { return r.offset + int64(len(r.data)) }

// dump is the state of reading one.
type dump struct {
	runs []run
	// Wireshark's Follow Stream indents one direction, and each goes on from where it
	// ended. ends has the offsets at which the indentation changed.
	ends     map[int64]bool
	indent   int
	last     row
	starred  bool // a line of * has come since last
	repeated int64
	proven   bool // the offsets cannot be data
}

// parseDump reads the bytes of all rows, and passes over titles, borders and the lines of a log.
func parseDump(text []byte) ([]byte, error) {
	d := dump{ends: map[int64]bool{}}
	at, lastAt := 0, 0
	for line := range bytes.Lines(text) {
		if s := clean(line); s != "" {
			indent := bytes.Index(line, bytes.TrimSpace(line))
			if indent != d.indent && len(d.runs) > 0 {
				d.ends[d.current().end()] = true
			}
			lastAt, d.indent = at+indent, indent
			if err := d.read(s, lastAt); err != nil {
				return nil, textfile.At(text, lastAt, err)
			}
		}
		at += len(line)
	}
	if err := d.checkEnd(); err != nil {
		return nil, textfile.At(text, lastAt, err)
	}
	if !d.proven {
		return nil, textfile.At(text, d.runs[0].at, d.doubt())
	}
	return joinRuns(text, d.runs)
}

func (d *dump) doubt() error { return doubtAbout(d.last.digits) }

func doubtAbout(digits string) error {
	return fmt.Errorf("%s may be an offset or bytes; give an offset four digits and a colon, and bytes only spaces between them", digits)
}

var (
	// hiddenRow matches an offset and a byte, or several groups, after some other text, such as the prefix of a log.
	hiddenRow = regexp.MustCompile(`(?:^|[^[:alnum:].:-])(?:0x)?0[[:xdigit:]]{3,7}[:|]?\s+(?:[[:xdigit:]]{2}){1,2}(?:\s|$)` +
		`|(?:\s[[:xdigit:]]{2}){4}\b|(?:\s[[:xdigit:]]{4}){3}\b`)
	// rowEnd matches what is left of a row whose start was not copied, or that was wrapped.
	rowEnd = regexp.MustCompile(`^[[:xdigit:]]{1,8}[:|]?(?:$|\s+(?:[[:xdigit:]]{2}){1,2}(?:\s|$))|^[[:xdigit:]]{2,4}\s\s`)
)

func (d *dump) read(line string, at int) error {
	r, ok := parseRow(line)
	if len(d.runs) > 0 {
		// In a dump, what is as wide as the last offset is one too. hexdump ends with one that stands alone.
		end, err := strconv.ParseUint(line, 16, 63)
		switch {
		case line == "*":
			d.starred = true
			return nil
		case err == nil && len(line) == len(d.last.digits):
			return d.finish(int64(end))
		}
		ok = ok || len(r.digits) == len(d.last.digits)
	}
	switch {
	case ok && r.err != nil:
		return r.err
	case ok:
		return d.add(r, at)
	case len(d.runs) > 0 && !d.proven:
		return d.doubt()
	case isPlainHex(line) || rowEnd.MatchString(line):
		return errors.New("this line of the dump has no offset; paste whole rows")
	case hiddenRow.MatchString(line):
		return errors.New("other text stands before this row; take it away")
	case strings.Trim(line, ".…") == "" || line == "*":
		return errors.New("rows of the dump are left out here")
	}
	return nil
}

func (d *dump) add(r row, at int) error {
	follows, err := d.reach(r.offset)
	switch {
	case err != nil:
		return err
	case follows:
		d.proven = true
	case len(d.runs) > 0 && !d.proven:
		return d.doubt()
	case len(d.runs) > 0 && r.offset != 0 && !d.ends[r.offset]:
		return d.gap(r.offset)
	default:
		if err := d.checkEnd(); err != nil {
			return err
		}
		d.runs = append(d.runs, run{at: at, offset: r.offset})
	}
	d.current().data = append(d.current().data, r.data...)
	d.last, d.proven = r, d.proven || r.proven
	return nil
}

func (d *dump) current() *run { return &d.runs[len(d.runs)-1] }

// reach fills in the rows that a * stands for, and reports whether the run then ends at offset.
func (d *dump) reach(offset int64) (bool, error) {
	if len(d.runs) == 0 {
		return false, nil
	}
	r, size := d.current(), int64(len(d.last.data))
	if missing := offset - r.end(); d.starred && missing > 0 && size > 0 {
		if missing > maxRepeated-d.repeated {
			return false, fmt.Errorf("the lines of * stand for more than %d MiB", maxRepeated>>20)
		}
		r.data = append(r.data, bytes.Repeat(d.last.data, int((missing+1)/size))...)
		d.repeated, d.starred = d.repeated+missing, false
	}
	return r.end() == offset, nil
}

// finish takes the offset that ends a dump.
func (d *dump) finish(end int64) error {
	if _, err := d.reach(end); err != nil {
		return err
	}
	r := d.current()
	if d.endsInHalfAWord() && r.end() == end+1 {
		r.data = r.data[:len(r.data)-1]
	}
	if r.end() != end {
		return d.gap(end)
	}
	d.last, d.proven = row{digits: d.last.digits}, true
	return nil
}

// endsInHalfAWord reports whether the last byte may be the zero with which hexdump fills a word.
func (d *dump) endsInHalfAWord() bool {
	return d.last.swapped && bytes.HasSuffix(d.last.data, []byte{0})
}

// checkEnd returns an error if the length of the current run is unknown.
func (d *dump) checkEnd() error {
	if d.starred || d.proven && d.endsInHalfAWord() {
		return errors.New("the dump needs its last line, which has only an offset, to tell how long it is")
	}
	return nil
}

func (d *dump) gap(offset int64) error {
	return fmt.Errorf("found the offset %#x where %#x must be: a row is missing or changed, or the offsets are not hex", offset, d.current().end())
}
