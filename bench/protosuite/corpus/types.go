package corpus

import "google.golang.org/protobuf/proto"

// Types makes empty messages of one schema, in each library's Go type.
type Types struct {
	Plain  func() proto.Message // without code from protoc-gen-go-taut
	Plugin func() proto.Message // with it
	VT     func() VTMessage
	Gogo   func() GogoMessage // may be nil
}

// A VTMessage has the methods that vtprotobuf generates.
type VTMessage interface {
	MarshalVT() ([]byte, error)
	MarshalToSizedBufferVT([]byte) (int, error)
	UnmarshalVT([]byte) error
	SizeVT() int
}

// A GogoMessage has the methods that gogofaster generates.
type GogoMessage interface {
	Marshal() ([]byte, error)
	MarshalToSizedBuffer([]byte) (int, error)
	Unmarshal([]byte) error
	Size() int
}

type (
	messagePointer[T any] interface {
		*T
		proto.Message
	}
	vtPointer[T any] interface {
		*T
		VTMessage
	}
	gogoPointer[T any] interface {
		*T
		GogoMessage
	}
)

// typesOf is for the usual case, in which the plain type has vtprotobuf's methods.
func typesOf[Plain, Plugin, Gogo any, P interface {
	messagePointer[Plain]
	VTMessage
}, Q messagePointer[Plugin], G gogoPointer[Gogo]]() Types {
	return Types{newMessage[Plain, P](), newMessage[Plugin, Q](), newVT[Plain, P](), newGogo[Gogo, G]()}
}

func newMessage[T any, P messagePointer[T]]() func() proto.Message {
	return func() proto.Message { return P(new(T)) }
}

func newVT[T any, P vtPointer[T]]() func() VTMessage {
	return func() VTMessage { return P(new(T)) }
}

func newGogo[T any, P gogoPointer[T]]() func() GogoMessage {
	return func() GogoMessage { return P(new(T)) }
}
