package afterput

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// A release is a statement that gives a local variable's object to a pool.
type release struct {
	stmt     inspector.Cursor
	fn       inspector.Cursor
	object   *types.Var
	deferred bool
}

// releases finds the calls of Put, and of this package's functions that always pass an argument to it.
func releases(pass *check.Pass) []release {
	var found []release
	add := func(call inspector.Cursor, arg ast.Expr) {
		r, ok := asRelease(pass, call, arg)
		if ok && !slices.Contains(found, r) {
			found = append(found, r)
		}
	}
	for cur, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if pass.Callee(call) == "(*sync.Pool).Put" {
			add(cur, call.Args[0])
		}
	}
	for done := 0; done != len(found); done++ { // It grows on the way.
		r := found[done]
		decl, ok := r.fn.Node().(*ast.FuncDecl)
		if !ok || !onlyAsksSize(r.fn) {
			continue
		}
		sig := pass.TypesInfo.Defs[decl.Name].(*types.Func).Signature()
		param := slices.Index(slices.Collect(sig.Params().Variables()), r.object)
		for _, cur := range pass.Callers(r.stmt) {
			call := cur.Node().(*ast.CallExpr)
			if r.object == sig.Recv() {
				add(cur, check.Receiver(call))
			} else if param >= 0 && len(call.Args) == sig.Params().Len() {
				add(cur, call.Args[param])
			}
		}
	}
	return found
}

func asRelease(pass *check.Pass, call inspector.Cursor, arg ast.Expr) (release, bool) {
	switch e := ast.Unparen(arg).(type) {
	case *ast.UnaryExpr:
		arg = e.X
	case *ast.SliceExpr:
		arg = e.X
	}
	r := release{stmt: call.Parent(), object: pass.Local(arg)}
	fn, ok := check.Function(call)
	if !ok || r.object == nil || check.Is[*types.Basic](pass.TypesInfo.TypeOf(pass.Resolve(arg))) {
		return r, false
	}
	r.fn = fn
	switch {
	case call.ParentEdgeKind() == edge.DeferStmt_Call:
		r.deferred = true
	case call.ParentEdgeKind() != edge.ExprStmt_X:
		return r, false
	case fn.ParentEdgeKind() == edge.CallExpr_Fun && fn.Parent().ParentEdgeKind() == edge.DeferStmt_Call && onlyAsksSize(fn):
		r.stmt, r.deferred = fn.Parent().Parent(), true
		r.fn, _ = check.Function(fn)
	}
	return r, true
}

// onlyAsksSize reports whether fn's conditions are all like those that keep nil
// or a large buffer out of a pool. Others may count references, or test for failure.
func onlyAsksSize(fn inspector.Cursor) bool {
	for cur := range fn.Preorder((*ast.IfStmt)(nil), (*ast.SwitchStmt)(nil), (*ast.SelectStmt)(nil)) {
		stmt, ok := cur.Node().(*ast.IfStmt)
		if !ok {
			return false
		}
		aboutSize := false
		for _, id := range check.Nodes[*ast.Ident](cur.Child(stmt.Cond)) {
			aboutSize = aboutSize || slices.Contains([]string{"len", "cap", "Len", "Cap"}, id.Name)
		}
		if nilCheck, ok := stmt.Cond.(*ast.BinaryExpr); !aboutSize && (!ok || !returnsIfNil(stmt, nilCheck)) {
			return false
		}
	}
	return true
}

func returnsIfNil(stmt *ast.IfStmt, cond *ast.BinaryExpr) bool {
	_, isVariable := cond.X.(*ast.Ident)
	if !isVariable || types.ExprString(cond.Y) != "nil" || types.ExprString(cond.X) == "err" || len(stmt.Body.List) != 1 {
		return false
	}
	_, returns := stmt.Body.List[0].(*ast.ReturnStmt)
	return returns
}
