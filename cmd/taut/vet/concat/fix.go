package concat

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// edits collects the loop's text in a builder, and adds it to the string after the loop.
func (b *build) edits(pass *check.Pass) []analysis.TextEdit {
	loop := b.loop.Node()
	v := pass.Local(b.target)
	if v == nil || !types.Identical(v.Type(), types.Typ[types.String]) || !check.InList(b.loop) || !b.unseenUntilEnd(pass, v) {
		return nil
	}
	edits, ok := pass.Import(loop.Pos(), "strings")
	if !ok {
		return nil
	}
	builder := b.freshName(v.Name() + "Builder")
	edits = append(edits, check.Insert(loop.Pos(), "var "+builder+" strings.Builder\n"))
	for _, s := range b.steps {
		edits = append(edits, check.Replace(s.Pos(), s.added, builder+".WriteString("), check.Insert(s.End(), ")"))
	}
	return append(edits, check.Insert(loop.End(), "\n"+v.Name()+" += "+builder+".String()"))
}

// unseenUntilEnd reports whether nothing can read v from the start of the loop
// to the statement after it.
func (b *build) unseenUntilEnd(pass *check.Pass, v *types.Var) bool {
	fn, _ := check.Function(b.loop)
	if b.peeks || !check.Within(v.Pos(), fn.Node()) {
		return false
	}
	for _, cur := range pass.Mentions(v) {
		_, addressed := cur.UnparenEnclosing().Parent().Node().(*ast.UnaryExpr)
		if user, _ := check.Function(cur); user != fn || addressed {
			return false
		}
	}
	for cur, branch := range check.Nodes[*ast.BranchStmt](fn) {
		if branch.Tok == token.GOTO || branch.Label != nil && b.loop.Contains(cur) {
			return false
		}
	}
	if v.Kind() == types.ResultVar {
		return !check.Defers(fn) && !check.Returns(b.loop)
	}
	// An endless loop may be the function's last statement, which nothing may follow.
	_, followed := b.loop.NextSibling()
	endless, ok := b.loop.Node().(*ast.ForStmt)
	return followed || !ok || endless.Cond != nil
}

// freshName returns name, with a number if the function uses it already.
func (b *build) freshName(name string) string {
	fn, _ := check.Function(b.loop)
	taken := map[string]bool{}
	for _, id := range check.Nodes[*ast.Ident](fn) {
		taken[id.Name] = true
	}
	fresh := name
	for n := 2; taken[fresh]; n++ {
		fresh = name + strconv.Itoa(n)
	}
	return fresh
}
