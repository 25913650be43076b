package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// Seldom is the category of waste that is in no loop and no handler. A check
// reports it only if its flag "all" is set.
const Seldom = "seldom"

const allFlag = "all"

// ReportAll sets the flag "all" of those analyzers that have it.
func ReportAll(analyzers []*analysis.Analyzer) {
	for _, a := range analyzers {
		_ = a.Flags.Set(allFlag, "true") // A check for faults has no such flag.
	}
}

// runsOften reports whether the code at pos is in a loop or serves a request,
// and is neither set-up nor the handling of an error.
func (p *Pass) runsOften(pos token.Pos) bool {
	cur, _ := p.Root.FindByPos(pos, pos+1)
	return p.inLoop(cur) || p.inHandler(cur, map[inspector.Cursor]bool{})
}

func (p *Pass) inLoop(cur inspector.Cursor) bool {
	if p.IsSetUp(cur) || p.inErrorBranch(cur) {
		return false
	}
	for outer := range cur.Enclosing() {
		if kind := outer.ParentEdgeKind(); (kind == edge.ForStmt_Body || kind == edge.RangeStmt_Body) && !RunsOnce(cur, outer.Parent()) {
			return true
		}
	}
	return false
}

// inHandler follows the package's own calls back from cur. It has been to the functions in seen.
func (p *Pass) inHandler(cur inspector.Cursor, seen map[inspector.Cursor]bool) bool {
	if p.IsSetUp(cur) || p.inErrorBranch(cur) {
		return false
	}
	for fn := range cur.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if seen[fn] {
			return false
		}
		seen[fn] = true
		if isHandler(p.signature(fn)) || slices.ContainsFunc(p.Callers(Body(fn)), func(call inspector.Cursor) bool { return p.inHandler(call, seen) }) {
			return true
		}
	}
	return false
}

func (p *Pass) signature(fn inspector.Cursor) *types.Signature {
	if decl, ok := fn.Node().(*ast.FuncDecl); ok {
		return p.TypesInfo.Defs[decl.Name].(*types.Func).Signature()
	}
	return p.TypesInfo.TypeOf(fn.Node().(*ast.FuncLit)).(*types.Signature)
}

// requestType matches the types through which the usual frameworks hand a request to a handler.
var requestType = regexp.MustCompile(`^net/http\.(Request|ResponseWriter)$|/(gin|echo|fiber|fasthttp|hertz/pkg/app|connect)(/v\d+)?\.(Context|Ctx|Request)`)

// isHandler recognizes a function that takes a request or a gRPC stream, and a
// method of the shape that RPC services have: func(ctx, *Request) (*Reply, error).
func isHandler(sig *types.Signature) bool {
	params, results := sig.Params(), sig.Results()
	for param := range params.Variables() {
		if requestType.MatchString(TypeName(param.Type())) || HasMethod(param.Type(), "RecvMsg") {
			return true
		}
	}
	return sig.Recv() != nil && params.Len() == 2 && results.Len() == 2 && TypeName(params.At(0).Type()) == "context.Context" &&
		Is[*types.Pointer](params.At(1).Type()) && Is[*types.Pointer](results.At(0).Type())
}

// inErrorBranch reports whether cur is in the body of an "if err != nil".
func (p *Pass) inErrorBranch(cur inspector.Cursor) bool {
	for outer := range cur.Enclosing() {
		if outer.ParentEdgeKind() != edge.IfStmt_Body {
			continue
		}
		cond, ok := outer.Parent().Node().(*ast.IfStmt).Cond.(*ast.BinaryExpr)
		if ok && cond.Op == token.NEQ && p.TypesInfo.Types[cond.Y].IsNil() && TypeName(p.TypesInfo.TypeOf(cond.X)) == "error" {
			return true
		}
	}
	return false
}

// IsSetUp reports whether cur runs once for the program: in init, in the value
// of a package's variable, or under a sync.Once.
func (p *Pass) IsSetUp(cur inspector.Cursor) bool {
	fn, ok := Function(cur)
	if !ok {
		return true
	}
	if decl, ok := fn.Node().(*ast.FuncDecl); ok {
		return decl.Recv == nil && decl.Name.Name == "init"
	}
	call, ok := fn.Parent().Node().(*ast.CallExpr)
	if !ok {
		return false
	}
	switch p.Callee(call) {
	case "(*sync.Once).Do", "sync.OnceFunc", "sync.OnceValue", "sync.OnceValues":
		return true
	}
	return call.Fun == fn.Node() && p.IsSetUp(fn) // It is called on the spot.
}
