package afterput

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// memory is a pooled object, and the variables of one function that point into it.
type memory struct {
	pass *check.Pass
	fn   inspector.Cursor
	vars []*types.Var // the object's own comes first
	// wrappers are those of vars that are structs of their own, with the memory in a field.
	wrappers []*types.Var
}

func memoryOf(pass *check.Pass, r release) memory {
	object, fn := r.object, r.fn
	m := memory{pass: pass, fn: fn, vars: []*types.Var{object}}
	for cur, id := range check.Nodes[*ast.Ident](fn) {
		if !check.IsWritten(check.Selected(cur)) || inOtherBranch(cur, r.stmt) {
			continue
		}
		if v := pass.Local(id); v != nil && !slices.Contains(m.vars, v) && m.holds(check.Source(cur)) {
			m.vars = append(m.vars, v)
			// A variable that also gets other values may have been given a copy.
			if m.isReplaced(v, fn.Node().Pos(), m.holds) || m.isReplaced(object, cur.Node().End(), m.holds) {
				m.vars = m.vars[:len(m.vars)-1]
			} else if isLiteral(check.Source(cur)) {
				m.wrappers = append(m.wrappers, v)
			}
		} else if owner := m.ownerOf(check.Selected(cur)); owner != nil {
			m.vars, m.wrappers = append(m.vars, owner), append(m.wrappers, owner)
		}
	}
	return m
}

// inOtherBranch reports whether a and b are in different branches of one if, switch or select.
func inOtherBranch(a, b inspector.Cursor) bool {
	for !a.Parent().Contains(b) {
		a = a.Parent()
	}
	switch a.Node().(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return a.ParentEdgeKind() == edge.IfStmt_Body || a.ParentEdgeKind() == edge.IfStmt_Else
}

func isLiteral(e ast.Expr) bool {
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	_, ok := e.(*ast.CompositeLit)
	return ok
}

// ownerOf returns the x of "x.field = memory", if x is the function's own and the field gets nothing else.
func (m memory) ownerOf(lhs inspector.Cursor) *types.Var {
	field, ok := lhs.Node().(*ast.SelectorExpr)
	if !ok || !m.holds(check.Source(lhs)) {
		return nil
	}
	owner := m.pass.Local(field.X)
	if owner == nil || owner.Kind() != types.LocalVar || slices.Contains(m.vars, owner) || m.isReplaced(m.pass.Var(field), field.End(), m.holds) ||
		m.isReplaced(owner, field.End(), m.holds) || m.isReplaced(m.vars[0], field.End(), m.holds) {
		return nil
	}
	return owner
}

// isTouchedBy is false for a comparison and for a slice's length, which only
// read the variable, and for a wrapper's number or string.
func (m memory) isTouchedBy(use inspector.Cursor) bool {
	switch parent := use.Parent().Node().(type) {
	case *ast.BinaryExpr:
		return false
	case *ast.CallExpr:
		return m.pass.Callee(parent) != "len" && m.pass.Callee(parent) != "cap"
	case *ast.SelectorExpr:
		return !slices.Contains(m.wrappers, m.pass.Var(parent.X)) ||
			!check.IsWritten(use.Parent()) && !check.Is[*types.Basic](m.pass.TypesInfo.TypeOf(parent)) && m.isTouchedBy(use.Parent())
	}
	return !check.IsBlank(check.Destination(use))
}

// isReplaced reports whether the function, after pos, gives v a value that is not kept.
func (m memory) isReplaced(v *types.Var, after token.Pos, kept func(ast.Expr) bool) bool {
	return slices.ContainsFunc(m.pass.MentionsIn(v, m.fn.Node()), func(id inspector.Cursor) bool {
		cur := check.Selected(id)
		if cur.ParentEdgeKind() == edge.StarExpr_X {
			cur = cur.Parent()
		}
		return cur.Node().Pos() > after && cur.ParentEdgeKind() == edge.AssignStmt_Lhs && !kept(check.Source(cur))
	})
}

// holds reports whether the value of e points into the object.
func (m memory) holds(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		t := m.pass.TypesInfo.TypeOf(e)
		return slices.Contains(m.vars, m.pass.Var(e)) && !check.Is[*types.Array](t)
	case *ast.StarExpr:
		return check.Is[*types.Slice](m.pass.TypesInfo.TypeOf(e)) && m.holds(e.X)
	case *ast.SliceExpr:
		if field, ok := e.X.(*ast.SelectorExpr); ok && check.Is[*types.Array](m.pass.TypesInfo.TypeOf(field)) {
			return m.holds(field.X)
		}
		// s[:0:0] is the start of a copy.
		size, constant := m.pass.Int(e.Max)
		return (!constant || size > 0) && m.holds(e.X)
	case *ast.SelectorExpr:
		return m.holds(e.X) && m.isReused(m.pass.Var(e))
	case *ast.UnaryExpr:
		return e.Op == token.AND && m.holds(e.X)
	case *ast.CompositeLit:
		return slices.ContainsFunc(e.Elts, m.holds)
	case *ast.KeyValueExpr:
		return m.holds(e.Value)
	case *ast.CallExpr:
		return m.resultHolds(e)
	}
	return false
}

func (m memory) resultHolds(call *ast.CallExpr) bool {
	switch callee, name := m.pass.Callee(call), check.CalledName(call); {
	case callee == "(*bytes.Buffer).Bytes", callee == "(*bytes.Buffer).Next":
		return slices.Contains(m.vars, m.pass.Base(check.Receiver(call))) && !m.isReplaced(m.pass.Var(check.Receiver(call)), call.End(), m.isOwn)
	case callee == "append", callee == "bytes.NewReader", callee == "bytes.NewBuffer", callee == "io.NopCloser", strings.HasPrefix(callee, "bytes.Trim"),
		strings.HasPrefix(name, "Append") && m.pass.CallsStandard(call) && len(call.Args) > 0:
		return m.holds(call.Args[0])
	case m.pass.IsConversion(call):
		return check.Is[*types.Slice](m.pass.TypesInfo.TypeOf(call)) && m.holds(call.Args[0])
	}
	return false
}

// isOwn reports whether e is computed from the object.
func (m memory) isOwn(e ast.Expr) bool { return e != nil && slices.Contains(m.pass.Vars(e), m.vars[0]) }

// isReused reports whether the next user of the object writes to the array of
// this field. It does not if the function hands the array over and drops it.
func (m memory) isReused(field *types.Var) bool {
	if field == nil || !check.Is[*types.Slice](field.Type()) || m.isReplaced(field, m.fn.Node().Pos(), m.isOwn) {
		return false
	}
	return slices.ContainsFunc(m.pass.Mentions(field), func(id inspector.Cursor) bool {
		cut, ok := check.Selected(id).Parent().Node().(*ast.SliceExpr)
		if !ok {
			return false
		}
		length, constant := m.pass.Int(cut.High)
		return constant && length == 0
	})
}
