// Package deferloop reports a defer in a loop.
//
//	for _, name := range names {
//		f, _ := os.Open(name)
//		defer f.Close()
//	}
//
// The calls pile up until the function returns, and so does what they release.
package deferloop

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports a defer in a loop, unless what it releases must outlive the iteration.
var Analyzer = check.New(check.Spec{
	Name:      "deferloop",
	Doc:       "report a defer in a loop",
	Aliases:   []string{"gocritic", "revive"},
	OnlyOften: true,
	Run:       run,
})

func run(pass *check.Pass) error {
	for cur, stmt := range check.Nodes[*ast.DeferStmt](pass.Root) {
		loop, ok := check.Loop(cur)
		if ok && !check.RunsOnce(cur, loop) && !meantForLater(pass, cur, loop) {
			pass.ReportRangef(stmt, "deferred calls pile up until the function returns; move the loop's body into a function")
		}
	}
	return nil
}

func meantForLater(pass *check.Pass, deferred, loop inspector.Cursor) bool {
	isResult := func(v *types.Var) bool { return v.Kind() == types.ResultVar }
	if slices.ContainsFunc(pass.Vars(deferred.Node()), isResult) {
		return true // It depends on how the function ends.
	}
	body := check.Body(loop)
	held := slices.DeleteFunc(pass.Vars(deferred.Node()), func(v *types.Var) bool {
		return !check.Within(v.Pos(), body.Node()) || check.Within(v.Pos(), deferred.Node())
	})
	if len(held) == 0 {
		return coversList(pass, deferred, loop)
	}
	// A cancel function stands for the context that came with it.
	for _, v := range held {
		if assign, ok := pass.Mentions(v)[0].Parent().Node().(*ast.AssignStmt); ok && check.Is[*types.Signature](v.Type()) {
			held = append(held, pass.Vars(assign.Lhs[0])...)
		}
	}
	k := keeper{pass: pass, body: body, seen: map[*types.Var]bool{}}
	for _, call := range check.Nodes[*ast.CallExpr](deferred) {
		k.removesFile = k.removesFile || strings.HasPrefix(check.CalledName(call), "Remove")
	}
	return slices.ContainsFunc(held, k.outlives)
}

// coversList reports whether a defer that releases nothing of the iteration's
// own runs only at times, or is there to lock or release a whole list.
func coversList(pass *check.Pass, deferred, loop inspector.Cursor) bool {
	call := deferred.Node().(*ast.DeferStmt).Call
	lock := pass.Base(check.Receiver(call))
	locksEach := strings.HasSuffix(check.CalledName(call), "Unlock") && lock != nil && check.Within(lock.Pos(), loop.Node())
	_, more := deferred.NextSibling()
	return locksEach || !more || deferred.Parent() != check.Body(loop)
}
