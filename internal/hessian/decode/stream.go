package decode

import (
	"errors"
	"io"
	"slices"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
)

// Stream holds the tables that the values of one stream share, and its input, to
// any part of which a reference may lead.
type Stream struct {
	Reader  io.Reader
	tables  tables
	at      int   // of the next value
	readErr error // came with the last bytes
	err     error // is final
}

// Reset starts a new stream on r, in the same memory unless that is large.
func (s *Stream) Reset(r io.Reader) {
	in := s.tables.in[:0]
	s.tables.reset()
	if *s = (Stream{Reader: r, tables: s.tables}); cap(in) <= bufpool.MaxHeld {
		s.tables.in = in
	}
}

// Buffered returns the input that has been read but not decoded.
func (s *Stream) Buffered() []byte { return s.tables.in[s.at:] }

// Offset returns how much input has been decoded.
func (s *Stream) Offset() int64 { return s.tables.dropped + int64(s.at) }

// Decode decodes the next value into what v points to.
func (s *Stream) Decode(v any) error {
	set := plan.Current()
	pl, p, err := targetOf(set, v)
	if err != nil {
		return err
	}
	return s.next(set, pl, p)
}

// Skip passes over the next value.
func (s *Stream) Skip() error { return s.next(plan.Current(), nil, nil) }

var errUnfinished = errors.New("hessian: an earlier call on this Decoder has not returned")

// next decodes the next value to p, or skips it if pl is nil.
func (s *Stream) next(set *plan.Set, pl *plan.Plan, p mem.Pointer) (err error) {
	if s.err != nil {
		return s.err
	}
	s.dropUnreachable()
	if s.at == len(s.tables.in) {
		if s.tables.in, err = s.read(s.tables.in, s.at+1); err != nil {
			return err
		}
	}
	d := pool.Get().(*Decoder)
	own := d.borrow(&s.tables)
	d.source, s.err = s, errUnfinished
	d.valueStart = s.at
	d.start(set, 0)
	start, end := place{s.at, d.next}, 0
	if pl == nil {
		end = d.skip(s.at)
	} else if end = d.root(pl, p, s.at); end < 0 {
		pl.Elem.Zero(p)
	}
	end, err = d.settle(start, end)
	if s.err = err; end >= 0 {
		s.at, s.err = end, nil
	}
	d.source = nil
	d.giveBack(&s.tables, own)
	d.finish()
	pool.Put(d)
	return err
}

// dropUnreachable lets go of decoded input, while no reference can lead to it.
func (s *Stream) dropUnreachable() {
	if t := &s.tables; len(t.containers) == 0 && s.at > 0 && 2*s.at >= len(t.in) {
		t.in, t.dropped, t.frontier = t.in[:copy(t.in, t.in[s.at:])], t.dropped+int64(s.at), 0
		s.at = 0
	}
}

// fill reads until the input reaches end, or notes why it does not.
func (d *Decoder) fill(end int) bool {
	err := io.EOF
	if d.source != nil {
		if d.in, err = d.source.read(d.in, end); err == nil {
			return true
		}
	}
	if err == io.EOF { //nolint:errorlint // readers return io.EOF itself
		err = io.ErrUnexpectedEOF
	}
	d.broken = true
	d.failWith(len(d.in), err)
	return false
}

// read extends in to end bytes at least. It grows as they arrive, whatever end is.
func (s *Stream) read(in []byte, end int) ([]byte, error) {
	const (
		firstRead     = 512
		maxSizedRead  = 8 << 20 // from a reader that has its bytes at hand
		maxEmptyReads = 100
	)
	for empty := 0; len(in) < end; {
		if err := s.readErr; err != nil {
			s.readErr = nil
			return in, err
		}
		if len(in) == cap(in) {
			more := max(len(in), firstRead)
			if sized, ok := s.Reader.(interface{ Len() int }); ok && sized.Len() > 0 {
				more = max(len(in)/4, min(sized.Len(), maxSizedRead))
			}
			in = slices.Grow(in, more)
		}
		var n int
		n, s.readErr = s.Reader.Read(in[len(in):cap(in)])
		in = in[:len(in)+n]
		if mem.Checked {
			mem.DeclareGrowing("input of a stream", in)
		}
		if n > 0 {
			empty = 0
		} else if empty++; empty == maxEmptyReads && s.readErr == nil {
			return in, io.ErrNoProgress
		}
	}
	return in, nil
}
