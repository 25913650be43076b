package corpus

import "google.golang.org/protobuf/proto"

// Types makes empty messages of one schema, in each library's Go type.
type Types struct {
	Plain  func() proto.Message // without code from protoc-gen-go-taut
	Plugin func() proto.Message // with it
	VTType
	Gogo func() GogoMessage // may be nil
}

// A VTType is vtprotobuf's type for a schema, with the methods whose signatures name it.
type VTType struct {
	VT      func() VTMessage
	CloneVT func(VTMessage) VTMessage
	EqualVT func(x, y VTMessage) bool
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
		CloneVT() *T
		EqualVT(*T) bool
	}
	gogoPointer[T any] interface {
		*T
		GogoMessage
	}
)

// typesOf is for the usual case, in which the plain type has vtprotobuf's methods.
func typesOf[Plain, Plugin, Gogo any, P interface {
	messagePointer[Plain]
	vtPointer[Plain]
}, Q messagePointer[Plugin], G gogoPointer[Gogo]]() Types {
	return Types{newMessage[Plain, P](), newMessage[Plugin, Q](), newVT[Plain, P](), newGogo[Gogo, G]()}
}

func newMessage[T any, P messagePointer[T]]() func() proto.Message {
	return func() proto.Message { return P(new(T)) }
}

func newVT[T any, P vtPointer[T]]() VTType {
	return VTType{
		VT:      func() VTMessage { return P(new(T)) },
		CloneVT: func(m VTMessage) VTMessage { return P(m.(P).CloneVT()) },
		EqualVT: func(x, y VTMessage) bool { return x.(P).EqualVT(y.(P)) },
	}
}

func newGogo[T any, P gogoPointer[T]]() func() GogoMessage {
	return func() GogoMessage { return P(new(T)) }
}
