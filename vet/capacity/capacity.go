// Package capacity reports a slice or map that starts without capacity and is
// filled by a loop of known length.
//
//	var names []string
//	for _, user := range users {
//		names = append(names, user.Name)
//	}
//
// The fix keeps a nil slice nil when the loop does not run.
package capacity

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/internal/vet/check"
)

// Analyzer reports a slice or map without capacity that a loop of known length fills.
var Analyzer = check.New(check.Spec{
	Name:    "capacity",
	Doc:     "report a slice or map without capacity that a loop of known length fills",
	Aliases: []string{"prealloc"},
	Run:     run,
})

// A map's first group holds this many entries, and a slice seldom grows to reach it.
const smallCount = 8

// A container is a local slice or map where it is still empty.
type container struct {
	*types.Var
	stmt  inspector.Cursor
	typ   ast.Expr
	value ast.Expr // nil for a nil slice
}

func run(pass *check.Pass) error {
	for cur, id := range check.Nodes[*ast.Ident](pass.Root) {
		c, ok := emptyContainer(pass, cur)
		if !ok {
			continue
		}
		loop, ok := c.nextUse(pass)
		if !ok {
			continue
		}
		n, ok := loopLength(pass, loop)
		if !ok {
			continue
		}
		fills, each := c.fills(pass, loop)
		if each == 0 || n.constant && n.value*int64(each) <= smallCount {
			continue
		}
		pass.Report(analysis.Diagnostic{
			Pos:            id.Pos(),
			End:            id.End(),
			Message:        id.Name + " grows step by step in a loop of known length; give it capacity",
			Related:        fills,
			SuggestedFixes: check.Fix("Give it capacity", c.edits(pass, loop, n, each)...),
		})
	}
	return nil
}

func emptyContainer(pass *check.Pass, name inspector.Cursor) (container, bool) {
	c := container{stmt: name.Parent()}
	switch parent := c.stmt.Node().(type) {
	case *ast.ValueSpec:
		c.stmt, c.typ = c.stmt.Parent().Parent(), parent.Type
	case *ast.AssignStmt:
	default:
		return c, false
	}
	c.Var, c.value = pass.Local(name.Node().(*ast.Ident)), check.Source(name)
	if c.Var == nil || c.Pos() != name.Node().Pos() || !check.InList(c.stmt) {
		return c, false
	}
	isSlice, isMap := check.Is[*types.Slice](c.Type()), check.Is[*types.Map](c.Type())
	switch value := c.value.(type) {
	case nil:
		spec, ok := name.Parent().Node().(*ast.ValueSpec)
		return c, ok && isSlice && spec.Values == nil
	case *ast.CompositeLit:
		c.typ = value.Type
		return c, (isSlice || isMap) && len(value.Elts) == 0
	case *ast.CallExpr:
		if pass.Callee(value) != "make" || len(value.Args) > 2 {
			return c, false
		}
		c.typ = value.Args[0]
		size, constant := pass.Int(value.Args[len(value.Args)-1])
		return c, (isSlice || isMap) && (len(value.Args) == 1 || constant && size == 0)
	}
	return c, false
}

// nextUse returns the next statement of the block that mentions c.
func (c container) nextUse(pass *check.Pass) (inspector.Cursor, bool) {
	for cur, ok := c.stmt.NextSibling(); ok; cur, ok = cur.NextSibling() {
		if _, labeled := cur.Node().(*ast.LabeledStmt); labeled {
			break // A goto may come back to it with c filled.
		}
		if len(pass.MentionsIn(c.Var, cur.Node())) > 0 {
			return cur, len(pass.MentionsIn(c.Var, c.stmt.Node())) == 1
		}
	}
	return inspector.Cursor{}, false
}

// fills returns the statements that add to c in every iteration, and how many
// elements that makes. It gives none if the loop does anything else with c.
func (c container) fills(pass *check.Pass, loop inspector.Cursor) (places []analysis.RelatedInformation, each int) {
	unexplained := len(pass.MentionsIn(c.Var, loop.Node()))
	for stmt := range check.Body(loop).Children() {
		assign, ok := stmt.Node().(*ast.AssignStmt)
		if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
			continue
		}
		if call, ok := assign.Rhs[0].(*ast.CallExpr); ok && pass.Callee(call) == "append" && !call.Ellipsis.IsValid() &&
			pass.Var(assign.Lhs[0]) == c.Var && pass.Var(call.Args[0]) == c.Var {
			each, unexplained = each+len(call.Args)-1, unexplained-2
		} else if entry, ok := assign.Lhs[0].(*ast.IndexExpr); ok && pass.Var(entry.X) == c.Var && check.Is[*types.Map](c.Type()) &&
			keysDiffer(pass, loop, entry.Index, assign.Rhs[0]) {
			each, unexplained = each+1, unexplained-1
		} else {
			continue
		}
		places = append(places, check.Related(assign, "grows here"))
	}
	if unexplained != 0 {
		return nil, 0
	}
	return places, each
}

// keysDiffer guesses whether each iteration adds a new key. It does when the
// key is the loop's own variable, or when the map is an index of the loop's
// elements. A set of their attributes may stay far smaller than the loop is long.
func keysDiffer(pass *check.Pass, loop inspector.Cursor, key, value ast.Expr) bool {
	ofLoop := func(v *types.Var) bool { return check.Within(v.Pos(), loop.Node()) }
	if v := pass.Local(key); v != nil && ofLoop(v) && v.Pos() < check.Body(loop).Node().Pos() {
		return true
	}
	return slices.ContainsFunc(pass.Vars(key), ofLoop) && slices.ContainsFunc(pass.Vars(value), ofLoop)
}
