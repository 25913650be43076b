// Package messages has the Protobuf inputs of the adapters' tests.
package messages

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/internal/testkit/testpb/pb3"
)

// Batch is what the servers decode and send back.
type Batch = pb3.Batch

const unencodable = "unencodable"

// Reply returns b, or a message that cannot be encoded if b asks for one.
func Reply(b *Batch) *Batch {
	if len(b.Names) > 0 && b.Names[0] == unencodable {
		return &Batch{Names: []string{"\xff"}}
	}
	return b
}

// Batches returns messages of many sizes. Each has just one encoding.
func Batches() []*Batch {
	batches := []*Batch{{}, {Names: []string{unencodable}}, {Blobs: [][]byte{[]byte(strings.Repeat("blob", 70_000))}}}
	for _, count := range []int{1, 20, 30, 150, 1500} {
		b := new(Batch)
		for i := range count {
			name := fmt.Sprintf("é %d of %d", i, count)
			b.Records = append(b.Records, &pb3.Record{Id: int64(i), Name: name, Labels: map[string]string{"of": name}})
		}
		batches = append(batches, b)
	}
	return batches
}

// Encoded returns the encodings of [Batches], and some bad ones.
func Encoded() [][]byte {
	batches := Batches()
	inputs := make([][]byte, 0, len(batches))
	for _, b := range batches {
		data, err := proto.Marshal(b)
		if err != nil {
			panic(err)
		}
		inputs = append(inputs, data)
	}
	last := inputs[len(inputs)-1]
	return append(inputs, last[:len(last)-1], []byte("\x1a\x01\xff"), []byte("\x00"), []byte("\xf8\x01\x07"))
}

// Describe returns a text that differs for different outcomes of a call.
func Describe(reply *Batch, err error) string {
	if err != nil {
		return err.Error()
	}
	data, err := proto.Marshal(reply)
	return fmt.Sprintf("ok %s %v", data, err)
}
