// Package afterput reports an object that is used, or whose bytes are
// returned, after it went back to a sync.Pool.
//
//	buf := pool.Get().(*bytes.Buffer)
//	defer pool.Put(buf)
//	return buf.Bytes()
//
// Another goroutine may own the object by then.
package afterput

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/cfg"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports the use of an object, or of its bytes, after sync.Pool.Put.
var Analyzer = check.New(check.Spec{
	Name:    "afterput",
	Doc:     "report the use of an object, or of its bytes, after sync.Pool.Put",
	InTests: true,
	Run:     run,
})

func run(pass *check.Pass) error {
	reported := map[ast.Node]bool{}
	report := func(use, put ast.Node, message string) {
		if !reported[use] {
			reported[use] = true
			pass.Report(analysis.Diagnostic{
				Pos:     use.Pos(),
				End:     use.End(),
				Message: message,
				Related: []analysis.RelatedInformation{check.Related(put, "put back here")},
			})
		}
	}
	for _, r := range releases(pass) {
		memory := memoryOf(pass, r)
		if r.deferred {
			for _, result := range r.returnedMemory(pass, memory) {
				report(result, r.stmt.Node(), "this returns memory of "+r.object.Name()+", which the deferred Put gives to the pool; return a copy")
			}
			if use := r.earlierDefer(pass, memory); use != nil {
				report(use, r.stmt.Node(), r.object.Name()+" is used after Put, because deferred calls run last to first")
			}
			continue
		}
		graph := cfg.New(check.Body(r.fn).Node().(*ast.BlockStmt), func(call *ast.CallExpr) bool { return mayReturn(pass, call) })
		for _, v := range memory.vars {
			if use := r.nextUse(pass, graph, memory, v); use != nil && v == r.object {
				report(use, r.stmt.Node(), v.Name()+" is used after Put, when another goroutine may own it")
			} else if use != nil {
				report(use, r.stmt.Node(), v.Name()+" is memory of "+r.object.Name()+", and is used after Put; copy it first")
			}
		}
	}
	return nil
}

func mayReturn(pass *check.Pass, call *ast.CallExpr) bool {
	return pass.Callee(call) != "panic" && !slices.Contains([]string{"Exit", "Goexit", "Fatal", "Fatalf", "Fatalln", "Panic", "Panicf"}, check.CalledName(call))
}

// returnedMemory returns the results that hand out the memory after the deferred Put.
func (r release) returnedMemory(pass *check.Pass, m memory) []ast.Node {
	var results []ast.Node
	for cur, ret := range check.Nodes[*ast.ReturnStmt](r.stmt.Parent()) {
		if fn, _ := check.Function(cur); fn != r.fn || ret.Pos() < r.stmt.Node().Pos() {
			continue
		}
		for _, result := range ret.Results {
			if m.holds(result) {
				results = append(results, result)
			}
		}
		isResult := func(v *types.Var) bool {
			return v.Kind() == types.ResultVar && len(pass.MentionsIn(v, &ast.BadStmt{From: r.stmt.Node().End(), To: ret.Pos()})) > 0
		}
		if len(ret.Results) == 0 && slices.ContainsFunc(m.vars, isResult) {
			results = append(results, ret)
		}
	}
	return results
}

// earlierDefer returns a call of the object's method that is deferred before the Put is, or nil.
func (r release) earlierDefer(pass *check.Pass, m memory) ast.Node {
	for cur, ok := r.stmt.PrevSibling(); ok; cur, ok = cur.PrevSibling() {
		stmt, deferred := cur.Node().(*ast.DeferStmt)
		if deferred && pass.Local(check.Receiver(stmt.Call)) == r.object && !m.isReplaced(r.object, stmt.End(), m.holds) {
			return stmt.Call
		}
	}
	return nil
}

// nextUse returns a read of v that can follow the Put before v is set again, or nil.
func (r release) nextUse(pass *check.Pass, graph *cfg.CFG, m memory, v *types.Var) ast.Node {
	seen := map[*cfg.Block]bool{}
	var search func(block *cfg.Block, from int) ast.Node
	search = func(block *cfg.Block, from int) ast.Node {
		for _, node := range block.Nodes[from:] {
			set := check.Within(v.Pos(), node)
			for _, cur := range pass.MentionsIn(v, node) {
				if check.IsWritten(cur) && cur.ParentEdgeKind() != edge.UnaryExpr_X {
					set = true
				} else if m.isTouchedBy(cur) && !r.mayExclude(pass, cur) {
					return cur.Node()
				}
			}
			if set {
				return nil
			}
		}
		for _, next := range block.Succs {
			// The graph does not show that each iteration sets the variables of a range.
			if seen[next] || next.Kind == cfg.KindRangeLoop && setsByRange(pass, next.Stmt.(*ast.RangeStmt), v) {
				continue
			}
			seen[next] = true
			if use := search(next, 0); use != nil {
				return use
			}
		}
		return nil
	}
	for _, block := range graph.Blocks {
		if i := slices.Index(block.Nodes, r.stmt.Node()); i >= 0 {
			return search(block, i+1)
		}
	}
	return nil
}

func setsByRange(pass *check.Pass, loop *ast.RangeStmt, v *types.Var) bool {
	return pass.Var(loop.Key) == v || pass.Var(loop.Value) == v
}

// mayExclude reports whether use has a condition on a variable that also
// decides the Put, or that is set beside it. The two may then never both run.
func (r release) mayExclude(pass *check.Pass, use inspector.Cursor) bool {
	var deciding []*types.Var
	for outer := range r.stmt.Enclosing((*ast.IfStmt)(nil)) {
		if !outer.Contains(use) {
			deciding = append(deciding, pass.Vars(outer.Node())...)
		}
	}
	for outer := range use.Enclosing((*ast.IfStmt)(nil)) {
		decides := func(v *types.Var) bool { return v != r.object && slices.Contains(deciding, v) }
		if !outer.Contains(r.stmt) && slices.ContainsFunc(pass.Vars(outer.Node().(*ast.IfStmt).Cond), decides) {
			return true
		}
	}
	return false
}
