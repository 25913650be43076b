package rewrite

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

// interop/dubbo.sh runs the edits on dubbo-go itself.
func TestEditsOfTripleCompile(t *testing.T) {
	const codecs = `package triple_protocol

type (
	Error             struct{}
	protoWrapperCodec struct{}
	protoBinaryCodec  struct{}
)

func (*protoWrapperCodec) Name() string                             { return "" }
func (*protoWrapperCodec) Marshal(any) ([]byte, error)              { return nil, nil }
func (*protoWrapperCodec) Unmarshal([]byte, any) error              { return nil }
func (*protoBinaryCodec) unmarshalWrappedMessage([]byte, any) error { return nil }`
	edited, err := Packages[Triple].Edit([]File{{"/src/codec.go", []byte(codecs)}})
	if err != nil {
		t.Fatal(err)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "codec.go", edited["/src/codec.go"], 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check(Triple, fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	// Another package must be able to spell the hook's type.
	if got := pkg.Scope().Lookup(hookOf("protoWrapperCodec.Marshal")).Type().String(); got != "func(any) ([]byte, error)" {
		t.Errorf("the hook is a %s", got)
	}
}
