package main

import (
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// A codec is the pair of codecs under test.
type codec struct {
	marshal   func(proto.Message) ([]byte, error)
	unmarshal func([]byte, proto.Message) error

	marshalJSON   func(proto.Message) ([]byte, error)
	unmarshalJSON func(protojson.UnmarshalOptions, []byte, proto.Message) error
}

// answer returns the field of the ConformanceResponse to set, and its value.
func (c codec) answer(request protoreflect.Message) (field protoreflect.Name, value any) {
	fields := request.Descriptor().Fields()
	get := func(name protoreflect.Name) protoreflect.Value { return request.Get(fields.ByName(name)) }
	enum := func(name protoreflect.Name) protoreflect.Name {
		return fields.ByName(name).Enum().Values().ByNumber(get(name).Enum()).Name()
	}
	failure := func(err error) string { return strings.ToValidUTF8(err.Error(), "?") }

	m := newMessage(get("message_type").String())
	var err error
	switch {
	case request.Has(fields.ByName("protobuf_payload")):
		err = c.unmarshal(get("protobuf_payload").Bytes(), m)
	case request.Has(fields.ByName("json_payload")):
		options := protojson.UnmarshalOptions{DiscardUnknown: enum("test_category") == "JSON_IGNORE_UNKNOWN_PARSING_TEST"}
		err = c.unmarshalJSON(options, []byte(get("json_payload").String()), m)
	default:
		return "skipped", "unsupported input format"
	}
	if err != nil {
		return "parse_error", failure(err)
	}

	switch enum("requested_output_format") {
	case "PROTOBUF":
		b, err := c.marshal(m)
		if err != nil {
			return "serialize_error", failure(err)
		}
		return "protobuf_payload", b
	case "JSON":
		b, err := c.marshalJSON(m)
		if err != nil {
			return "serialize_error", failure(err)
		}
		return "json_payload", string(b)
	}
	return "skipped", "unsupported output format"
}
