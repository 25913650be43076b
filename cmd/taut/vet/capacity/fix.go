package capacity

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

func (c container) edits(pass *check.Pass, loop inspector.Cursor, n length, each int) []analysis.TextEdit {
	at := loop.Node().Pos()
	_, literal := n.expr.(*ast.CompositeLit)
	if literal || !pass.IsPure(n.expr) || !pass.Predeclared(at, "make", "len", "max") || n.isCount && (each > 1 || mayPanic(pass, loop)) {
		return nil
	}
	count := pass.Text(n.expr)
	if !n.isCount {
		count = "len(" + count + ")"
	}
	size := count
	if each > 1 {
		size = strconv.Itoa(each) + "*" + count
	}
	makeCall := func(size string) string {
		if check.Is[*types.Slice](c.Type()) {
			size = "0, " + size
		}
		return "make(" + pass.Text(c.typ) + ", " + size + ")"
	}

	if c.value == nil {
		if !meansTheSame(pass, c.typ, at) || c.Kind() == types.ResultVar && returnsUnseen(loop) {
			return nil
		}
		// The slice stays nil exactly when the loop would have left it so.
		text := c.Name() + " = " + makeCall(size)
		if !n.constant {
			text = "if " + count + " > 0 {\n" + text + "\n}"
		}
		return []analysis.TextEdit{check.Insert(c.beforeComment(pass, loop), text+"\n")}
	}

	if !c.knowsLength(pass, loop, n) {
		return nil
	}
	if n.isCount && !n.constant && !check.IsBasic(pass.TypesInfo.TypeOf(n.expr), types.IsUnsigned) {
		if !pass.HasGo(at, "go1.21") {
			return nil
		}
		size = "max(" + size + ", 0)" // A negative count ends the loop, but makes make panic.
	}
	return []analysis.TextEdit{check.Replace(c.value.Pos(), c.value.End(), makeCall(size))}
}

// returnsUnseen reports whether a result can be returned from the loop without
// being named: by a bare return, or after a deferred call recovers.
func returnsUnseen(loop inspector.Cursor) bool {
	for _, ret := range check.Nodes[*ast.ReturnStmt](loop) {
		if len(ret.Results) == 0 {
			return true
		}
	}
	fn, _ := check.Function(loop)
	return check.Defers(fn)
}

// mayPanic reports whether the loop calls code that may end it early, as some
// decoders do when a declared count is larger than their input.
func mayPanic(pass *check.Pass, loop inspector.Cursor) bool {
	for _, call := range check.Nodes[*ast.CallExpr](loop) {
		if pass.Callee(call) != "append" && !pass.IsPure(call) && !pass.CallsStandard(call) {
			return true
		}
	}
	return false
}

// knowsLength reports whether the loop's length can be read where c is declared:
// only harmless declarations lie between, and so no lock and no check for nil.
func (c container) knowsLength(pass *check.Pass, loop inspector.Cursor, n length) bool {
	for cur := c.start; cur != loop; cur, _ = cur.NextSibling() {
		assign, isAssign := cur.Node().(*ast.AssignStmt)
		_, isDecl := cur.Node().(*ast.DeclStmt)
		declares := isDecl || isAssign && (assign.Tok == token.DEFINE || cur == c.start && len(assign.Lhs) == 1)
		touches := func(v *types.Var) bool { return slices.ContainsFunc(pass.MentionsIn(v, cur.Node()), check.IsWritten) }
		if !declares || !pass.IsPure(cur.Node()) || slices.ContainsFunc(pass.Vars(n.expr), touches) {
			return false
		}
	}
	return meansTheSame(pass, n.expr, c.start.Node().Pos())
}

// meansTheSame reports whether e can be copied to pos.
func meansTheSame(pass *check.Pass, e ast.Expr, pos token.Pos) bool {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok {
			if obj := pass.TypesInfo.Uses[id]; obj != nil && pass.Lookup(id.Name, id.Pos()) == obj && pass.Lookup(id.Name, pos) != obj {
				return false
			}
		}
	}
	return true
}

// beforeComment returns the start of the loop, or of the comment that stands above it.
func (c container) beforeComment(pass *check.Pass, loop inspector.Cursor) token.Pos {
	previous := loop.Parent().Node().Pos()
	if stmt, ok := loop.PrevSibling(); ok {
		previous = stmt.Node().End()
	}
	line := pass.Fset.File(c.Pos()).Line
	for _, group := range pass.File(c.Pos()).Comments {
		if line(group.Pos()) > line(previous) && line(group.End())+1 == line(loop.Node().Pos()) {
			return group.Pos()
		}
	}
	return loop.Node().Pos()
}
