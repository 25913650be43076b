package tautdubbo

import (
	"errors"
	"hash/maphash"
	"reflect"
	"strings"
	"sync/atomic"

	"dubbo.apache.org/dubbo-go/v3/common"
	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/internal/hessian/decode"
)

// A head is the five strings that start a request.
type head struct {
	raw     string // as it is on the wire, if it is kept
	service impl.Service
	key     string // under which dubbo-go has the provider, if that is in no group
	// protocol is the caller's version of the Dubbo protocol. dubbo-go takes both of these in interfaces.
	protocol, descriptors any
	arguments             int
	latest                atomic.Pointer[signature]
}

// A signature is the parameter types that one provider has for a head's method.
type signature struct {
	provider *common.Service
	params   []reflect.Type
}

// signatureIn returns the signature in provider, which may be nil.
func (h *head) signatureIn(provider *common.Service) *signature {
	s := h.latest.Load()
	if s == nil || s.provider != provider {
		s = &signature{provider, parameters(provider, h.service.Method, h.arguments)}
		h.latest.Store(s)
	}
	return s
}

// Each call of a method repeats its head, so the latest are kept by their bytes.
var (
	heads    [512]atomic.Pointer[head]
	headSeed = maphash.MakeSeed()
)

// These bound the heads that are kept.
const (
	maxHead      = 512 // bytes
	maxArguments = 32
)

// readHead reads the start of body, which r has just opened. After an error it returns what it has read.
func readHead(r *decode.Message, body []byte) (*head, error) {
	raw := body[:r.PeekTexts(5)]
	slot := &heads[maphash.Bytes(headSeed, raw)%uint64(len(heads))]
	if h := slot.Load(); h != nil && h.raw == string(raw) {
		r.PassTexts(len(raw))
		return h, nil
	}
	h := new(head)
	var protocol, descriptors string
	var err error
	for _, field := range [...]*string{&protocol, &h.service.Path, &h.service.Version, &h.service.Method, &descriptors} {
		if err == nil {
			err = r.Decode(field)
			*field = strings.Clone(*field) // or it would keep the arguments alive
		}
	}
	h.protocol, h.descriptors, h.key = protocol, descriptors, common.ServiceKey(h.service.Path, "", h.service.Version)
	n, ok := countDescriptors(descriptors)
	if err == nil && !ok {
		err = errors.New("the parameter types are not JVM descriptors")
	}
	if h.arguments = n; err == nil && len(raw) == len(body)-r.Left() && len(raw) <= maxHead && n <= maxArguments {
		h.raw = string(raw)
		slot.Store(h)
	}
	return h, err
}
