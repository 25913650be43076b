package plan

import (
	"reflect"
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/runtime/protoimpl"

	"github.com/taut/taut/internal/proto/layout"
)

// Extension is the plan of an extension, whose value is a Go variable of its own.
type Extension struct {
	Field
	Type reflect.Type
}

var extensions sync.Map // of *protoimpl.ExtensionInfo to *Extension

// ExtensionOf returns the plan for xt, or nil if it is not a generated one and so is left to protobuf-go.
func ExtensionOf(xt protoreflect.ExtensionType) *Extension {
	info, ok := xt.(*protoimpl.ExtensionInfo)
	if !ok {
		return nil
	}
	known, ok := extensions.Load(info)
	if !ok {
		known, _ = extensions.LoadOrStore(info, compileExtension(info))
	}
	return known.(*Extension)
}

func compileExtension(info *protoimpl.ExtensionInfo) *Extension {
	t, l := layout.ExtensionOf(info)
	if l == nil {
		return nil
	}
	compiling.Lock()
	defer compiling.Unlock()
	return &Extension{compileField(l), t}
}
