package poolreset

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// assign notes an assignment to a part of the object.
func (t *tracer) assign(lhs inspector.Cursor, v view) {
	switch tok := lhs.Parent().Node().(*ast.AssignStmt).Tok; {
	case tok != token.ASSIGN:
		t.count(lhs, v, tok == token.ADD_ASSIGN || tok == token.OR_ASSIGN)
	case t.resizes(lhs):
	case v.isDirect() && v.part != "" && t.isOptional(lhs):
		t.note(builds, lhs, v)
	case v.isDirect() && check.Is[*types.Basic](t.typeOf(lhs)) && t.pass.TypesInfo.Types[check.Source(lhs)].Value == nil:
		t.note(sets, lhs, v)
	default:
		t.note(resets, lhs, v)
	}
}

// count notes a change of a number. One that also goes down is taken to come
// back to zero, and one that only the object's own code raises to be a statistic.
func (t *tracer) count(cur inspector.Cursor, v view, up bool) {
	if !up {
		t.note(mayReset, cur, v)
	} else if v.isDirect() {
		t.note(builds, cur, v)
	}
}

// isOptional recognizes "if cond { x.field = value }", which otherwise keeps
// the last user's value. A condition on the object itself is a lazy set-up.
func (t *tracer) isOptional(lhs inspector.Cursor) bool {
	block := lhs.Parent().Parent()
	if block.ParentEdgeKind() != edge.IfStmt_Body || block.Parent().ParentEdgeKind() == edge.IfStmt_Else || block.Parent().Contains(t.get) {
		return false
	}
	stmt := block.Parent().Node().(*ast.IfStmt)
	for _, s := range stmt.Body.List {
		if _, ok := s.(*ast.AssignStmt); !ok {
			return false
		}
	}
	return stmt.Else == nil && !slices.Contains(t.pass.Vars(stmt.Cond), t.pass.Base(lhs.Node().(ast.Expr)))
}

// resizes recognizes "if cap(x.buf) > limit { x.buf = nil }", which leaves a buffer of the usual size as it is.
func (t *tracer) resizes(lhs inspector.Cursor) bool {
	block := lhs.Parent().Parent()
	if block.ParentEdgeKind() != edge.IfStmt_Body || len(block.Node().(*ast.BlockStmt).List) != 1 {
		return false
	}
	if _, cut := check.Source(lhs).(*ast.SliceExpr); cut {
		return false
	}
	for _, call := range check.Nodes[*ast.CallExpr](block.Parent().ChildAt(edge.IfStmt_Cond, -1)) {
		if name := check.CalledName(call); name == "cap" || name == "Cap" {
			return true
		}
	}
	return false
}
