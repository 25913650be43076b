// Package loadorstore reports sync.Map.LoadOrStore with a value that is
// allocated on every call.
//
//	counter, _ := counters.LoadOrStore(key, new(atomic.Int64))
//
// The value is garbage whenever the key is there already.
package loadorstore

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/internal/vet/check"
)

// Analyzer reports sync.Map.LoadOrStore with a value that is allocated on every call.
var Analyzer = check.New(check.Spec{
	Name: "loadorstore",
	Doc:  "report sync.Map.LoadOrStore with a value that is allocated on every call",
	Run:  run,
})

var constructor = regexp.MustCompile(`^([nN]ew|[mM]ake)([A-Z]|$)|^MustCompile$|^OnceValues?$`)

func run(pass *check.Pass) error {
	for cur, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if pass.Callee(call) != "(*sync.Map).LoadOrStore" {
			continue
		}
		value := pass.Resolve(call.Args[1])
		if !allocates(pass, value) || !madeForCall(pass, cur, value) || expectsNewKey(cur) || followsLoad(pass, cur) {
			continue
		}
		pass.Report(analysis.Diagnostic{
			Pos:     call.Pos(),
			End:     call.End(),
			Message: "the value for LoadOrStore is allocated even when the key is there; call Load first",
			Related: []analysis.RelatedInformation{check.Related(value, "allocated here")},
		})
	}
	return nil
}

func allocates(pass *check.Pass, value ast.Expr) bool {
	t := pass.TypesInfo.TypeOf(value)
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok && fields.NumFields() == 0 {
		return false
	}
	switch value := value.(type) {
	case *ast.UnaryExpr:
		_, literal := value.X.(*ast.CompositeLit)
		return literal && value.Op == token.AND
	case *ast.CompositeLit:
		// The compiler boxes a struct of constants once.
		return check.Is[*types.Map](t) || len(pass.Vars(value)) > 0 || !pass.IsPure(value)
	case *ast.CallExpr:
		return !pass.IsConversion(value) && constructor.MatchString(check.CalledName(value))
	}
	return false
}

// madeForCall reports whether a Load could save the allocation: the value is
// made each time that the call runs, and has no other use before it.
func madeForCall(pass *check.Pass, cur inspector.Cursor, value ast.Expr) bool {
	arg := cur.Node().(*ast.CallExpr).Args[1]
	v := pass.Local(arg)
	if v == nil {
		return true
	}
	scope, ok := check.Loop(cur)
	if !ok {
		scope, _ = check.Function(cur)
	}
	return check.Within(value.Pos(), scope.Node()) && pass.Mentions(v)[1].Node() == ast.Unparen(arg)
}

// expectsNewKey reports whether the caller only asks if the key was there, as
// a registry does to refuse a second entry. The value is then nearly always stored.
func expectsNewKey(cur inspector.Cursor) bool {
	assign, ok := cur.Parent().Node().(*ast.AssignStmt)
	return ok && check.IsBlank(assign.Lhs[0]) && !check.IsBlank(assign.Lhs[1])
}

// followsLoad reports whether the function, or one that calls it, has looked in the map before.
func followsLoad(pass *check.Pass, store inspector.Cursor) bool {
	m := pass.Var(check.Receiver(store.Node().(*ast.CallExpr)))
	loadsBefore := func(cur inspector.Cursor) bool {
		for fn := range cur.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
			for _, call := range check.Nodes[*ast.CallExpr](fn) {
				if call.Pos() < cur.Node().Pos() && loads(pass, call, m) {
					return true
				}
			}
		}
		return false
	}
	return loadsBefore(store) || slices.ContainsFunc(pass.Callers(store), loadsBefore)
}

// loads reports whether call is m.Load, or calls a function of this package that has one.
func loads(pass *check.Pass, call *ast.CallExpr, m *types.Var) bool {
	isLoad := func(call *ast.CallExpr) bool {
		return pass.Callee(call) == "(*sync.Map).Load" && pass.Var(check.Receiver(call)) == m
	}
	if decl, ok := pass.Declaration(call); ok {
		for _, inner := range check.Nodes[*ast.CallExpr](decl) {
			if isLoad(inner) {
				return true
			}
		}
	}
	return isLoad(call)
}
