package tautdubbo

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	tri "dubbo.apache.org/dubbo-go/v3/protocol/triple/triple_protocol"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/encode"
	"github.com/taut/taut/internal/switchover"
)

// `taut build` adds the way to the hooks to this type.
var tripleCarrier *tri.Error

// ServesTriple reports whether [Install] also takes over Hessian on the Triple protocol.
// It does in a program that `taut build` has built.
func ServesTriple() bool { return switchover.IsEdited(tripleCarrier) }

func hookTriple() {
	switchover.Hook(tripleCarrier, "protoWrapperCodec.Marshal", marshalTriple)
	switchover.Hook(tripleCarrier, "protoWrapperCodec.Unmarshal", unmarshalTriple)
	switchover.Hook(tripleCarrier, "protoBinaryCodec.unmarshalWrappedMessage", unmarshalTriple)
}

// On Triple each value is a Hessian stream of its own, in a Protobuf wrapper with these fields.
// That of a request repeats the last two, and that of a response has them once.
const (
	serializationField protowire.Number = 1 + iota
	valueField
	typeField
)

const serialization = "hessian2"

// marshalTriple wraps the arguments of a call, or its result.
func marshalTriple(message any) ([]byte, error) {
	values, ok := message.([]any)
	if !ok {
		values = []any{message}
	}
	var small [256]byte
	out := protowire.AppendString(protowire.AppendTag(small[:0], serializationField, protowire.BytesType), serialization)
	w := encode.NewMessage()
	for i, v := range values {
		if i > 0 {
			w.Restart()
		}
		if err := w.Encode(v); err != nil {
			w.Close()
			return nil, fmt.Errorf("tautdubbo: value %d: %w", i+1, err)
		}
		// The room for the type spares a large value a second copy.
		out = slices.Grow(out, len(w.Bytes())+len(small)/2)
		out = protowire.AppendBytes(protowire.AppendTag(out, valueField, protowire.BytesType), w.Bytes())
	}
	w.Close()
	for _, v := range values {
		out = protowire.AppendString(protowire.AppendTag(out, typeField, protowire.BytesType), javaTypeOf(v).name)
	}
	return append(make([]byte, 0, len(out)), out...), nil
}

// unmarshalTriple decodes a request into the pointers of a []any, or a response into any other target.
func unmarshalTriple(data []byte, message any) error {
	var few [8][]byte
	values, err := unwrap(few[:0], data)
	if err != nil {
		return fmt.Errorf("tautdubbo: %w", err)
	}
	parameters, isRequest := message.([]any)
	switch {
	case isRequest && len(values) != len(parameters):
		return fmt.Errorf("tautdubbo: the method takes %d arguments, and the call has %d", len(parameters), len(values))
	case isRequest:
		for i, value := range values {
			if err := hessian.Unmarshal(value, parameters[i]); err != nil {
				return fmt.Errorf("tautdubbo: argument %d: %w", i+1, err)
			}
		}
	case len(values) > 1:
		return fmt.Errorf("tautdubbo: %d values came for one %T", len(values), message)
	case len(values) == 1 && len(values[0]) > 0 && string(values[0]) != "N": // neither void nor null
		r := decode.OpenMessage(values[0])
		err = readTripleResult(&r, message)
		r.Close()
	}
	return err
}

// readTripleResult fills reply, which may be nil. Java sends what a method throws as its result, and
// says so only in a header that dubbo-go ignores. So an exception is the call's error, unless the reply is one.
func readTripleResult(r *decode.Message, reply any) (err error) {
	switch {
	case r.AtThrowable() && !takesError(reply):
		var e exception
		if err = r.Decode(&e); err == nil {
			return e.toGo()
		}
	case reply != nil:
		err = fillReply(reply, r.Decode)
	}
	if err != nil {
		return fmt.Errorf("tautdubbo: cannot decode the response: %w", err)
	}
	return nil
}

func takesError(reply any) bool {
	t, errorType := reflect.TypeOf(reply), reflect.TypeFor[error]()
	return t != nil && t.Kind() == reflect.Pointer && (t.Implements(errorType) || t.Elem().Implements(errorType))
}

var errNoWrapper = errors.New("the message is not in Triple's wrapper")

// unwrap appends the streams in a wrapper to values.
func unwrap(values [][]byte, data []byte) ([][]byte, error) {
	named := false
	for len(data) > 0 {
		number, typ, n := protowire.ConsumeTag(data)
		var content []byte
		if n >= 0 && typ == protowire.BytesType {
			data = data[n:]
			content, n = protowire.ConsumeBytes(data)
		} else if n >= 0 {
			data = data[n:]
			number, n = 0, protowire.ConsumeFieldValue(number, typ, data)
		}
		switch {
		case n < 0:
			return nil, errNoWrapper
		case number == valueField:
			values = append(values, content)
		case number == serializationField && string(content) != serialization && string(content) != "hessian4": // as Java calls it
			// dubbo-go then tries the serialization that the provider is set to.
			return nil, fmt.Errorf("the message is in %.40q, not in Hessian", string(content))
		}
		data, named = data[n:], named || number == serializationField
	}
	if !named && len(values) == 0 {
		return nil, errNoWrapper
	}
	return values, nil
}
