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
	source source
	tables tables
	// Most streams hold one value. If the input ends with the first, only what its containers
	// became is kept, and the tables are filled from the input if another value does come.
	folded bool
	built  []built
	at     int   // of the next value
	err    error // is final
}

// source is where more input comes from.
type source struct {
	reader io.Reader
	err    error // came with the last bytes
}

// NewStream returns a stream that reads from r.
func NewStream(r io.Reader) Stream { return Stream{source: source{reader: r}} }

// Reset starts a new stream on r, in the same memory unless that is large.
func (s *Stream) Reset(r io.Reader) {
	in := s.tables.in[:0]
	s.tables.reset()
	empty(&s.built)
	if *s = (Stream{source: source{reader: r}, tables: s.tables, built: s.built}); cap(in) <= bufpool.MaxHeld {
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
		if s.tables.in, err = s.source.read(s.tables.in, s.at+1); err != nil {
			return err
		}
	}
	d := pool.Get().(*Decoder)
	own, isFirst := d.tables, s.tables.isUnused() && !s.folded
	if isFirst { // which is read with d's own warm memory
		d.in, d.dropped = s.tables.in, s.tables.dropped
	} else {
		d.tables = s.tables
	}
	d.source, s.err = s.source, errUnfinished
	d.valueStart = s.at
	d.start(set, 0)
	if s.folded {
		s.unfold(d)
	}
	var end int
	start := place{s.at, d.next}
	if pl == nil {
		end = d.skip(s.at)
	} else if end = d.root(pl, p, s.at); end < 0 {
		pl.Elem.Zero(p)
	}
	end, err = d.settle(start, end)
	if s.err = err; end >= 0 {
		s.at, s.err = end, nil
	}
	s.source, d.source = d.source, source{}
	if isFirst {
		s.keep(&d.tables, start.at == 0 && d.dropped == 0 && end == len(d.in))
	} else {
		s.tables, d.tables = d.tables, own
	}
	d.finish()
	pool.Put(d)
	return err
}

// keep copies what later values need from t, which has read the stream's first entries.
func (s *Stream) keep(t *tables, mayFold bool) {
	own := &s.tables
	own.in, own.others, own.spent, own.recalls = t.in, t.others, t.spent, t.recalls
	if !mayFold || len(t.containers) == 0 {
		own.classes, own.types, own.containers = append(own.classes, t.classes...), append(own.types, t.types...), append(own.containers, t.containers...)
		own.next, own.frontier, own.declared = t.next, t.frontier, t.declared
		return
	}
	n := len(t.containers)
	for n > 0 && t.containers[n-1].value == nil {
		n--
	}
	s.folded, s.built = true, slices.Grow(s.built, n)[:n]
	for k := range s.built {
		s.built[k] = t.containers[k].built
	}
}

// unfold fills the tables of d as the first value left them.
func (s *Stream) unfold(d *Decoder) {
	d.skip(0) // which cannot fail, since it has been read before
	for k, b := range s.built {
		d.containers[k].built = b
	}
	empty(&s.built)
	s.folded, d.firstBuilt = false, d.next
}

// dropUnreachable lets go of decoded input, while no reference can lead to it.
func (s *Stream) dropUnreachable() {
	if t := &s.tables; len(t.containers) == 0 && !s.folded && s.at > 0 && 2*s.at >= len(t.in) {
		t.in, t.dropped, t.frontier = t.in[:copy(t.in, t.in[s.at:])], t.dropped+int64(s.at), 0
		s.at = 0
	}
}

// fill reads until the input reaches end, or notes why it does not.
func (d *Decoder) fill(end int) bool {
	err := io.EOF
	if d.source.reader != nil {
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
func (s *source) read(in []byte, end int) ([]byte, error) {
	const (
		firstRead     = 512
		maxSizedRead  = 8 << 20 // from a reader that has its bytes at hand
		maxEmptyReads = 100
	)
	for empty := 0; len(in) < end; {
		if err := s.err; err != nil {
			s.err = nil
			return in, err
		}
		if len(in) == cap(in) {
			more := max(len(in), firstRead)
			if sized, ok := s.reader.(interface{ Len() int }); ok && sized.Len() > 0 {
				more = max(len(in)/4, min(sized.Len(), maxSizedRead))
			}
			in = slices.Grow(in, more)
		}
		var n int
		n, s.err = s.reader.Read(in[len(in):cap(in)])
		in = in[:len(in)+n]
		if mem.Checked {
			mem.DeclareGrowing("input of a stream", in)
		}
		if n > 0 {
			empty = 0
		} else if empty++; empty == maxEmptyReads && s.err == nil {
			return in, io.ErrNoProgress
		}
	}
	return in, nil
}
