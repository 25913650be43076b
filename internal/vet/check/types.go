package check

import (
	"go/ast"
	"go/constant"
	"go/token"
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

// Var returns the variable or field that x or a.b.x names, or nil.
func (p *Pass) Var(e ast.Expr) *types.Var {
	v, _ := origin(p.TypesInfo.ObjectOf(Name(e))).(*types.Var)
	return v
}

// Local returns the local variable, parameter or result that e names, or nil.
func (p *Pass) Local(e ast.Expr) *types.Var {
	if v := p.Var(e); v != nil && v.Kind() != types.PackageVar && !v.IsField() {
		return v
	}
	return nil
}

// Base returns the variable x of x, &x, *x or x.a.b, or nil.
func (p *Pass) Base(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if p.TypesInfo.Selections[e] != nil {
			return p.Base(e.X)
		}
	case *ast.StarExpr:
		return p.Base(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return p.Base(e.X)
		}
	}
	return p.Var(e)
}

// Vars returns the variables that n mentions, without fields.
func (p *Pass) Vars(n ast.Node) []*types.Var {
	var vars []*types.Var
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok {
			if v := p.Var(id); v != nil && !v.IsField() {
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// Resolve returns the value of a local variable that is assigned only where
// it is declared, and any other expression as it is.
func (p *Pass) Resolve(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	v := p.Local(e)
	if v == nil {
		return e
	}
	mentions := p.Mentions(v)
	for _, cur := range mentions[1:] {
		if IsWritten(cur) {
			return e
		}
	}
	if value := Source(mentions[0]); value != nil && mentions[0].Node().Pos() == v.Pos() {
		return value
	}
	return e
}

// IsConversion reports whether call converts a value to a type.
func (p *Pass) IsConversion(call *ast.CallExpr) bool { return p.TypesInfo.Types[call.Fun].IsType() }

// IsPure reports whether evaluating n changes nothing, so that it can be repeated or moved.
func (p *Pass) IsPure(n ast.Node) bool {
	for n := range ast.Preorder(n) {
		switch n := n.(type) {
		case *ast.CallExpr:
			switch p.Callee(n) {
			case "len", "cap", "min", "max", "make", "new":
			default:
				if !p.IsConversion(n) {
					return false
				}
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		}
	}
	return true
}

// Int returns the value of e, if it is a constant whole number.
func (p *Pass) Int(e ast.Expr) (int64, bool) {
	if value := p.TypesInfo.Types[e].Value; value != nil {
		if value = constant.ToInt(value); value.Kind() == constant.Int {
			return constant.Int64Val(value)
		}
	}
	return 0, false
}

// Is reports whether the underlying type of t is a T.
func Is[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

// IsBasic reports whether t is a basic type with one of the given properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	return Is[*types.Basic](t) && t.Underlying().(*types.Basic).Info()&info != 0
}

// IsAny reports whether t is an interface without methods.
func IsAny(t types.Type) bool {
	return Is[*types.Interface](t) && t.Underlying().(*types.Interface).Empty()
}

// IsBytes reports whether t is []byte itself.
func IsBytes(t types.Type) bool { return types.Identical(t, types.NewSlice(types.Typ[types.Byte])) }

// TypeName returns "path.Name" for a named type or a pointer to one.
func TypeName(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.TypeString(types.Unalias(t), nil)
}

// HasMethod reports whether a variable of type t has the exported method.
func HasMethod(t types.Type, name string) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := obj.(*types.Func)
	return ok
}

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
