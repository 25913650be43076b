package check

import (
	"go/ast"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/cfg"
)

// neverReturns matches the names of panic, os.Exit, log.Fatalf and their like.
var neverReturns = regexp.MustCompile(`^(panic|Exit|Goexit|FailNow|(Fatal|Panic)(f|ln|w)?)$`)

// RunsOnce reports whether the loop is always left after the code at cur has
// run: no path through the loop leads back to it.
func RunsOnce(cur, loop inspector.Cursor) bool {
	fn, _ := Function(loop)
	graph := cfg.New(Body(fn).Node().(*ast.BlockStmt), func(call *ast.CallExpr) bool { return !neverReturns.MatchString(CalledName(call)) })
	holds := func(n ast.Node) bool { return Within(cur.Node().Pos(), n) }
	i := slices.IndexFunc(graph.Blocks, func(b *cfg.Block) bool { return slices.ContainsFunc(b.Nodes, holds) })
	if i < 0 {
		return false
	}
	start, seen := graph.Blocks[i], map[*cfg.Block]bool{}
	var leadsBack func(*cfg.Block) bool
	leadsBack = func(b *cfg.Block) bool {
		if seen[b] || !Within(b.Stmt.Pos(), loop.Node()) {
			return false
		}
		seen[b] = true
		return b == start || slices.ContainsFunc(b.Succs, leadsBack)
	}
	return !slices.ContainsFunc(start.Succs, leadsBack)
}
