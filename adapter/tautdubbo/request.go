package tautdubbo

import (
	"errors"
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
	protocol    string // the caller's version of the Dubbo protocol
	service     impl.Service
	descriptors string
	params      []reflect.Type // what args were decoded into
	args        []any
	mismatch    error // why an argument did not fit
	attachments map[string]any
}

// readRequest fills p with the call in body, or with its refusal.
func readRequest(body []byte, p *impl.DubboPackage) {
	c, provider, err := readCall(body)
	if err != nil {
		c = refuse(c, err)
	}
	p.SetService(c.service)
	p.SetBody(map[string]any{
		impl.DubboVersionKey: c.protocol,
		impl.ArgsTypesKey:    c.descriptors,
		impl.ArgsKey:         c.args,
		impl.ServiceKey:      provider,
		impl.AttachmentsKey:  c.attachments,
	})
}

// readCall decodes a request into the parameter types of the provider that will get it.
// The attachments, which choose the provider, follow the arguments. So it guesses, and
// decodes again if another group or version of the interface has other types.
func readCall(body []byte) (call, *common.Service, error) {
	var c call
	if err := c.decode(body, likelyProvider); err != nil {
		return c, nil, err
	}
	path := strings.TrimPrefix(c.attachment(impl.PATH_KEY, c.service.Interface), "/")
	provider := common.ServiceMap.GetService(impl.DUBBO, path, c.service.Group, c.attachment(impl.VERSION_KEY, ""))
	if !slices.Equal(c.params, parameters(provider, c.service.Method, len(c.args))) {
		if err := c.decode(body, func(impl.Service) *common.Service { return provider }); err != nil {
			return c, nil, err
		}
	}
	if c.mismatch != nil {
		return c, nil, c.mismatch
	}
	return c, provider, nil
}

func likelyProvider(s impl.Service) *common.Service {
	if provider := common.ServiceMap.GetService(impl.DUBBO, s.Path, "", s.Version); provider != nil {
		return provider
	}
	if providers := common.ServiceMap.GetInterface(s.Path); len(providers) > 0 {
		return providers[0]
	}
	return nil
}

func (c *call) decode(body []byte, find func(impl.Service) *common.Service) error {
	r := decode.OpenMessage(body)
	err := c.read(&r, find)
	r.Close()
	return err
}

func (c *call) read(r *decode.Message, find func(impl.Service) *common.Service) (err error) {
	*c = call{}
	s := &c.service
	for _, field := range [...]*string{&c.protocol, &s.Path, &s.Version, &s.Method, &c.descriptors} {
		if *field, err = r.Text(); err != nil {
			return err
		}
	}
	n, ok := countDescriptors(c.descriptors)
	if !ok {
		return errors.New("the parameter types are not JVM descriptors")
	}
	// Every argument takes a byte at least.
	if left := r.Left(); n > left {
		return fmt.Errorf("%d arguments cannot be in %d bytes", n, left)
	}

	c.params = parameters(find(*s), s.Method, n)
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

// refuse returns a call that dubbo-go answers with err. An error from Unmarshal would close
// the connection, failing every call on it, and a serializer has no other way to reply. So the
// call goes to a service that does not exist, named by the error: no filter or method sees it.
func refuse(c call, err error) call {
	path := fmt.Sprintf("%s of %s.%s: %v", refusalMark, c.service.Path, c.service.Method, err)
	return call{protocol: c.protocol, service: c.service, attachments: map[string]any{impl.PATH_KEY: path}}
}
