// Package concat reports a string that is built by concatenation in a loop.
//
//	for _, word := range words {
//		s = s + word
//	}
//
// Each step copies all that came before. The fix for s += x comes from the
// stringsbuilder analyzer of x/tools. This package adds s = s + x, parameters,
// results and fields.
package concat

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/modernize"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports a string that is built with += or s = s + x in a loop.
var Analyzer = check.New(check.Spec{
	Name:      "concat",
	Doc:       "report a string that is built by concatenation in a loop",
	Aliases:   []string{"perfsprint", "modernize"},
	Requires:  modernize.StringsBuilderAnalyzer.Requires,
	OnlyOften: true,
	Run:       run,
})

// A step is one statement that adds to a string.
type step struct {
	*ast.AssignStmt
	added token.Pos // where the added text starts
}

// A build is all the steps on one string in one loop.
type build struct {
	target ast.Expr
	loop   inspector.Cursor
	steps  []step
	peeks  bool // the loop looks at the string's length, or compares it
}

func run(pass *check.Pass) error {
	borrowed, err := pass.Borrow(modernize.StringsBuilderAnalyzer)
	if err != nil {
		return err
	}
	wholeFix := make(map[*types.Var][]analysis.SuggestedFix, len(borrowed))
	for _, d := range borrowed {
		cur, _ := pass.Root.FindByPos(d.Pos, d.End)
		if !pass.LosesComment(d.SuggestedFixes) {
			wholeFix[pass.Var(cur.Node().(*ast.AssignStmt).Lhs[0])] = d.SuggestedFixes
		}
	}

	reported := map[*ast.AssignStmt]bool{}
	fixed := map[*types.Var]bool{}
	for cur, assign := range check.Nodes[*ast.AssignStmt](pass.Root) {
		if _, ok := asStep(pass, assign); !ok || reported[assign] {
			continue
		}
		b, ok := widestBuild(pass, cur)
		if !ok {
			continue
		}
		d := analysis.Diagnostic{
			Pos:     assign.Pos(),
			End:     assign.End(),
			Message: pass.Text(b.target) + " is copied whole each time the loop adds to it; use a strings.Builder",
		}
		for _, s := range b.steps {
			reported[s.AssignStmt] = true
			if s.AssignStmt != assign {
				d.Related = append(d.Related, check.Related(s, "and here"))
			}
		}
		// Two fixes of one variable would not know of each other.
		if v := pass.Var(b.target); !fixed[v] && !slices.ContainsFunc(pass.Mentions(v), isSetByRange) {
			if d.SuggestedFixes = wholeFix[v]; d.SuggestedFixes == nil {
				d.SuggestedFixes = check.Fix("Use a strings.Builder", b.edits(pass)...)
			}
			fixed[v] = d.SuggestedFixes != nil
		}
		pass.Report(d)
	}
	return nil
}

// isSetByRange recognizes the s of "for _, s = range x", which modernize's fix takes for a read.
func isSetByRange(id inspector.Cursor) bool {
	id = id.UnparenEnclosing()
	loop, ok := id.Parent().Node().(*ast.RangeStmt)
	return ok && loop.Tok == token.ASSIGN && check.IsWritten(id)
}

func asStep(pass *check.Pass, assign *ast.AssignStmt) (step, bool) {
	target := assign.Lhs[0]
	if len(assign.Lhs) != 1 || pass.Base(target) == nil || pass.Var(target) == nil || !check.IsBasic(pass.TypesInfo.TypeOf(target), types.IsString) {
		return step{}, false
	}
	if assign.Tok == token.ADD_ASSIGN {
		return step{assign, assign.Rhs[0].Pos()}, true
	}
	sum, ok := assign.Rhs[0].(*ast.BinaryExpr)
	for ; ok && assign.Tok == token.ASSIGN; sum, ok = sum.X.(*ast.BinaryExpr) {
		if pass.Text(sum.X) == pass.Text(target) {
			return step{assign, sum.Y.Pos()}, true
		}
	}
	return step{}, false
}

// widestBuild returns the outermost loop around stmt in which its string only grows.
func widestBuild(pass *check.Pass, stmt inspector.Cursor) (widest build, found bool) {
	for loop, ok := check.Loop(stmt); ok; loop, ok = check.Loop(loop) {
		b := build{target: stmt.Node().(*ast.AssignStmt).Lhs[0], loop: loop}
		if !b.collect(pass) {
			break
		}
		if !check.RunsOnce(stmt, loop) {
			widest, found = b, true
		}
	}
	return widest, found
}

// collect finds the steps. It fails if the loop starts the string afresh, or
// needs it whole on the way.
func (b *build) collect(pass *check.Pass) bool {
	base, v := pass.Base(b.target), pass.Var(b.target)
	if check.Within(base.Pos(), b.loop.Node()) {
		return false
	}
	for _, id := range pass.MentionsIn(base, b.loop.Node()) {
		if field, ok := id.Parent().Node().(*ast.SelectorExpr); base != v && (!ok || pass.Var(field) == nil) {
			return false // The struct that holds the string is replaced or handed on.
		}
	}
	for _, id := range pass.MentionsIn(v, b.loop.Node()) {
		cur := check.Selected(id)
		if n := len(b.steps); n > 0 && cur.Node().Pos() < b.steps[n-1].added {
			continue // the second s of s = s + x
		}
		switch parent := cur.Parent().Node().(type) {
		case *ast.AssignStmt:
			s, ok := asStep(pass, parent)
			if !ok || parent.Lhs[0] != cur.Node() {
				return false
			}
			b.steps = append(b.steps, s)
		case *ast.BinaryExpr:
			if b.peeks = true; parent.Op == token.ADD {
				return false
			}
		case *ast.CallExpr:
			if b.peeks = true; pass.Callee(parent) != "len" {
				return false
			}
		default:
			return false
		}
	}
	return true
}
