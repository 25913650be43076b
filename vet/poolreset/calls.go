package poolreset

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/internal/vet/check"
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
		t.enter(cur, t.signature(decl).Recv(), v)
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
		t.put = t.put || v.part == ""
	case callee == "clear", callee == "delete":
		t.note(resets, cur, v)
	case i == 0 && (callee == "append" || t.pass.CallsStandard(call) && strings.HasPrefix(check.CalledName(call), "Append")):
		t.note(builds, cur, v)
		t.follow(cur, v)
	case callee == "len", callee == "cap", callee == "copy", callee == "append" && call.Ellipsis.IsValid():
	case t.pass.DecodeTarget(call) == arg.Node() && isAny(param) && isRecord(typ):
		// Decoders keep what the input does not mention. Those of Protobuf, which reset, take no any.
		t.note(builds, cur, v)
	case declared && param != nil && !t.signature(decl).Variadic():
		t.enter(cur, t.signature(decl).Params().At(i), v)
	case param != nil && check.HasMethod(param, "Write") && check.HasMethod(typ, "Reset") && (t.pass.CallsStandard(call) || !check.HasMethod(param, "Reset")):
		t.note(builds, cur, v)
	case param != nil && check.HasMethod(param, "Read"):
		t.note(resets, cur, v)
	case check.Is[*types.Slice](typ):
		if types.Identical(t.typeOf(cur), typ) {
			t.note(mayReset, cur, v)
		}
	case !t.pass.CallsStandard(call):
		t.note(mayReset, cur, v)
	case v.isDirect() && isAny(param):
		t.note(reads, cur, v)
	}
}

// enter follows the object into a function of this package.
func (t *tracer) enter(call inspector.Cursor, param *types.Var, v view) {
	if v.calls++; v.calls > maxCalls {
		t.note(mayReset, call, v)
		return
	}
	// A function that is called again is not followed each time, so its resets have no one place.
	v.unordered = v.unordered || t.holders[holder{param, v.part, v.deferred, false}]
	t.hold(param, v)
}

func (t *tracer) signature(decl inspector.Cursor) *types.Signature {
	return t.pass.TypesInfo.Defs[decl.Node().(*ast.FuncDecl).Name].(*types.Func).Signature()
}

func isAny(t types.Type) bool {
	return check.Is[*types.Interface](t) && t.Underlying().(*types.Interface).Empty()
}

func isRecord(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	return ok && (check.Is[*types.Struct](pointer.Elem()) || check.Is[*types.Map](pointer.Elem()))
}
