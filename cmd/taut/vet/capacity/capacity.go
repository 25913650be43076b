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
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports a slice or map without capacity that a loop of known length fills.
var Analyzer = check.New(check.Spec{
	Name:      "capacity",
	Doc:       "report a slice or map without capacity that a loop of known length fills",
	Aliases:   []string{"prealloc"},
	OnlyOften: true,
	Run:       run,
})

// A map's first group holds this many entries, and a slice seldom grows to reach it.
const smallCount = 8

// A container is a slice or map where it is still empty.
type container struct {
	*types.Var
	name  ast.Expr
	start inspector.Cursor // the statement that makes it or, for a result, the function's first
	typ   ast.Expr
	value ast.Expr // nil for a nil slice
}

func run(pass *check.Pass) error {
	for cur := range check.Nodes[*ast.Ident](pass.Root) {
		c, ok := emptyContainer(pass, check.Selected(cur))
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
		advice := "give it capacity"
		if n.isCount && !n.constant && mayPanic(pass, loop) {
			advice += ", with a bound if the count comes from input" // or a few bytes could claim all memory
		}
		pass.Report(analysis.Diagnostic{
			Pos:            c.name.Pos(),
			End:            c.name.End(),
			Message:        pass.Text(c.name) + " grows step by step in a loop of known length; " + advice,
			Related:        fills,
			SuggestedFixes: check.Fix("Give it capacity", c.edits(pass, loop, n, each)...),
		})
	}
	return nil
}

func emptyContainer(pass *check.Pass, name inspector.Cursor) (container, bool) {
	c := container{name: name.Node().(ast.Expr), start: name.Parent(), value: check.Source(name)}
	if c.Var = pass.Var(c.name); c.Var == nil {
		return c, false
	}
	startsNil := false
	switch name.ParentEdgeKind() {
	case edge.ValueSpec_Names:
		spec := name.Parent().Node().(*ast.ValueSpec)
		c.start, c.typ, startsNil = c.start.Parent().Parent(), spec.Type, spec.Values == nil
	case edge.Field_Names:
		fn := name.Parent().Parent().Parent().Parent()
		first, ok := check.Body(fn).FirstChild()
		if c.Kind() != types.ResultVar || !ok {
			return c, false
		}
		c.start, c.typ, startsNil = first, name.Parent().Node().(*ast.Field).Type, true
	case edge.AssignStmt_Lhs:
	default:
		return c, false
	}
	if !check.InList(c.start) {
		return c, false
	}
	isSlice, isMap := check.Is[*types.Slice](c.Type()), check.Is[*types.Map](c.Type())
	switch value := c.value.(type) {
	case nil:
		return c, isSlice && startsNil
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
	for cur, ok := c.start, true; ok; cur, ok = cur.NextSibling() {
		if _, labeled := cur.Node().(*ast.LabeledStmt); labeled {
			break // A goto may come back to it with c filled.
		}
		if len(pass.MentionsIn(c.Var, cur.Node())) > 0 && !check.Within(c.name.Pos(), cur.Node()) {
			return cur, true
		}
	}
	return inspector.Cursor{}, false
}

// fills returns the statements that add to c in every iteration, and how many
// elements that makes. It gives none if the loop does anything else with c.
func (c container) fills(pass *check.Pass, loop inspector.Cursor) (places []analysis.RelatedInformation, each int) {
	unexplained := len(pass.MentionsIn(c.Var, loop.Node()))
	is := func(e ast.Expr) bool { return pass.Var(e) == c.Var && pass.Text(e) == pass.Text(c.name) }
	for stmt := range check.Body(loop).Children() {
		assign, ok := stmt.Node().(*ast.AssignStmt)
		if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
			continue
		}
		if call, ok := assign.Rhs[0].(*ast.CallExpr); ok && pass.Callee(call) == "append" && !call.Ellipsis.IsValid() && is(assign.Lhs[0]) && is(call.Args[0]) {
			each, unexplained = each+len(call.Args)-1, unexplained-2
		} else if entry, ok := assign.Lhs[0].(*ast.IndexExpr); ok && is(entry.X) && check.Is[*types.Map](c.Type()) &&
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
