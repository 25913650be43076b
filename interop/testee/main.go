// Testee answers the requests of Protobuf's conformance runner, on its standard
// input and output. It finds all message types by name, the protocol's own
// included, so it is of use only once conformance.sh has linked them in.
//
// TAUT_TESTEE says what is under test: "reference" for protobuf-go, "plans" for
// taut without generated code, or "generated" for taut with it.
package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	refjson "google.golang.org/protobuf/encoding/protojson"
	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("testee: ")
	c, err := codecFor(os.Getenv("TAUT_TESTEE"))
	if err != nil {
		log.Fatal(err)
	}
	if err := serve(c, bufio.NewReader(os.Stdin), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func codecFor(mode string) (codec, error) {
	switch mode {
	case "reference":
		return codec{ref.Marshal, ref.Unmarshal, refjson.Marshal, refjson.UnmarshalOptions.Unmarshal}, nil
	case "plans":
		layout.Generated.Clear()
	case "generated":
		if m := newMessage("protobuf_test_messages.proto3.TestAllTypesProto3"); !layout.HasCode(m) {
			return codec{}, fmt.Errorf("%T has no current generated code", m)
		}
	default:
		return codec{}, fmt.Errorf("TAUT_TESTEE is %q, want reference, plans or generated", mode)
	}
	unmarshalJSON := func(options refjson.UnmarshalOptions, b []byte, m proto.Message) error {
		return protojson.UnmarshalOptions(options).Unmarshal(b, m)
	}
	return codec{proto.Marshal, proto.Unmarshal, protojson.Marshal, unmarshalJSON}, nil
}

// serve answers requests until the input ends. Each message follows its length.
func serve(c codec, in io.Reader, out io.Writer) error {
	for {
		var size uint32
		if err := binary.Read(in, binary.LittleEndian, &size); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		b, request := make([]byte, size), newMessage("conformance.ConformanceRequest")
		if _, err := io.ReadFull(in, b); err != nil {
			return err
		}
		if err := ref.Unmarshal(b, request); err != nil {
			return err
		}

		response := newMessage("conformance.ConformanceResponse").ProtoReflect()
		field, value := c.answer(request.ProtoReflect())
		response.Set(response.Descriptor().Fields().ByName(field), protoreflect.ValueOf(value))
		b, err := ref.Marshal(response.Interface())
		if err != nil {
			return err
		}
		if _, err := out.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(b))), b...)); err != nil {
			return err
		}
	}
}

func newMessage(name string) proto.Message {
	mt, err := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName(name))
	if err != nil {
		log.Fatalf("%s: %v", name, err)
	}
	return mt.New().Interface()
}
