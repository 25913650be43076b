package poolreset

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

// What the methods of other packages do, by their names. Reading a buffer empties it.
var (
	buildingMethod  = regexp.MustCompile(`^(Write(String|Byte|Rune)?|ReadFrom)$`)
	resettingMethod = regexp.MustCompile(`^(Reset|Clear|Truncate|Init|WriteTo|Next|Read|Flush|Close)`)
)

// method notes a call of one of the object's methods.
func (t *tracer) method(cur inspector.Cursor, v view) {
	call := cur.Node().(*ast.CallExpr)
	receiver := t.pass.TypesInfo.TypeOf(check.Receiver(call))
	if decl, ok := t.pass.Declaration(call); ok {
		t.enter(t.signature(decl).Recv(), v)
		return
	}
	switch name := check.CalledName(call); {
	case buildingMethod.MatchString(name):
		if check.HasMethod(receiver, "Reset") {
			t.note(builds, cur, v)
		}
	case resettingMethod.MatchString(name):
		t.note(resets, cur, v)
	case !t.pass.CallsStandard(call) && name != "Sum":
		t.note(mayReset, cur, v)
	}
}

// argument notes a call that is given the object.
func (t *tracer) argument(arg inspector.Cursor, v view) {
	cur, i := arg.Parent(), arg.ParentEdgeIndex()
	call, typ := cur.Node().(*ast.CallExpr), t.typeOf(arg)
	callee, param := t.pass.Callee(call), t.pass.Parameter(call, i)
	decl, declared := t.pass.Declaration(call)
	switch {
	case !isReference(typ):
	case t.pass.IsConversion(call):
		t.follow(cur, v)
	case callee == "(*sync.Pool).Put":
		if v.part == "" {
			t.put, v.deferred = true, v.deferred || v.unordered
			t.note(puts, cur, v)
			// Put(b) and Put(&b) store the slice as it is now.
			t.stored[""] = t.stored[""] || check.Is[*types.Slice](typ) || isAddress(t.pass.Resolve(call.Args[0]))
		}
	case callee == "clear", callee == "delete":
		t.note(resets, cur, v)
	case i == 0 && t.appends(call):
		t.note(builds, cur, v)
		t.follow(cur, v)
	case callee == "len", callee == "cap", callee == "copy", callee == "append" && call.Ellipsis.IsValid():
	case t.pass.DecodeTarget(call) == arg.Node() && check.IsAny(param) && isRecord(typ):
		// Decoders keep what the input does not mention. Those of Protobuf, which reset, take no any.
		t.note(builds, cur, v)
	case declared && param != nil && !t.signature(decl).Variadic():
		t.enter(t.signature(decl).Params().At(i), v)
	case param != nil && check.HasMethod(param, "Write") && check.HasMethod(typ, "Reset") && (t.pass.CallsStandard(call) || !check.HasMethod(param, "Reset")):
		t.note(builds, cur, v)
	case check.Is[*types.Interface](param) && check.HasMethod(param, "Read"):
		t.note(resets, cur, v)
	case check.Is[*types.Slice](typ):
		if types.Identical(t.typeOf(cur), typ) {
			t.note(resets, cur, v) // It may return the slice cut short.
		}
	case !t.pass.CallsStandard(call):
		t.unseen(cur, t.receivers(call, i), v)
	case v.isDirect() && check.IsAny(param):
		t.note(reads, cur, v)
	}
}

func (t *tracer) appends(call *ast.CallExpr) bool {
	return t.pass.Callee(call) == "append" || t.pass.CallsStandard(call) && strings.HasPrefix(check.CalledName(call), "Append")
}

// unseen notes a call of code that cannot be seen, which reaches the object only through the given parameters, if any.
func (t *tracer) unseen(call inspector.Cursor, params []*types.Var, v view) {
	if len(params) == 0 {
		t.note(mayReset, call, v)
	}
	v.unordered = true
	for _, param := range params {
		t.enter(param, v)
	}
}

// receivers returns the parameters in which argument i can arrive, if its type
// is private to this package: the receivers of its methods if it is passed as an
// interface, or else those of the functions that have the callee's signature.
func (t *tracer) receivers(call *ast.CallExpr, i int) (params []*types.Var) {
	pointer, ok := t.pass.TypesInfo.TypeOf(call.Args[i]).(*types.Pointer)
	if !ok {
		return nil
	}
	named, ok := pointer.Elem().(*types.Named)
	if !ok || named.Obj().Pkg() != t.pass.Pkg || named.Obj().Exported() {
		return nil
	}
	param := t.pass.Parameter(call, i)
	if check.Is[*types.Interface](param) {
		for method := range param.Underlying().(*types.Interface).Methods() {
			own, path, _ := types.LookupFieldOrMethod(pointer, false, method.Pkg(), method.Name())
			decl, ok := t.pass.DeclarationOf(own)
			if !ok || len(path) > 1 {
				return nil
			}
			params = append(params, t.signature(decl).Recv())
		}
	} else if param != nil && types.Identical(param, pointer) {
		callee := t.pass.TypesInfo.TypeOf(call.Fun).Underlying()
		for fn := range t.pass.Root.Preorder((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
			if sig := t.signature(fn); types.Identical(sig, callee) {
				params = append(params, sig.Params().At(i))
			}
		}
	}
	return params
}

// enter follows the object into a function of this package.
func (t *tracer) enter(param *types.Var, v view) {
	v.inCall = true
	// A function that is called again is not followed each time, so its resets have no one place.
	v.unordered = v.unordered || t.holders[holder{param, v.part, v.deferred, false}]
	t.hold(param, v)
}

func (t *tracer) signature(fn inspector.Cursor) *types.Signature {
	if literal, ok := fn.Node().(*ast.FuncLit); ok {
		return t.pass.TypesInfo.TypeOf(literal).(*types.Signature)
	}
	return t.pass.TypesInfo.Defs[fn.Node().(*ast.FuncDecl).Name].(*types.Func).Signature()
}

func isAddress(e ast.Expr) bool {
	_, ok := e.(*ast.UnaryExpr)
	return ok
}

func isRecord(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	return ok && (check.Is[*types.Struct](pointer.Elem()) || check.Is[*types.Map](pointer.Elem()))
}
