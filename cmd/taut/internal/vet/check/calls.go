package check

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// Callee returns the full name of what call calls, such as "io.ReadAll",
// "(*sync.Pool).Put" or "append". It is empty for a conversion or a variable.
func (p *Pass) Callee(call *ast.CallExpr) string {
	if !p.isPlain(call) {
		return ""
	}
	switch fn := typeutil.Callee(p.TypesInfo, call).(type) {
	case *types.Func:
		return fn.FullName()
	case *types.Builtin:
		return fn.Name()
	}
	return ""
}

// isPlain is false for T.M(x) and f(g()), whose arguments do not match the parameters one for one.
func (p *Pass) isPlain(call *ast.CallExpr) bool {
	spread := len(call.Args) == 1 && Is[*types.Tuple](p.TypesInfo.TypeOf(call.Args[0]))
	return !spread && !p.TypesInfo.Types[Receiver(call)].IsType()
}

// CallsStandard reports whether call calls a function or concrete method of the standard library.
func (p *Pass) CallsStandard(call *ast.CallExpr) bool {
	fn := typeutil.StaticCallee(p.TypesInfo, call)
	if fn == nil || fn.Pkg() == p.Pkg {
		return false
	}
	first, _, _ := strings.Cut(fn.Pkg().Path(), "/")
	return !strings.Contains(first, ".") && (p.Module == nil || !strings.HasPrefix(p.Module.Path+"/", first+"/"))
}

// Declaration returns the function of this package that call calls, if it has a body.
func (p *Pass) Declaration(call *ast.CallExpr) (inspector.Cursor, bool) {
	if fn := typeutil.StaticCallee(p.TypesInfo, call); fn != nil && p.isPlain(call) {
		return p.DeclarationOf(fn)
	}
	return inspector.Cursor{}, false
}

// DeclarationOf returns the declaration of fn, if it is in this package and has a body.
func (p *Pass) DeclarationOf(fn types.Object) (inspector.Cursor, bool) {
	for _, cur := range p.Mentions(fn) {
		if decl, ok := cur.Parent().Node().(*ast.FuncDecl); ok {
			return cur.Parent(), decl.Body != nil
		}
	}
	return inspector.Cursor{}, false
}

// Results returns the first result of each return statement of the function of
// this package that e calls. It returns none for any other expression.
func (p *Pass) Results(e ast.Expr) []ast.Expr {
	var results []ast.Expr
	if call, ok := e.(*ast.CallExpr); ok {
		if decl, ok := p.Declaration(call); ok {
			for cur, ret := range Nodes[*ast.ReturnStmt](decl) {
				if fn, _ := Function(cur); fn == decl && len(ret.Results) > 0 {
					results = append(results, ret.Results[0])
				}
			}
		}
	}
	return results
}

// Callers returns this package's calls of the function that holds cur.
func (p *Pass) Callers(cur inspector.Cursor) []inspector.Cursor {
	var calls []inspector.Cursor
	fn, ok := Function(cur)
	if !ok {
		return nil
	}
	if decl, ok := fn.Node().(*ast.FuncDecl); ok {
		for _, id := range p.Mentions(p.TypesInfo.Defs[decl.Name]) {
			name := Selected(id)
			if call, ok := name.Parent().Node().(*ast.CallExpr); ok && call.Fun == name.Node() {
				calls = append(calls, name.Parent())
			}
		}
	}
	return calls
}

// IsConversion reports whether call converts a value to a type.
func (p *Pass) IsConversion(call *ast.CallExpr) bool { return p.TypesInfo.Types[call.Fun].IsType() }

// Parameter returns the type of the parameter that takes call's argument i, or nil.
func (p *Pass) Parameter(call *ast.CallExpr, i int) types.Type {
	sig, ok := p.TypesInfo.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok || i >= sig.Params().Len() {
		return nil
	}
	return sig.Params().At(i).Type()
}

// DecodeTarget returns what call decodes into, or nil. It goes by the shapes
// that codecs share: Unmarshal(data, target, options...), Decode(target),
// Bind(target) and target.UnmarshalJSON(data).
func (p *Pass) DecodeTarget(call *ast.CallExpr) ast.Expr {
	name, last := strings.ToLower(CalledName(call)), len(call.Args)-1
	if sig, ok := p.TypesInfo.TypeOf(call.Fun).(*types.Signature); ok && sig.Variadic() {
		last = min(last, sig.Params().Len()-2)
	}
	unmarshals := strings.HasPrefix(name, "unmarshal")
	if last < 0 || !unmarshals && !strings.HasPrefix(name, "decode") && !strings.HasPrefix(strings.TrimPrefix(name, "should"), "bind") {
		return nil
	}
	param, arg := p.Parameter(call, last), p.TypesInfo.TypeOf(call.Args[last])
	switch {
	case isTarget(param) && (Is[*types.Pointer](arg) || Is[*types.Interface](arg)):
		return call.Args[last]
	case unmarshals && last == 0 && IsBytes(param):
		// A method that returns more than an error returns what it decoded.
		if _, isTuple := p.TypesInfo.TypeOf(call).(*types.Tuple); !isTuple && p.Base(Receiver(call)) != nil {
			return Receiver(call)
		}
	}
	return nil
}

// isTarget tells the type of a decoder's target from that of its input, context or codec.
func isTarget(param types.Type) bool {
	isOwn := func(method string) bool { return HasMethod(param, method) }
	return IsAny(param) || Is[*types.Interface](param) &&
		slices.ContainsFunc([]string{"ProtoReflect", "ProtoMessage", "UnmarshalJSON", "UnmarshalEasyJSON", "DecodeMsg"}, isOwn)
}
