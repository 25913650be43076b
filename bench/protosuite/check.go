package protosuite

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/corpus"
)

// input is one case, loaded. protobuf-go wrote data.
type input struct {
	corpus.Types
	data []byte
}

func (in input) checkSize(size int) error {
	if size != len(in.data) {
		return fmt.Errorf("%d bytes, want %d", size, len(in.data))
	}
	return nil
}

// checkEncoding allows fields and map entries to come in any order.
func (in input) checkEncoding(out []byte) error {
	if err := in.checkSize(len(out)); err != nil {
		return err
	}
	got := in.Plain()
	if err := proto.Unmarshal(out, got); err != nil {
		return err
	}
	return in.checkMessage(got, in.Plain())
}

// checkMessage compares got with what protobuf-go decodes into want, an empty
// message with the same descriptor.
func (in input) checkMessage(got, want proto.Message) error {
	if err := proto.Unmarshal(in.data, want); err != nil {
		return err
	}
	if !proto.Equal(want, got) {
		return errors.New("the message differs")
	}
	return nil
}

// checkThrough checks a message that protobuf-go may be unable to read, by
// its own library's encoding of it.
func checkThrough[M any](in input, marshal func(M) ([]byte, error)) func(M) error {
	return func(m M) error {
		out, err := marshal(m)
		if err != nil {
			return err
		}
		return in.checkEncoding(out)
	}
}
