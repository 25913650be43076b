//go:build goexperiment.jsonv2

package decode

import (
	"bytes"
	"strings"
	"sync"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/lent"
	"github.com/taut/taut/internal/json/reference"
	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/json/settings"
	"github.com/taut/taut/internal/json/v2names"
	"github.com/taut/taut/internal/kernel/mem"
)

// follower is a jsontext.Decoder that catches up with ours whenever a value needs one. So that
// value's method sees its true offset, depth and pointer, and so do the errors that it makes.
type follower struct {
	tokens  *v2names.Decoder
	input   bytes.Buffer
	loan    lent.Loan[v2names.Decoder, Decoder]
	options []v2names.Options // of a strict call
	active  bool
	// withinSmall is set while a method runs on a value that was not set aside, and so holds none that would be.
	withinSmall bool
	resumed     int // calls of [Resume] under way
	rereads     int // see maxRereads
}

// lentDecoders has the followers that methods may be using.
var lentDecoders lent.Coders[v2names.Decoder, Decoder]

// follow returns the follower, before the value at i of an input that has been checked. It
// returns nil, and aborts, if a method has taken that elsewhere or has changed the input.
func (d *Decoder) follow(i int) *v2names.Decoder {
	f := &d.follower
	if !f.active {
		d.startFollowing()
	}
	if i != d.start && !d.catchUp(d.TokenBefore(i)) {
		return nil
	}
	return f.tokens
}

func (d *Decoder) startFollowing() {
	f := &d.follower
	if f.tokens == nil {
		f.tokens = new(v2names.Decoder)
	}
	f.input, f.active = *bytes.NewBuffer(d.lastingInput()), true
	if d.Strict {
		f.tokens.Reset(&f.input, f.options...)
	} else {
		f.tokens.Reset(&f.input, d.referenceOptions())
	}
	f.tokens.PeekKind() // which takes in the buffer
}

// catchUp has the follower read up to end, where a token ends, and reports whether it stands there.
func (d *Decoder) catchUp(end int) bool {
	tokens, offset := d.follower.tokens, int64(d.offset(end))
	if from := int(tokens.InputOffset()); d.Strict && d.offset(end)-from > minBlanked {
		d.blankBetween(d.index(from), end)
	}
	for tokens.InputOffset() < offset {
		if _, err := tokens.ReadToken(); err != nil {
			d.abort(failure{err: err})
			return false
		}
	}
	return tokens.InputOffset() == offset // it is beyond after an error of encoding/json
}

// minBlanked is the distance from which it pays to look for what the follower need not read.
const minBlanked = 128

// blankBetween blanks the arrays and objects that lie wholly between two tokens. A call of
// encoding/json must not, since it may still have to find the place of an error in one.
func (d *Decoder) blankBetween(from, to int) {
	const least = 32
	for _, s := range d.AppendContainers(make([]scan.Span, 0, 16), from, to, least) {
		d.blank(s.Start, s.End)
	}
}

// blank empties the array or object from i to end for the follower, which reads white space
// several times as fast. It leaves alone a copy that is on loan, which another call may need.
func (d *Decoder) blank(i, end int) {
	const blanks = "                                                                "
	if mem.Data(d.lasting) != mem.Data(d.input) {
		for inner := d.lasting[d.offset(i)+1 : d.offset(end-1)]; len(inner) > 0; {
			inner = inner[copy(inner, blanks):]
		}
	}
}

// finish lets go of the input.
func (f *follower) finish(o *Options) {
	if !f.active {
		return
	}
	if f.input, f.active, f.rereads = (bytes.Buffer{}), false, 0; o.UseNumber {
		f.tokens = nil // numberOptions also forbids a reset
		return
	}
	// Reset panics if a method has, even one whose caller recovered. Nothing else can tell.
	defer func() {
		if recover() != nil {
			f.tokens = nil
		}
	}()
	f.tokens.Reset(&f.input)
}

func (o *Options) referenceOptions() v2names.Options {
	options := v2names.DefaultOptionsV1()
	if o.UseNumber {
		options = numberOptions()
	}
	if o.DisallowUnknownFields {
		return v2names.JoinOptions(options, v2names.RejectUnknownMembers(true))
	}
	return options
}

// numberOptions has the option behind UseNumber, which only a json.Decoder can set.
var numberOptions = sync.OnceValue(func() v2names.Options {
	var spy settings.Spy
	dec := reference.NewDecoder(strings.NewReader("0"))
	dec.UseNumber()
	_ = dec.Decode(&spy) // the spy does not fail
	return spy.Options
})

// withFollower gives use the follower, before the value at i. It returns a negative index if it cannot.
func (d *Decoder) withFollower(i int, use func(*v2names.Decoder)) int {
	f := &d.follower
	if !d.check() {
		return scan.Bad
	}
	wasSmall, isSmall := f.withinSmall, true
	if d.whole && !wasSmall && d.End-i > max(len(d.input)/2, minLoan) {
		if end := d.valueEnd(i); d.isMostOfInput(i, end) {
			defer d.lend()()
			d.setAside(i, end)
			isSmall = false
		}
	}
	tokens := d.follow(i)
	if tokens == nil {
		return stop
	}
	if f.resumed == 0 {
		lentDecoders.Lend(&f.loan, tokens, d)
		defer lentDecoders.End(&f.loan)
	}
	f.withinSmall = isSmall
	use(tokens)
	f.withinSmall = wasSmall
	return i
}

// valueEnd returns the end of the value at i of an input that has been checked.
func (d *Decoder) valueEnd(i int) int {
	if i == d.start {
		return d.TokenBefore(d.checkedEnd)
	}
	return d.SkipLeniently(i)
}

// index is the inverse of [source.offset].
func (s *source) index(offset int) int {
	if i := offset + s.origin; i <= s.asideAt {
		return i
	}
	return offset + s.origin - s.aside
}

// restore undoes setAside.
func (d *Decoder) restore() {
	depth := d.Depth
	d.Load(d.lastingInput())
	d.Depth, d.checkedEnd, d.expectedEnd, d.aside = depth, d.End, d.End, 0
}

// decodeByReference has json/v2 decode a value of a strict call in place.
func decodeByReference(d *Decoder, pl *plan, p mem.Pointer, i int) int {
	switch i = d.SkipSpace(i); {
	case !d.check(): // in a trial too, since json/v2 calls a method that bad syntax follows
		return scan.Bad
	case d.SkipMethods && pl.method != noMethod:
		return d.Skip(i)
	case d.SkipMethods:
		return d.failAt(dialect.ErrLeft, i)
	case pl.method == noMethod:
		dialect.HandOver()
	}
	var err error
	if i = d.withFollower(i, func(tokens *v2names.Decoder) { err = v2names.UnmarshalDecode(tokens, pl.ref.Pointer(p)) }); i < 0 {
		return i
	}
	if err != nil {
		return d.failAt(err, 0)
	}
	return d.index(int(d.follower.tokens.InputOffset()))
}
