package grpcbody

import (
	"bytes"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Dubbo's Triple wraps Hessian in a Protobuf message. Field 1 of that names the
// serialization, and each field 2 is an argument or the result.
const valueField = 2

var wrapperStarts = [][]byte{[]byte("\x0a\x08hessian2"), []byte("\x0a\x08hessian4")}

func isWrapper(data []byte) bool {
	return slices.ContainsFunc(wrapperStarts, func(start []byte) bool { return bytes.HasPrefix(data, start) })
}

// StartsTriple reports whether data starts as a body of Triple with Hessian does.
func StartsTriple(data []byte) bool {
	if len(data) < headerSize || data[0]&^isCompressed != 0 {
		return false
	}
	return isWrapper(data[headerSize:]) || data[0] == isCompressed && data[1] == 0 && bytes.HasPrefix(data[headerSize:], []byte(gzipStart))
}

// ReadTriple is [Read] for such a body. Its messages are the Hessian in the wrappers.
func ReadTriple(data []byte) (Body, error) {
	wrappers, err := Read(data)
	if err != nil {
		return Body{}, err
	}
	body := Body{Trailers: wrappers.Trailers}
	for _, m := range wrappers.Messages {
		if !isWrapper(m.Data) {
			return Body{}, fmt.Errorf("grpc: the frame at byte %d holds no Hessian; try --from proto", m.At)
		}
		for rest := m.Data; len(rest) > 0; {
			number, kind, size := protowire.ConsumeField(rest)
			if size < 0 {
				return Body{}, fmt.Errorf("grpc: Triple's wrapper in the frame at byte %d is damaged, at its byte %d", m.At, len(m.Data)-len(rest))
			}
			if number == valueField && kind == protowire.BytesType {
				_, _, tagSize := protowire.ConsumeTag(rest)
				value, _ := protowire.ConsumeBytes(rest[tagSize:])
				body.Messages = append(body.Messages, Message{value, m.At})
			}
			rest = rest[size:]
		}
	}
	return body, nil
}
