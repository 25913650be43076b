package capacity

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// A length is how often a loop runs.
type length struct {
	expr     ast.Expr
	isCount  bool // expr is the number itself, and not a collection
	constant bool
	value    int64
}

func loopLength(pass *check.Pass, loop inspector.Cursor) (n length, ok bool) {
	switch stmt := loop.Node().(type) {
	case *ast.RangeStmt:
		n.expr = ast.Unparen(stmt.X)
	case *ast.ForStmt:
		n.expr = upperBound(pass, stmt)
	}
	if n.expr == nil {
		return n, false
	}
	for cur := range check.Nodes[*ast.BranchStmt](loop) {
		if check.Leaves(cur, loop) {
			return n, false
		}
	}
	if call, ok := n.expr.(*ast.CallExpr); ok && pass.Callee(call) == "len" {
		n.expr = call.Args[0]
	}
	switch t := pass.TypesInfo.TypeOf(n.expr).Underlying().(type) {
	case *types.Array:
		n.constant, n.value = true, t.Len()
	case *types.Slice, *types.Map:
		if literal, ok := pass.Resolve(n.expr).(*ast.CompositeLit); ok && len(literal.Elts) > 0 {
			n.constant, n.value = true, int64(len(literal.Elts))
		}
	case *types.Basic:
		n.isCount = true
		n.value, n.constant = pass.Int(n.expr)
		// A count that the loop may not reach is a limit, or a decoder's untrusted input.
		return n, t.Info()&types.IsInteger != 0 && !check.Returns(loop)
	default:
		return n, false
	}
	return n, true
}

// upperBound returns the n of "for i := 0; i < n; i++", if the body changes neither i nor n.
func upperBound(pass *check.Pass, loop *ast.ForStmt) ast.Expr {
	init, _ := loop.Init.(*ast.AssignStmt)
	cond, _ := loop.Cond.(*ast.BinaryExpr)
	post, _ := loop.Post.(*ast.IncDecStmt)
	if init == nil || cond == nil || post == nil || init.Tok != token.DEFINE || len(init.Lhs) != 1 || cond.Op != token.LSS || post.Tok != token.INC {
		return nil
	}
	i := pass.Var(init.Lhs[0])
	if start, ok := pass.Int(init.Rhs[0]); !ok || start != 0 || pass.Var(cond.X) != i || pass.Var(post.X) != i || len(pass.MentionsIn(i, cond.Y)) > 0 {
		return nil
	}
	for n := range ast.Preorder(cond) {
		if id, ok := n.(*ast.Ident); ok {
			for _, cur := range pass.MentionsIn(pass.TypesInfo.ObjectOf(id), loop.Body) {
				if check.IsWritten(check.Selected(cur)) {
					return nil
				}
			}
		}
	}
	return ast.Unparen(cond.Y)
}
