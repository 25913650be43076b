package protosuite

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/corpus"
	"github.com/taut/taut/bench/suite"
	tautproto "github.com/taut/taut/proto"
)

const (
	tautName      = suite.Subject
	pluginName    = "taut-plugin"
	vtName        = "vtprotobuf"
	gogoName      = "gogo"
	hyperpbName   = "hyperpb"
	referenceName = "protobuf-go"
)

var contenders = []struct {
	name string
	bind func(input) library // returns nil if the library cannot take the input
}{
	{tautName, func(in input) library { return bindTaut(in, in.Plain) }},
	{pluginName, func(in input) library { return bindTaut(in, in.Plugin) }},
	{vtName, bindVT},
	{gogoName, bindGogo},
	{hyperpbName, bindHyperpb},
	{referenceName, func(in input) library { return official(in, in.Plain) }},
}

// official returns protobuf-go's codec for the given type.
func official(in input, newMessage func() proto.Message) *codec[proto.Message] {
	return &codec[proto.Message]{
		input:      in,
		newMessage: newMessage,
		load:       proto.Unmarshal,
		compare:    func(m proto.Message) error { return in.checkMessage(m, newMessage()) },
		marshal:    proto.Marshal,
		append:     proto.MarshalOptions{}.MarshalAppend,
		unmarshal:  proto.Unmarshal,
		size:       proto.Size,
		clone:      proto.Clone,
		equal:      proto.Equal,
		merge:      proto.Merge,
	}
}

// bindTaut leaves loading to protobuf-go, so that the messages which taut
// encodes are no closer together in memory than those of its peers.
func bindTaut(in input, newMessage func() proto.Message) library {
	c := official(in, newMessage)
	c.marshal, c.append, c.unmarshal, c.size = tautproto.Marshal, tautproto.Append, tautproto.Unmarshal, tautproto.Size
	c.clone, c.equal, c.merge = tautproto.Clone, tautproto.Equal, tautproto.Merge
	c.newArena = func() func([]byte, proto.Message) error {
		var arena tautproto.Arena
		return func(data []byte, m proto.Message) error {
			arena.Reset()
			return arena.Unmarshal(data, m)
		}
	}
	return c
}

func bindVT(in input) library {
	type message = corpus.VTMessage
	unmarshal := func(data []byte, m message) error { return m.UnmarshalVT(data) }
	return &codec[message]{
		input:      in,
		newMessage: in.VT,
		load:       unmarshal,
		compare:    checkThrough(in, message.MarshalVT),
		marshal:    message.MarshalVT,
		append: func(dst []byte, m message) ([]byte, error) {
			out := extend(dst, m.SizeVT())
			_, err := m.MarshalToSizedBufferVT(out[len(dst):])
			return out, err
		},
		unmarshal: unmarshal,
		size:      message.SizeVT,
		clone:     in.CloneVT,
		equal:     in.EqualVT,
	}
}

func bindGogo(in input) library {
	if in.Gogo == nil {
		return nil
	}
	type message = corpus.GogoMessage
	unmarshal := func(data []byte, m message) error { return m.Unmarshal(data) }
	return &codec[message]{
		input:      in,
		newMessage: in.Gogo,
		load:       unmarshal,
		compare:    checkThrough(in, message.Marshal),
		marshal:    message.Marshal,
		append: func(dst []byte, m message) ([]byte, error) {
			out := extend(dst, m.Size())
			_, err := m.MarshalToSizedBuffer(out[len(dst):])
			return out, err
		},
		unmarshal: unmarshal,
		size:      message.Size,
	}
}

// extend lengthens b by n bytes, without clearing them.
func extend(b []byte, n int) []byte { return slices.Grow(b, n)[:len(b)+n] }
