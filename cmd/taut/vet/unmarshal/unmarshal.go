// Package unmarshal reports a target that is no pointer, in a call of one of taut's decoders.
//
//	var order Order
//	err := json.Unmarshal(data, order)
//
// That call always fails. go vet says so only while json is the standard library's.
package unmarshal

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports a target that is no pointer, in a call of one of taut's decoders.
var Analyzer = check.New(check.Spec{
	Name:    "unmarshal",
	Doc:     "report a target that is no pointer, in a call of one of taut's decoders",
	Aliases: []string{"govet"},
	InTests: true,
	Run:     run,
})

func run(pass *check.Pass) error {
	if isTauts(pass.Pkg) {
		return nil // Its tests make such calls on purpose.
	}
	for _, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		fn := typeutil.StaticCallee(pass.TypesInfo, call)
		if fn == nil || !isTauts(fn.Pkg()) || pass.Callee(call) == "" ||
			!strings.HasPrefix(fn.Name(), "Unmarshal") && !strings.HasPrefix(fn.Name(), "Decode") {
			continue
		}
		for i, arg := range call.Args {
			// The underlying type of a type parameter is an interface too.
			t := pass.TypesInfo.TypeOf(arg)
			if check.IsAny(pass.Parameter(call, i)) && !check.Is[*types.Pointer](t) && !check.Is[*types.Interface](t) {
				pass.ReportRangef(arg, "call of %s passes non-pointer%s", fn.Name(), ordinals[i])
			}
		}
	}
	return nil
}

// ordinals complete the message as go vet does.
var ordinals = map[int]string{1: " as second argument", 2: " as third argument"}

func isTauts(pkg *types.Package) bool {
	return strings.HasPrefix(pkg.Path(), "github.com/taut/taut/")
}
