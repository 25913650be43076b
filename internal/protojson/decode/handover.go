package decode

import (
	"bytes"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/reference"
)

// handOver has protobuf-go decode the value at i into m, with that many levels of messages.
func (d *decoder) handOver(m proto.Message, i, levels int) int {
	end := d.measure(i, levels)
	// The byte after the value can be what makes it a number.
	if end < 0 || !d.ask(m, levels, i, "", slices.Concat(d.Bytes(i, end), []byte(" "))) {
		return failed
	}
	return end
}

// measure returns the end of a value that protobuf-go is to decode, if that will take linear time.
func (d *decoder) measure(i, levels int) int {
	return d.skip(i, 2*max(levels, 0)+2, true) // a message in a list takes two brackets
}

// ask has protobuf-go decode lead and text into m. text stands for the input from at on.
func (d *decoder) ask(m proto.Message, levels, at int, lead string, text []byte) (ok bool) {
	layout.HandOver()
	options := d.options
	options.AllowPartial, options.RecursionLimit = true, levels
	if lead != "" {
		text = slices.Concat([]byte(lead), text)
	}
	err := reference.Unmarshal(options, text, m)
	if err == nil {
		if !d.doubt.found && !d.options.AllowPartial && proto.CheckInitialized(m) != nil {
			d.doubt = doubt{found: true, at: at}
		}
		return true
	}
	// Once more, with blanks for all that came before, gives the line and column in the input.
	blanks := bytes.Map(blank, d.Bytes(0, at))
	if lead != "" {
		copy(blanks[bytes.IndexByte(blanks, ' '):], lead) // no later than the object's own brace
	}
	if again := reference.Unmarshal(options, append(blanks, text[len(lead):]...), m); again != nil {
		err = again
	}
	if d.fail(at, "%s", fault.CauseOf(err)); strings.Contains(d.err.Cause, "(line ") {
		d.err.Where = ""
	}
	return false
}

func blank(r rune) rune {
	if r == '\n' {
		return r
	}
	return ' '
}

// handOverExtension has protobuf-go decode the member with that key and value into m. It is
// given a new message with just that member, so that no other is ever decoded twice.
func (d *decoder) handOverExtension(m protoreflect.Message, fd protoreflect.FieldDescriptor, key, value int) int {
	alone, end := m.New(), d.measure(value, d.levels)
	if end < 0 || !d.ask(alone.Interface(), d.levels+1, key, "{", slices.Concat(d.Bytes(key, end), []byte("}"))) {
		return failed
	}
	if alone.Has(fd) {
		m.Set(fd, alone.Get(fd))
	}
	return end
}
