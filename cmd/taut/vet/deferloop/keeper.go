package deferloop

import (
	"go/ast"
	"go/types"
	"regexp"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

var keepingMethod = regexp.MustCompile(`^(?i:add|append|attach|insert|push|put|register|set|store|track)([A-Z]|$)`)

// A keeper finds out whether a loop's body keeps a resource for later.
type keeper struct {
	pass        *check.Pass
	body        inspector.Cursor
	removesFile bool // the defer ends the life of a file's name too
	seen        map[*types.Var]bool
}

// outlives reports whether v, or something that may refer to it, is kept past the iteration.
func (k keeper) outlives(v *types.Var) bool {
	if v == nil || !check.Within(v.Pos(), k.body.Node()) {
		return true
	}
	if k.seen[v] {
		return false
	}
	k.seen[v] = true
	for _, mention := range k.pass.Mentions(v) {
		if k.keeps(mention) {
			return true
		}
	}
	return false
}

// keeps reports whether the statement around a value stores it where it outlives the iteration.
func (k keeper) keeps(value inspector.Cursor) bool {
	for cur := value; cur != k.body; cur = cur.Parent() {
		if _, started := cur.Node().(*ast.GoStmt); started {
			return true
		}
	}
	for named := false; ; value = value.Parent() {
		parent := value.Parent().Node()
		call, isCall := parent.(*ast.CallExpr)
		if isCall && value.ParentEdgeKind() == edge.CallExpr_Args && k.collects(call) {
			return true
		}
		// Whatever is computed from a name still stands for the resource.
		named = named || isCall && k.names(call)
		if _, isExpr := parent.(ast.Expr); !isExpr || !named && !k.carries(parent.(ast.Expr)) {
			break
		}
	}
	dst := check.Destination(value)
	return value.ParentEdgeKind() == edge.SendStmt_Value || dst != nil && !check.IsBlank(dst) && k.outlives(k.pass.Base(dst))
}

// collects recognizes a call such as list.Add(x) or heap.Push(h, x), whose list outlives the iteration.
func (k keeper) collects(call *ast.CallExpr) bool {
	list := k.pass.Base(check.Receiver(call))
	if list == nil {
		list = k.pass.Base(call.Args[0])
	}
	return list != nil && keepingMethod.MatchString(check.CalledName(call)) && k.outlives(list)
}

// names reports whether call gives a name that holds only while the resource does.
func (k keeper) names(call *ast.CallExpr) bool {
	name := check.CalledName(call)
	return name == "Addr" || name == "LocalAddr" || name == "Name" && k.removesFile
}

// carries reports whether the value of an expression may refer to its operands.
func (k keeper) carries(e ast.Expr) bool {
	t := k.pass.TypesInfo.TypeOf(e)
	switch e := e.(type) {
	case *ast.CompositeLit, *ast.KeyValueExpr, *ast.UnaryExpr, *ast.ParenExpr, *ast.SelectorExpr, *ast.TypeAssertExpr:
		return !check.Is[*types.Basic](t)
	case *ast.CallExpr:
		if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
			t = tuple.At(0).Type()
		}
		return k.pass.Callee(e) == "append" || check.Is[*types.Pointer](t) || check.Is[*types.Interface](t) && !check.HasMethod(t, "Error")
	}
	return false
}
