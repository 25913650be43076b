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

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// Analyzer reports sync.Map.LoadOrStore with a value that is allocated on every call.
var Analyzer = check.New(check.Spec{
	Name:      "loadorstore",
	Doc:       "report sync.Map.LoadOrStore with a value that is allocated on every call",
	OnlyOften: true,
	Run:       run,
})

var constructor = regexp.MustCompile(`^([nN]ew|[mM]ake)([A-Z]|$)|^MustCompile$|^OnceValues?$`)

func run(pass *check.Pass) error {
	for cur, call := range check.Nodes[*ast.CallExpr](pass.Root) {
		if pass.Callee(call) != "(*sync.Map).LoadOrStore" {
			continue
		}
		value := pass.Resolve(call.Args[1])
		if !allocates(pass, value) && !returnsNew(pass, value) && !isFreshAddress(pass, cur, value) || !madeForCall(pass, cur) {
			continue
		}
		if expectsNewKey(cur) || pass.IsSetUp(cur) || followsLoad(pass, cur) || followsMiss(pass, cur) {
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

// returnsNew reports whether value calls a function of this package that always allocates its result.
func returnsNew(pass *check.Pass, value ast.Expr) bool {
	results := pass.Results(value)
	return len(results) > 0 && !slices.ContainsFunc(results, func(e ast.Expr) bool { return !allocates(pass, pass.Resolve(e)) })
}

// isFreshAddress recognizes the &mu of a variable that is declared only to be stored.
func isFreshAddress(pass *check.Pass, call inspector.Cursor, value ast.Expr) bool {
	address, ok := value.(*ast.UnaryExpr)
	if !ok || address.Op != token.AND {
		return false
	}
	v := pass.Local(address.X)
	return v != nil && v.Kind() == types.LocalVar && isFirstUse(pass, call, v, address.X)
}

// madeForCall reports whether a Load could save the allocation: the value is
// made each time that the call runs, and has no other use before it.
func madeForCall(pass *check.Pass, cur inspector.Cursor) bool {
	arg := cur.Node().(*ast.CallExpr).Args[1]
	v := pass.Local(arg)
	return v == nil || isFirstUse(pass, cur, v, arg)
}

// isFirstUse reports whether v is declared anew for each call, and use is its first.
func isFirstUse(pass *check.Pass, call inspector.Cursor, v *types.Var, use ast.Expr) bool {
	scope, ok := check.Loop(call)
	if !ok {
		scope, _ = check.Function(call)
	}
	mentions := pass.Mentions(v)
	return check.Within(v.Pos(), scope.Node()) && len(mentions) > 1 && mentions[1].Node() == ast.Unparen(use)
}

// expectsNewKey reports whether the caller only asks if the key was there, as
// a registry does to refuse a second entry. The value is then nearly always stored.
func expectsNewKey(cur inspector.Cursor) bool {
	assign, ok := cur.Parent().Node().(*ast.AssignStmt)
	return ok && check.IsBlank(assign.Lhs[0]) && !check.IsBlank(assign.Lhs[1])
}
