package protoform

import (
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/taut/taut/internal/proto/layout"
)

// maxRereads limits the nesting of what is read again at each level: an Any, and fields with no schema.
const maxRereads = 100

var (
	errTooDeep      = fmt.Errorf("messages nest more than %d deep", protowire.DefaultRecursionLimit)
	errRereadsLimit = fmt.Errorf("values that are an Any or have no schema nest more than %d deep", maxRereads)
)

// checker finds where input is bad, which protobuf-go does not say, and what it would drop.
type checker struct {
	*Schema
	data           []byte
	depth, rereads int
	// refusal is an error of protobuf-go whose place is sought, or nil.
	refusal error
}

// span is a part of the input.
type span struct{ from, to int }

func fault(at int, in protoreflect.Descriptor, cause error) error {
	if in == nil {
		return fmt.Errorf("proto: %w at byte %d", cause, at)
	}
	return fmt.Errorf("proto: %w at byte %d, in %s", cause, at, in.FullName())
}

// message checks the fields of md, which may be nil, up to the end of rest or of
// the group of that number, and returns where they end.
func (c checker) message(md protoreflect.MessageDescriptor, rest span, group protowire.Number) (end int, err error) {
	isAny := place{message: md}.isAny()
	if isAny || md == nil && group != 0 {
		c.rereads++
	}
	if c.depth++; c.depth > protowire.DefaultRecursionLimit {
		return 0, fault(rest.from, md, errTooDeep)
	} else if c.rereads > maxRereads {
		return 0, fault(rest.from, md, errRereadsLimit)
	}
	var ofAny [anyValue + 1]span
	for at := rest.from; at < rest.to; at = end {
		number, typ, size := protowire.ConsumeTag(c.data[at:rest.to])
		switch {
		case size < 0 || !number.IsValid():
			return 0, fault(at, md, errors.New("found no valid field number"))
		case typ == protowire.EndGroupType && number == group:
			return at + size, c.blame(md, span{rest.from, at})
		}
		value, err := c.field(md, number, typ, at, span{at + size, rest.to})
		if err != nil {
			return 0, err
		}
		if end = value.to; isAny {
			ofAny[number] = value
		}
	}
	if group != 0 {
		return 0, fault(rest.from, md, fmt.Errorf("the group %d has no end; it starts", group))
	}
	if url := ofAny[anyURL]; url.from < url.to {
		t, err := c.types.FindMessageByURL(string(c.data[url.from:url.to]))
		if err != nil {
			return 0, fault(url.from, nil, fmt.Errorf("no --proto file defines %.200q, the type of the Any", c.data[url.from:url.to]))
		}
		if _, err := c.message(t.Descriptor(), ofAny[anyValue], 0); err != nil {
			return 0, err
		}
	}
	return rest.to, c.blame(md, rest)
}

// field checks the value that starts rest, whose tag is at at, and returns its content.
func (c checker) field(md protoreflect.MessageDescriptor, number protowire.Number, typ protowire.Type, at int, rest span) (value span, err error) {
	fd := c.known(md, number, typ)
	var in protoreflect.Descriptor = md
	var message protoreflect.MessageDescriptor
	if fd != nil {
		in, message = fd, fd.Message()
	}
	switch {
	case typ == protowire.EndGroupType:
		return value, fault(at, in, fmt.Errorf("found the end of a group %d that is not open", number))
	case typ > protowire.Fixed32Type:
		return value, fault(at, in, fmt.Errorf("field %d has the wire type %d, which does not exist,", number, typ))
	case fd == nil && md != nil && (md.IsMapEntry() || hasOwnForm(md)):
		return value, fault(at, in, fmt.Errorf("JSON has no place for the unknown field %d, which shows without a schema,", number))
	case typ == protowire.StartGroupType:
		rest.to, err = c.message(message, rest, number)
		return rest, err
	}
	size := protowire.ConsumeFieldValue(number, typ, c.data[rest.from:rest.to])
	if size < 0 {
		return value, fault(at, in, badValue(number, typ, c.data[rest.from:rest.to], size))
	}
	if value = (span{rest.from, rest.from + size}); typ != protowire.BytesType || fd == nil {
		return value, nil
	}
	content, _ := protowire.ConsumeBytes(c.data[value.from:value.to])
	switch value.from = value.to - len(content); {
	case message != nil:
		_, err = c.message(message, value, 0)
	case fd.Kind() == protoreflect.StringKind && !utf8.Valid(content):
		err = fault(at, in, errors.New("a string is not UTF-8"))
	case fd.Kind() != protoreflect.StringKind && fd.Kind() != protoreflect.BytesKind: // packed
		for item, typ := (span{to: value.from}), layout.WireTypeOf(fd); item.to < value.to && err == nil; {
			item, err = c.field(md, number, typ, item.to, span{item.to, value.to})
		}
	}
	return value, err
}

// badValue explains the failure, whose code is size, to read the value that starts rest.
func badValue(number protowire.Number, typ protowire.Type, rest []byte, size int) error {
	if length, n := protowire.ConsumeVarint(rest); typ == protowire.BytesType && n > 0 {
		return fmt.Errorf("field %d declares %d bytes, but %d follow,", number, length, len(rest)-n)
	}
	if errors.Is(protowire.ParseError(size), io.ErrUnexpectedEOF) {
		return fmt.Errorf("field %d is cut short", number)
	}
	return fmt.Errorf("field %d has a varint of more than 64 bits", number)
}

// known returns the field of md that can take such a value, or nil.
func (c checker) known(md protoreflect.MessageDescriptor, number protowire.Number, typ protowire.Type) protoreflect.FieldDescriptor {
	if md == nil {
		return nil
	}
	fd := md.Fields().ByNumber(number)
	if fd == nil {
		t, err := c.types.FindExtensionByNumber(md.FullName(), number)
		if err != nil {
			return nil
		}
		fd = t.TypeDescriptor()
	}
	if own := layout.WireTypeOf(fd); typ == own || typ == protowire.BytesType && fd.IsList() && own != protowire.StartGroupType {
		return fd
	}
	return nil
}
