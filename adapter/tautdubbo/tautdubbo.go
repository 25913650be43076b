// Package tautdubbo makes taut the hessian2 serializer of dubbo-go's dubbo protocol.
//
// Arguments are decoded straight into the provider's parameter types, and results into the
// consumer's reply. An exception arrives as a *java.Throwable. The Triple protocol has no
// hook for a serializer, and keeps dubbo-go-hessian2.
package tautdubbo

import (
	"bytes"
	"fmt"
	"sync"

	"dubbo.apache.org/dubbo-go/v3/common/constant"
	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"
)

var adoptOnce sync.Once

// Install replaces dubbo-go's hessian2 serializer for every consumer and provider in the
// process. Call it before any of them starts: dubbo-go reads its serializers without a lock.
func Install() {
	adoptOnce.Do(adoptStockTypes)
	impl.SetSerializer(constant.Hessian2Serialization, serializer{})
}

// serializer writes and reads the bodies of frames. dubbo-go handles their headers.
type serializer struct{}

// Marshal returns the body of a request or response.
func (serializer) Marshal(p impl.DubboPackage) ([]byte, error) {
	w := newWriter()
	defer w.release()
	var err error
	if p.IsRequest() {
		err = writeRequest(w, p.Service, impl.EnsureRequestPayload(p.Body))
	} else {
		err = writeResponse(w, p)
	}
	if err != nil {
		return nil, fmt.Errorf("tautdubbo: %w", err)
	}
	return bytes.Clone(w.body.Bytes()), nil
}

// Unmarshal fills p from body. It never fails, because dubbo-go would close the connection:
// a body that cannot be decoded fails its own call instead.
func (serializer) Unmarshal(body []byte, p *impl.DubboPackage) error {
	switch {
	case p.IsHeartBeat():
	case p.IsRequest():
		readRequest(body, p)
	default:
		readResponse(body, p)
	}
	return nil
}
