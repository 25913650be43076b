// Package sharedtarget reports one decode target that the goroutines of a
// parallel benchmark share.
//
//	var user User
//	b.RunParallel(func(pb *testing.PB) {
//		for pb.Next() {
//			json.Unmarshal(data, &user)
//		}
//	})
//
// That is a data race, and it times the cores' fight for one cache line.
package sharedtarget

import (
	"go/ast"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports a decode target that the goroutines of b.RunParallel share.
var Analyzer = check.New(check.Spec{
	Name:    "sharedtarget",
	Doc:     "report a decode target that the goroutines of b.RunParallel share",
	InTests: true,
	Run:     run,
})

func run(pass *check.Pass) error {
	for _, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if pass.Callee(call) != "(*testing.B).RunParallel" {
			continue
		}
		if literal, ok := pass.Resolve(call.Args[0]).(*ast.FuncLit); ok {
			body, _ := pass.Root.FindNode(literal)
			reportTargets(pass, body)
		}
	}
	return nil
}

func reportTargets(pass *check.Pass, body inspector.Cursor) {
	for _, call := range check.Nodes[*ast.CallExpr](body) {
		if check.CalledName(call) == "Lock" {
			return
		}
		target := pass.DecodeTarget(call)
		v := pass.Base(target)
		if address, ok := pass.Resolve(target).(*ast.UnaryExpr); ok && v != nil && check.Within(v.Pos(), body.Node()) {
			v = pass.Base(address)
		}
		if v != nil && !check.Within(v.Pos(), body.Node()) {
			pass.ReportRangef(target, "the goroutines of RunParallel all decode into %s, which is a data race; declare it inside the function", v.Name())
		}
	}
}
