package check

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// Within reports whether pos is inside n.
func Within(pos token.Pos, n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }

// File returns the file that holds pos.
func (p *Pass) File(pos token.Pos) *ast.File {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// Function returns the innermost declared or literal function around cur.
func Function(cur inspector.Cursor) (inspector.Cursor, bool) {
	for fn := range cur.Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return fn, true
	}
	return inspector.Cursor{}, false
}

// Loop returns the innermost loop of cur's own function whose body holds cur.
func Loop(cur inspector.Cursor) (inspector.Cursor, bool) {
	for outer := range cur.Enclosing() {
		switch outer.ParentEdgeKind() {
		case edge.ForStmt_Body, edge.RangeStmt_Body:
			return outer.Parent(), true
		case edge.FuncLit_Body:
			return inspector.Cursor{}, false
		}
	}
	return inspector.Cursor{}, false
}

// Body returns the body of a loop or a function.
func Body(cur inspector.Cursor) inspector.Cursor {
	body, _ := cur.LastChild()
	return body
}

// InList reports whether stmt stands where statements can be put beside it.
func InList(stmt inspector.Cursor) bool {
	kind := stmt.ParentEdgeKind()
	return kind == edge.BlockStmt_List || kind == edge.CaseClause_Body || kind == edge.CommClause_Body
}

// Leaves reports whether a break, continue or goto may skip the rest of the
// block, or of the loop's body, that holds it. One with a label is taken to.
func Leaves(branch, block inspector.Cursor) bool {
	stmt := branch.Node().(*ast.BranchStmt)
	for cur := branch; cur != block; cur = cur.Parent() {
		switch cur.Node().(type) {
		case *ast.FuncLit:
			return false
		case *ast.ForStmt, *ast.RangeStmt:
			if stmt.Label == nil {
				return false
			}
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if stmt.Label == nil && stmt.Tok != token.CONTINUE {
				return false
			}
		}
	}
	return true
}

// Returns reports whether block holds a return statement of its own function.
func Returns(block inspector.Cursor) bool {
	for cur := range Nodes[*ast.ReturnStmt](block) {
		if fn, _ := Function(cur); !block.Contains(fn) {
			return true
		}
	}
	return false
}

// Defers reports whether fn has a defer statement. That may recover from a
// panic, and the results are then returned as the panic left them.
func Defers(fn inspector.Cursor) bool {
	for range Nodes[*ast.DeferStmt](fn) {
		return true
	}
	return false
}

// Selected widens the name of a field or method to its selector expression.
func Selected(id inspector.Cursor) inspector.Cursor {
	if id.ParentEdgeKind() == edge.SelectorExpr_Sel {
		return id.Parent()
	}
	return id
}

// IsWritten reports whether the expression is declared, assigned or has its address taken.
func IsWritten(expr inspector.Cursor) bool {
	expr = expr.UnparenEnclosing()
	switch expr.ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.ValueSpec_Names, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value, edge.Field_Names:
		return true
	case edge.UnaryExpr_X:
		return expr.Parent().Node().(*ast.UnaryExpr).Op == token.AND
	}
	return false
}

// Source returns the expression that an assignment or declaration gives to
// lhs, or nil. A call with several results counts for the first of them.
func Source(lhs inspector.Cursor) ast.Expr {
	var values []ast.Expr
	kind, i := lhs.ParentEdge()
	switch kind {
	case edge.AssignStmt_Lhs:
		values = lhs.Parent().Node().(*ast.AssignStmt).Rhs
	case edge.ValueSpec_Names:
		values = lhs.Parent().Node().(*ast.ValueSpec).Values
	}
	if 0 <= i && i < len(values) {
		return ast.Unparen(values[i])
	}
	return nil
}

// Destination is the inverse of [Source]. It also knows the keys of a composite literal.
func Destination(value inspector.Cursor) ast.Expr {
	value = value.UnparenEnclosing()
	switch kind, i := value.ParentEdge(); kind {
	case edge.AssignStmt_Rhs:
		return value.Parent().Node().(*ast.AssignStmt).Lhs[i]
	case edge.ValueSpec_Values:
		return value.Parent().Node().(*ast.ValueSpec).Names[i]
	case edge.KeyValueExpr_Value:
		return value.Parent().Node().(*ast.KeyValueExpr).Key
	}
	return nil
}

// IsBlank reports whether e is the blank identifier.
func IsBlank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == "_"
}

// Name returns the last identifier of x or of a.b.x, or nil.
func Name(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	}
	return nil
}

// CalledName returns the plain name of the function, method or variable that call calls.
func CalledName(call *ast.CallExpr) string {
	fun := call.Fun
	switch generic := fun.(type) {
	case *ast.IndexExpr:
		fun = generic.X
	case *ast.IndexListExpr:
		fun = generic.X
	}
	if id := Name(fun); id != nil {
		return id.Name
	}
	return ""
}

// Receiver returns the x of x.f(), or nil.
func Receiver(call *ast.CallExpr) ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		return sel.X
	}
	return nil
}
