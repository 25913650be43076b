package encode

import (
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/proto/decode"
	"github.com/taut/taut/internal/protojson/fault"
	"github.com/taut/taut/internal/protojson/plan"
)

// any writes a google.protobuf.Any.
func (e *encoder) any(pl *plan.Message, p mem.Pointer, n int) int {
	url, wire := *mem.At[string](p, pl.Fields[0].Offset), *mem.At[[]byte](p, pl.Fields[1].Offset)
	if url == "" {
		if len(wire) > 0 {
			return e.fail("google.protobuf.Any: type_url is not set")
		}
		return e.Write(n, "{}")
	}
	mt, err := e.options.Resolver.FindMessageByURL(url)
	if err != nil {
		return e.fail("google.protobuf.Any: unable to resolve %.200q: %s", url, fault.CauseOf(err))
	}
	if !e.affords(wire) {
		return e.fail(plan.AnyTooDeep)
	}
	// Required fields are not checked within an Any. Its bytes are input, so their nesting is limited.
	incomplete, levels, outer := e.incomplete, e.levels, e.outer
	e.levels, e.outer = min(levels, protowire.DefaultRecursionLimit), wire
	e.guardResolver()
	content := mt.New().Interface()
	if inner, q := plan.Of(content); inner.Form == plan.Foreign {
		n = e.handOver(pl.At(p), n)
	} else if err := decode.Borrow(wire, content, &proto.UnmarshalOptions{AllowPartial: true, Resolver: e.options.Resolver}); err != nil {
		n = e.fail("google.protobuf.Any: unable to unmarshal %.200q: %s", url, fault.CauseOf(err))
	} else if n = e.quote(&pl.Fields[0], url, e.Write(n, `{"`+plan.TypeKey+`":`)); n >= 0 {
		n = e.content(inner, q, n)
	}
	e.incomplete, e.levels, e.outer = incomplete, levels, outer
	return n
}

// guardResolver keeps the URLs within an Any, which point into its bytes, from a resolver that may hold on to them.
func (e *encoder) guardResolver() {
	switch e.options.Resolver.(type) {
	case *protoregistry.Types, urlCopier:
	default:
		e.options.Resolver = urlCopier{e.options.Resolver}
	}
}

type urlCopier struct{ resolver }

// FindMessageByURL passes on a copy of url.
func (c urlCopier) FindMessageByURL(url string) (protoreflect.MessageType, error) {
	return c.resolver.FindMessageByURL(strings.Clone(url))
}

// affords pays for the content of an Any. Within another it costs nothing, since it is
// read where it lies, unless protobuf-go has copied it as part of an extension.
func (e *encoder) affords(wire []byte) bool {
	if e.outer == nil {
		e.budget.Grant(len(wire))
		return true
	}
	inPlace := uintptr(mem.Data(wire))-uintptr(mem.Data(e.outer)) < uintptr(len(e.outer))
	return inPlace || e.budget.Spend(len(wire))
}

// content writes what follows the type of an Any, which holds the message at p.
func (e *encoder) content(pl *plan.Message, p mem.Pointer, start int) int {
	if pl.Form > plan.Empty {
		if e.levels--; e.levels < 0 {
			return e.fail(fault.TooDeep)
		}
		if n := e.known(pl, p, e.Write(start, `,"value":`)); n >= 0 {
			return e.Write(n, "}")
		}
		return failed
	}
	n := e.message(pl, p, start)
	if n == start+len("{}") {
		return e.Write(start, "}")
	}
	if n >= 0 {
		mem.Store8(e.Base, start, ',')
	}
	return n
}
