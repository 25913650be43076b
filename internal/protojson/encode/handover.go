package encode

import (
	"errors"
	"slices"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
	"github.com/taut/taut/internal/protojson/reference"
)

// Reference is protobuf-go's Marshal, without the spaces that it adds to make its output unstable.
func Reference(m proto.Message, options protojson.MarshalOptions) ([]byte, error) {
	layout.HandOver()
	out, err := reference.Marshal(options, m)
	// Such a space follows a comma, or the space after a colon.
	n, inString, escaped := 0, false, false
	for _, c := range out {
		if c == ' ' && !inString && (out[n-1] == ',' || n > 1 && out[n-1] == ' ' && out[n-2] == ':') {
			continue
		}
		inString = inString != (c == '"' && !escaped)
		escaped = c == '\\' && !escaped
		out[n] = c
		n++
	}
	return slices.Clip(out[:n]), err
}

// handOver has protobuf-go write m.
func (e *encoder) handOver(m proto.Message, n int) int {
	options := e.options
	guard := &anyGuard{resolver: options.Resolver, root: m, budget: &e.budget}
	options.Multiline, options.Indent, options.AllowPartial, options.Resolver = false, "", true, guard
	out, err := Reference(m, options)
	if guard.refused {
		return e.fail(plan.AnyTooDeep)
	}
	if err != nil {
		return e.fail("%s", fault.CauseOf(err))
	}
	e.incomplete = true
	return e.Write(n, mem.StringOf(out))
}

type resolver interface {
	protoregistry.ExtensionTypeResolver
	protoregistry.MessageTypeResolver
}

// anyGuard keeps protobuf-go, which holds a copy of each level of Any within Any, to the
// budget. Each level needs a type, so only a message that asks for many has to be measured.
type anyGuard struct {
	resolver
	root    proto.Message
	budget  *plan.AnyBudget
	lookups int
	refused bool
}

// FindMessageByURL fails if the root is too costly to write.
func (g *anyGuard) FindMessageByURL(url string) (protoreflect.MessageType, error) {
	if g.lookups++; g.lookups == plan.AnyLevels+1 {
		g.budget.Grant(proto.Size(g.root))
		if g.refused = !g.affords(); g.refused {
			return nil, errors.New(plan.AnyTooDeep)
		}
	}
	return g.resolver.FindMessageByURL(url)
}

// affords pays for each Any in the root. It leaves whatever else is wrong for protobuf-go to find.
func (g *anyGuard) affords() bool {
	for stack := []protoreflect.Message{g.root.ProtoReflect()}; len(stack) > 0; {
		m := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if m.Descriptor().FullName() != "google.protobuf.Any" {
			stack = appendChildren(stack, m)
			continue
		}
		fields := m.Descriptor().Fields()
		wire := m.Get(fields.ByNumber(2)).Bytes()
		if !g.budget.Spend(len(wire)) {
			return false
		}
		if mt, err := g.resolver.FindMessageByURL(m.Get(fields.ByNumber(1)).String()); err == nil {
			content := mt.New()
			if (proto.UnmarshalOptions{AllowPartial: true, Resolver: g.resolver}).Unmarshal(wire, content.Interface()) == nil {
				stack = append(stack, content)
			}
		}
	}
	return true
}

func appendChildren(children []protoreflect.Message, m protoreflect.Message) []protoreflect.Message {
	for fd, v := range m.Range {
		switch {
		case fd.Message() == nil, fd.IsMap() && fd.MapValue().Message() == nil:
		case fd.IsMap():
			for _, value := range v.Map().Range {
				children = append(children, value.Message())
			}
		case fd.IsList():
			for k := range v.List().Len() {
				children = append(children, v.List().Get(k).Message())
			}
		default:
			children = append(children, v.Message())
		}
	}
	return children
}
