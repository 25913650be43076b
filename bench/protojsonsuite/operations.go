package protojsonsuite

import (
	"bytes"
	"encoding/json"
	"errors"

	official "google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/corpus"
	"github.com/taut/taut/bench/suite"
	"github.com/taut/taut/protojson"
)

// An operation is a way to use a ProtoJSON library.
type operation struct {
	name, summary string
	start         func(library, input) suite.Job
	options       official.MarshalOptions // of the JSON that is written or read
	headline      bool
	decodes       bool
}

var operations = []operation{
	{name: "marshal", summary: "Marshal(m)", start: marshalJob, headline: true},
	{name: "append", summary: "Append(buf[:0], m)", start: appendJob, headline: true},
	{name: "unmarshal", summary: "Unmarshal(data, new(T))", start: unmarshalJob, headline: true, decodes: true},
	{name: "arena", summary: "arena.Unmarshal(data, new(T)); arena.Reset()", start: arenaJob, decodes: true},
	{name: "unpopulated", summary: "Marshal(m) with EmitUnpopulated", start: marshalJob, options: official.MarshalOptions{EmitUnpopulated: true}},
	{name: "multiline", summary: "Marshal(m) with Multiline", start: marshalJob, options: official.MarshalOptions{Multiline: true}},
	{
		name: "loose", summary: "Unmarshal of indented JSON with proto names and unpopulated fields", start: unmarshalJob,
		options: official.MarshalOptions{Multiline: true, UseProtoNames: true, EmitUnpopulated: true},
	},
}

// input is one case, loaded by protobuf-go.
type input struct {
	message proto.Message
	fresh   func() proto.Message
	options official.MarshalOptions
	text    []byte
}

func load(c corpus.Case, options official.MarshalOptions) (in input, err error) {
	in = input{message: c.Plain(), fresh: c.Plain, options: options}
	wire, err := c.Load()
	if err != nil {
		return in, err
	}
	if err := proto.Unmarshal(wire, in.message); err != nil {
		return in, err
	}
	text, err := options.Marshal(in.message)
	if err != nil {
		return in, err
	}
	in.text, err = in.evened(text)
	return in, err
}

// evened returns text without the spaces that protobuf-go adds in some builds.
func (in input) evened(text []byte) ([]byte, error) {
	var out bytes.Buffer
	if in.options.Multiline {
		err := json.Indent(&out, text, "", "  ")
		return out.Bytes(), err
	}
	err := json.Compact(&out, text)
	return out.Bytes(), err
}

func (in input) checkText(out []byte) error {
	out, err := in.evened(out)
	if err == nil && !bytes.Equal(out, in.text) {
		return errors.New("the JSON differs")
	}
	return err
}

func marshalJob(lib library, in input) suite.Job {
	return func(check bool) error {
		out, err := lib.marshal(in.options, in.message)
		if err != nil || !check {
			return err
		}
		return in.checkText(out)
	}
}

func appendJob(lib library, in input) suite.Job {
	var buf []byte
	return func(check bool) (err error) {
		if buf, err = lib.append(in.options, buf[:0], in.message); err != nil || !check {
			return err
		}
		return in.checkText(buf)
	}
}

func arenaJob(lib library, in input) suite.Job {
	if lib.name == suite.Subject {
		var arena protojson.Arena
		lib.unmarshal = func(o official.UnmarshalOptions, b []byte, m proto.Message) error {
			arena.Reset()
			return arena.UnmarshalWith(protojson.UnmarshalOptions(o), b, m)
		}
	}
	return unmarshalJob(lib, in)
}

func unmarshalJob(lib library, in input) suite.Job {
	return func(check bool) error {
		m := in.fresh()
		if err := lib.unmarshal(official.UnmarshalOptions{}, in.text, m); err != nil || !check {
			return err
		}
		want := in.fresh()
		if err := official.Unmarshal(in.text, want); err != nil {
			return err
		}
		if !proto.Equal(m, want) {
			return errors.New("the message differs")
		}
		return nil
	}
}
