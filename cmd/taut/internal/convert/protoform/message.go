package protoform

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/cmd/taut/internal/convert/jsondoc"
)

// ToJSON returns the JSON of a message, which is always the same for the same message.
func (s *Schema) ToJSON(data []byte) ([]byte, error) { return s.toJSON(data, false) }

func (s *Schema) toJSON(data []byte, withDefaults bool) ([]byte, error) {
	if _, err := (checker{Schema: s, data: data}).message(s.message, span{0, len(data)}, 0); err != nil {
		return nil, err
	}
	var w jsondoc.Writer
	if s.message == nil {
		writeNumbered(&w, data, 0)
		return w.Bytes(), nil
	}
	m := dynamicpb.NewMessage(s.message)
	if err := (proto.UnmarshalOptions{Resolver: &s.types}).Unmarshal(data, m); err != nil {
		return nil, s.placeInBytes(err, data)
	}
	// This text has random spaces, which copying it drops.
	text, err := protojson.MarshalOptions{Resolver: &s.types, EmitDefaultValues: withDefaults}.Marshal(m)
	if err != nil {
		return nil, s.placeInBytes(err, data)
	}
	root, err := parseOne(text)
	if err != nil {
		return nil, err
	}
	unknown := unknownFields{}
	err = s.eachMessage(root, m, visitor{message: func(object jsondoc.Value, m protoreflect.Message) {
		if fields := m.GetUnknown(); len(fields) > 0 {
			unknown[object] = fields
		}
	}})
	if err != nil {
		return nil, err
	}
	w.Copy(root, func(object jsondoc.Value) {
		if fields, ok := unknown[object]; ok {
			writeNumbered(w.Key(keyUnknown), fields, 0)
		}
	})
	return w.Bytes(), nil
}

// FromJSON is the inverse of [Schema.ToJSON].
func (s *Schema) FromJSON(text []byte) ([]byte, error) {
	root, err := parseOne(text)
	if err != nil {
		return nil, err
	}
	if s.message == nil {
		return appendNumbered(nil, root, 0)
	}
	// protobuf-go moves the bytes of a dynamic message once for each one around it.
	if moved := nestedSize(root); moved > maxRereads*int64(len(text))+freeMoves {
		return nil, root.Errorf("this message is too large for its depth: its bytes lie %d levels deep on average", moved/int64(len(text)))
	}
	c := cutter{s, bytes.Clone(text), unknownFields{}}
	if err := c.cut(root, place{message: s.message}, 0); err != nil {
		return nil, err
	}
	m := dynamicpb.NewMessage(s.message)
	if err := (protojson.UnmarshalOptions{Resolver: &s.types, AllowPartial: true}).Unmarshal(c.text, m); err != nil {
		return nil, locate(steady(err), root, c.text)
	}
	if err := proto.CheckInitialized(m); err != nil {
		return nil, s.placeInJSON(err, root, m)
	}
	if err := s.restore(root, m, c.unknown); err != nil {
		return nil, err
	}
	return proto.MarshalOptions{Deterministic: true, AllowPartial: true}.Marshal(m)
}

// freeMoves is enough for the deepest message, if its fields are small.
const freeMoves = 1 << 32

// nestedSize returns the sum of the sizes of v and of all values within it.
func nestedSize(v jsondoc.Value) int64 {
	size := int64(len(v.Raw()))
	for _, part := range v.Items() {
		size += nestedSize(part)
	}
	return size
}

func parseOne(text []byte) (jsondoc.Value, error) {
	values, err := jsondoc.Parse(text)
	if err != nil {
		return jsondoc.Value{}, err
	}
	if len(values) > 1 {
		return jsondoc.Value{}, values[1].Errorf("a second value follows, but Protobuf holds one message")
	}
	return values[0], nil
}

// steady takes out the no-break space that protobuf-go puts in its errors at random.
func steady(err error) error {
	return errors.New(strings.Replace(err.Error(), "proto:\u00a0", "proto: ", 1))
}

var position = regexp.MustCompile(`(?s)^proto: [a-z ]*\(line (\d+):(\d+)\): (.*)`)

// locate turns an error of protojson about text, which root spans, into one like any other in JSON.
func locate(err error, root jsondoc.Value, text []byte) error {
	match := position.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	line, _ := strconv.Atoi(match[1])
	column, _ := strconv.Atoi(match[2])
	rest := text
	for range line - 1 {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	for range column - 1 {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return root.ErrorAt(len(text)-len(rest), errors.New(match[3]))
}
