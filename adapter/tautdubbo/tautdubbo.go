// Package tautdubbo makes taut the hessian2 serializer of dubbo-go: on the dubbo protocol in
// any build, and on Triple in a program that `taut build` has built.
//
// Arguments are decoded straight into the provider's parameter types, and results into the
// consumer's reply. An exception that Java throws arrives as a *java.Throwable.
package tautdubbo

import (
	"fmt"
	"sync"

	"dubbo.apache.org/dubbo-go/v3/common/constant"
	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/internal/hessian/encode"
)

var adoptOnce sync.Once

// Install replaces dubbo-go's hessian2 serializer for every consumer and provider in the
// process. Call it before any of them starts: dubbo-go reads its serializers without a lock.
func Install() {
	adoptOnce.Do(adoptStockTypes)
	impl.SetSerializer(constant.Hessian2Serialization, serializer{})
	hookTriple()
	hookOldClient()
}

// serializer writes and reads the bodies of frames. dubbo-go handles their headers.
type serializer struct{}

// Marshal returns the body of a request or response.
func (serializer) Marshal(p impl.DubboPackage) ([]byte, error) {
	w := encode.NewMessage()
	var err error
	if p.IsRequest() {
		err = writeRequest(&w, p.Service, impl.EnsureRequestPayload(p.Body))
	} else {
		err = writeResponse(&w, p)
	}
	body := make([]byte, len(w.Bytes()))
	copy(body, w.Bytes())
	if w.Close(); err != nil {
		return nil, fmt.Errorf("tautdubbo: %w", err)
	}
	return body, nil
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
