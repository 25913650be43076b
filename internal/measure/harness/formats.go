package harness

import (
	stdjson "encoding/json"
	"reflect"
	"time"

	stdprotojson "google.golang.org/protobuf/encoding/protojson"
	stdproto "google.golang.org/protobuf/proto"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/json"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

// Subject is the name of taut among the libraries.
const Subject = "taut"

// A Library is one way to write and read a format. Values are passed as pointers.
type Library struct {
	Name      string
	Marshal   func(v any) ([]byte, error)
	Unmarshal func(data []byte, v any) error
	Register  func(t reflect.Type) // if set, it is told of each type that the value's is made of
}

// Peers holds further libraries, by the name of their format.
type Peers map[string][]Library

type format struct {
	name      string
	taut      Library
	reference *Library // nil if it is not a Go library
	guest     *format  // whose reference then stands beside taut
	messages  bool     // for Protobuf messages only
	exact     bool     // taut must write the very bytes of the reference
	loss      loss
}

var jsonFormat = format{
	name:      "json",
	taut:      Library{Name: Subject, Marshal: json.Marshal, Unmarshal: json.Unmarshal},
	reference: &Library{Name: "encoding/json", Marshal: stdjson.Marshal, Unmarshal: stdjson.Unmarshal},
	exact:     true,
}

var protoFormat = format{
	name:      "proto",
	taut:      *ofMessages(Subject, proto.Marshal, proto.Unmarshal),
	reference: ofMessages("protobuf-go", stdproto.Marshal, stdproto.Unmarshal),
	messages:  true,
}

var protoJSONFormat = format{
	name:      "protojson",
	taut:      *ofMessages(Subject, protojson.Marshal, protojson.Unmarshal),
	reference: ofMessages("protobuf-go", stdprotojson.Marshal, stdprotojson.Unmarshal),
	messages:  true,
}

var hessianFormat = format{
	name:  "hessian",
	taut:  Library{Name: Subject, Marshal: hessian.Marshal, Unmarshal: hessian.Unmarshal},
	guest: &jsonFormat,
	loss:  loss{tag: "hessian", tick: time.Millisecond},
}

var formats = []*format{&protoFormat, &protoJSONFormat, &jsonFormat, &hessianFormat}

// Formats returns the names that [Job.Formats] takes.
func Formats() (names []string) {
	if len(formats) > 0 {
		names = make([]string, 0, len(formats))
	}
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

func ofMessages(name string, marshal func(proto.Message) ([]byte, error), unmarshal func([]byte, proto.Message) error) *Library {
	return &Library{
		Name:      name,
		Marshal:   func(v any) ([]byte, error) { return marshal(v.(proto.Message)) },
		Unmarshal: func(data []byte, v any) error { return unmarshal(data, v.(proto.Message)) },
	}
}
