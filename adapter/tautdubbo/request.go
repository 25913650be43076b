package tautdubbo

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"dubbo.apache.org/dubbo-go/v3/common"
	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"

	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/encode"
)

func writeRequest(w *encode.Message, service impl.Service, request *impl.RequestPayload) error {
	args, ok := request.Params.([]any)
	if !ok {
		return fmt.Errorf("the arguments are a %T, not a []any", request.Params)
	}
	descriptors, err := describe(args)
	if err != nil {
		return err
	}
	for _, s := range [...]string{impl.DEFAULT_DUBBO_PROTOCOL_VERSION, service.Path, service.Version, service.Method, descriptors} {
		if err := w.Text(s); err != nil {
			return err
		}
	}
	for i, arg := range args {
		if err := w.Encode(arg); err != nil {
			return fmt.Errorf("argument %d: %w", i+1, err)
		}
	}

	attachments := request.Attachments
	if attachments == nil {
		attachments = map[string]any{}
	}
	attachments[impl.PATH_KEY] = service.Path
	attachments[impl.VERSION_KEY] = service.Version
	if service.Group != "" {
		attachments[impl.GROUP_KEY] = service.Group
	}
	if service.Interface != "" {
		attachments[impl.INTERFACE_KEY] = service.Interface
	}
	if service.Timeout != 0 {
		attachments[impl.TIMEOUT_KEY] = strconv.FormatInt(service.Timeout.Milliseconds(), 10)
	}
	if err := w.Undeclared(attachments); err != nil {
		return fmt.Errorf("attachments: %w", err)
	}
	return nil
}

// A call is a decoded request.
type call struct {
	*head
	service     impl.Service
	signature        // that the arguments have
	foundByHead bool // the provider has the head's path and version, and no group
	args        []any
	mismatch    error // why an argument did not fit
	attachments map[string]any
}

// readRequest fills p with the call in body, or with its refusal.
func readRequest(body []byte, p *impl.DubboPackage) {
	var c call
	if err := c.readForProvider(body); err != nil {
		c.refuse(err)
	}
	p.SetService(c.service)
	p.SetBody(map[string]any{
		impl.DubboVersionKey: c.protocol,
		impl.ArgsTypesKey:    c.descriptors,
		impl.ArgsKey:         c.args,
		impl.ServiceKey:      c.provider,
		impl.AttachmentsKey:  c.attachments,
	})
}

// readForProvider decodes a request into the parameter types of the provider that will get it.
// The attachments, which choose the provider, follow the arguments. So it guesses, and
// decodes again if another group or version of the interface has other types.
func (c *call) readForProvider(body []byte) error {
	if err := c.decode(body, nil); err != nil {
		return err
	}
	path := strings.TrimPrefix(c.attachment(impl.PATH_KEY, c.service.Interface), "/")
	version := c.attachment(impl.VERSION_KEY, "")
	if c.foundByHead && path == c.head.service.Path && c.service.Group == "" && version == c.service.Version {
		return c.mismatch
	}
	provider := common.ServiceMap.GetService(impl.DUBBO, path, c.service.Group, version)
	if provider != c.provider && !slices.Equal(c.params, parameters(provider, c.service.Method, len(c.args))) {
		if err := c.decode(body, c.signatureIn(provider)); err != nil {
			return err
		}
	}
	c.provider = provider
	return c.mismatch
}

func (c *call) guessProvider() *common.Service {
	if provider := common.ServiceMap.GetServiceByServiceKey(impl.DUBBO, c.key); provider != nil {
		c.foundByHead = true
		return provider
	}
	if providers := common.ServiceMap.GetInterface(c.service.Path); len(providers) > 0 {
		return providers[0]
	}
	return nil
}

// decode reads body with the known signature, or if that is nil, with a likely one.
func (c *call) decode(body []byte, known *signature) error {
	r := decode.OpenMessage(body)
	err := c.read(&r, body, known)
	r.Close()
	return err
}

func (c *call) read(r *decode.Message, body []byte, known *signature) error {
	h, err := readHead(r, body)
	if *c = (call{head: h, service: h.service}); err != nil {
		return err
	}
	s, n := &c.service, h.arguments
	// Every argument takes a byte at least.
	if left := r.Left(); n > left {
		return fmt.Errorf("%d arguments cannot be in %d bytes", n, left)
	}

	if known == nil {
		known = h.signatureIn(c.guessProvider())
	}
	c.signature = *known
	c.args = make([]any, n)
	for i, t := range c.params {
		if c.args[i], err = readArgument(r, t); err != nil && c.mismatch == nil {
			c.mismatch = fmt.Errorf("argument %d: %w", i+1, err)
		}
	}

	if c.attachments, err = readAttachments(r); err != nil {
		if c.mismatch != nil {
			return c.mismatch
		}
		return err
	}
	if c.attachments == nil {
		c.attachments = map[string]any{impl.INTERFACE_KEY: s.Path}
	}
	c.attachments[impl.DUBBO_VERSION_KEY] = c.protocol
	if s.Path == "" {
		s.Path = c.attachment(impl.PATH_KEY, "")
	}
	s.Interface = c.attachment(impl.INTERFACE_KEY, s.Path)
	s.Group = c.attachment(impl.GROUP_KEY, "")
	return nil
}

func (c *call) attachment(key, otherwise string) string {
	if s, ok := c.attachments[key].(string); ok {
		return s
	}
	return otherwise
}

func readArgument(r *decode.Message, t reflect.Type) (any, error) {
	arg, err := r.New(t)
	// Providers count on dubbo-go to turn an untyped nil into a pointer to a zero value.
	if err != nil || t.Kind() == reflect.Pointer && reflect.ValueOf(arg).IsNil() {
		return nil, err
	}
	return arg, nil
}

// refusalPrefix starts the error with which dubbo-go answers a refused call.
const refusalPrefix = "don't have this exporter, key: " + refusalMark

const refusalMark = "tautdubbo: cannot decode the call"

// refuse makes c a call that dubbo-go answers with err. An error from Unmarshal would close
// the connection, failing every call on it, and a serializer has no other way to reply. So the
// call goes to a service that does not exist, named by the error: no filter or method sees it.
func (c *call) refuse(err error) {
	path := fmt.Sprintf("%s of %s.%s: %v", refusalMark, c.service.Path, c.service.Method, err)
	*c = call{head: c.head, service: c.service, attachments: map[string]any{impl.PATH_KEY: path}}
}
