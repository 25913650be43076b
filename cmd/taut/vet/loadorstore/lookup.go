package loadorstore

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// followsLoad reports whether the function, or one that calls it, has looked in the map before.
func followsLoad(pass *check.Pass, store inspector.Cursor) bool {
	m := pass.Var(check.Receiver(store.Node().(*ast.CallExpr)))
	loadsBefore := func(cur inspector.Cursor) bool {
		for fn := range cur.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
			for _, call := range check.Nodes[*ast.CallExpr](fn) {
				if call.Pos() < cur.Node().Pos() && loads(pass, call, m) {
					return true
				}
			}
		}
		return false
	}
	return loadsBefore(store) || slices.ContainsFunc(pass.Callers(store), loadsBefore)
}

// loads reports whether call is m.Load, or calls a function of this package that has one.
func loads(pass *check.Pass, call *ast.CallExpr, m *types.Var) bool {
	isLoad := func(call *ast.CallExpr) bool {
		return pass.Callee(call) == "(*sync.Map).Load" && pass.Var(check.Receiver(call)) == m
	}
	if decl, ok := pass.Declaration(call); ok {
		for _, inner := range check.Nodes[*ast.CallExpr](decl) {
			if isLoad(inner) {
				return true
			}
		}
	}
	return isLoad(call)
}

// followsMiss reports whether the call runs only if another map or cache lacks the key.
func followsMiss(pass *check.Pass, store inspector.Cursor) bool {
	call := store.Node().(*ast.CallExpr)
	fn, _ := check.Function(store)
	for cur, stmt := range check.Nodes[*ast.IfStmt](fn) {
		found := stmt.Cond
		guards := stmt.Body.End() < call.Pos() && check.Returns(cur.Child(stmt.Body))
		if not, ok := found.(*ast.UnaryExpr); ok && not.Op == token.NOT {
			found, guards = not.X, check.Within(call.Pos(), stmt.Body)
		}
		if v := pass.Local(found); guards && v != nil && tellsOfKey(pass, v, call.Args[0]) {
			return true
		}
	}
	return false
}

// tellsOfKey reports whether v is the ok of "value, ok := m[key]" or of "value, ok := get(key)".
func tellsOfKey(pass *check.Pass, v *types.Var, key ast.Expr) bool {
	isKey := func(e ast.Expr) bool { return pass.Text(e) == pass.Text(key) }
	return slices.ContainsFunc(pass.Mentions(v), func(id inspector.Cursor) bool {
		assign, ok := id.Parent().Node().(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != 2 || assign.End() > key.Pos() {
			return false
		}
		switch lookup := assign.Rhs[0].(type) {
		case *ast.IndexExpr:
			return isKey(lookup.Index)
		case *ast.CallExpr:
			return slices.ContainsFunc(lookup.Args, isKey)
		}
		return false
	})
}
