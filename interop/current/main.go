// Current checks that the linked messages whose names have the given prefix all
// have generated code that taut accepts, and that it encodes and decodes them
// as protobuf-go does. plugins.sh links the messages in.
//
// Usage:
//
//	current prefix
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/testkit/prototest"
	"github.com/taut/taut/proto"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: current prefix")
	}
	checked := 0
	for mt := range protoregistry.GlobalTypes.RangeMessages {
		if name := string(mt.Descriptor().FullName()); strings.HasPrefix(name, os.Args[1]) {
			if err := check(mt); err != nil {
				log.Fatalf("%s: %v", name, err)
			}
			checked++
		}
	}
	if checked == 0 {
		log.Fatal("no message has that prefix")
	}
	fmt.Println(checked, "messages")
}

func check(mt protoreflect.MessageType) error {
	zero := mt.Zero().Interface()
	if _, lazy := reflect.TypeOf(zero).Elem().FieldByName("XXX_lazyUnmarshalInfo"); !lazy && !layout.HasCode(zero) {
		return errors.New("no current generated code")
	}
	for seed := range uint64(20) {
		input, got, want := prototest.New(seed).Wire(mt), mt.New().Interface(), mt.New().Interface()
		err := errors.Join(proto.Unmarshal(input, got), ref.Unmarshal(input, want))
		output, marshalErr := proto.MarshalOptions{Deterministic: true}.Marshal(want)
		if err := errors.Join(err, marshalErr, prototest.Diff(got, want), prototest.DiffBytes(output, input)); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
	}
	return nil
}
