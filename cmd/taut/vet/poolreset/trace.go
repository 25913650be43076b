package poolreset

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

type eventKind int

const (
	builds   eventKind = iota // adds to what is there, or keeps it in part
	reads                     // looks at a number or string, or at the whole
	sets                      // gives a number or string the user's own value
	resets                    // drops what is there
	mayReset                  // hands it to code that cannot be seen, or resets it at an unknown time
	puts                      // gives it back to a pool
)

// An event is one thing that is done to a part of the object.
type event struct {
	kind     eventKind
	part     string // "" for the whole, or ".a.b"
	deferred bool
	at       ast.Node
	assigned ast.Expr // the new value, if it is an assignment
	lost     bool     // it appends to a slice whose new length the pool never gets
}

// How many fields deep a part may lie. Past that, anything may happen to it.
const maxFields = 3

// A view says how an expression relates to the object.
type view struct {
	part      string
	inCall    bool
	deferred  bool
	unordered bool // it was reached through a struct's field, so source order says nothing
}

// isDirect reports whether the expression is in the function that got the object.
func (v view) isDirect() bool { return !v.inCall && !v.unordered }

// A tracer follows an object through variables, fields and this package's functions.
type tracer struct {
	pass     *check.Pass
	get      inspector.Cursor
	holders  map[holder]bool
	parts    map[alias]bool
	events   []event
	stored   map[string]bool // the slices that go back to the pool with their new length
	put      bool
	returned bool
}

// An alias is an expression that stands for a part. In a shared method, it stands for several.
type alias struct {
	expr ast.Node
	part string
}

type holder struct {
	v         *types.Var
	part      string
	deferred  bool
	unordered bool
}

func trace(pass *check.Pass, get inspector.Cursor) *tracer {
	t := &tracer{pass: pass, get: get, holders: map[holder]bool{}, parts: map[alias]bool{}, stored: map[string]bool{}}
	t.follow(get, view{})
	// Storing a part back, as in *p = append(*p, x), resets nothing.
	t.events = slices.DeleteFunc(t.events, func(e event) bool {
		back := t.parts[alias{e.assigned, e.part}]
		t.stored[e.part] = t.stored[e.part] || back
		return back
	})
	for i, e := range t.events {
		call, ok := e.at.(*ast.CallExpr)
		t.events[i].lost = ok && t.appends(call) && !t.stored[e.part]
	}
	return t
}

func (t *tracer) note(kind eventKind, cur inspector.Cursor, v view) {
	if kind == resets && v.unordered || kind == builds && v.part != "" && t.asksItself(cur, v.part) {
		kind = mayReset
	}
	t.events = append(t.events, event{kind: kind, part: v.part, deferred: v.deferred, at: cur.Node(), assigned: check.Source(cur)})
}

// asksItself reports whether cur is under a condition such as x.log != nil. The
// field is then a mode, which whoever turns it on also turns off.
func (t *tracer) asksItself(cur inspector.Cursor, part string) bool {
	for outer := range cur.Enclosing((*ast.IfStmt)(nil)) {
		for n := range ast.Preorder(outer.Node().(*ast.IfStmt).Cond) {
			if t.parts[alias{n, part}] {
				return true
			}
		}
	}
	return false
}

// hold follows every use of a variable that the object was put in.
func (t *tracer) hold(variable *types.Var, v view) {
	key := holder{variable, v.part, v.deferred, v.unordered}
	if t.holders[key] {
		return
	}
	t.holders[key] = true
	v.unordered = v.unordered || variable.IsField() || variable.Kind() == types.PackageVar
	for _, id := range t.pass.Mentions(variable) {
		cur, use := check.Selected(id), v
		for range cur.Enclosing((*ast.DeferStmt)(nil)) {
			use.deferred = true
		}
		if cur.ParentEdgeKind() != edge.AssignStmt_Lhs {
			t.follow(cur, use)
		}
	}
}

// follow notes what the code around an expression does with it.
func (t *tracer) follow(cur inspector.Cursor, v view) {
	t.parts[alias{cur.Node(), v.part}] = true
	if v.isDirect() && check.Is[*types.Basic](t.typeOf(cur)) && !check.IsWritten(cur) {
		t.note(reads, cur, v)
	}
	parent := cur.Parent()
	switch cur.ParentEdgeKind() {
	case edge.ParenExpr_X, edge.StarExpr_X, edge.TypeAssertExpr_X, edge.UnaryExpr_X:
		t.follow(parent, v)
	case edge.SelectorExpr_X:
		t.selector(parent, v)
	case edge.CallExpr_Args:
		t.argument(cur, v)
	case edge.SliceExpr_X:
		t.note(resets, cur, v)
	case edge.IndexExpr_X:
		if v.part == "" && check.Is[*types.Map](t.typeOf(cur)) {
			t.entry(parent, v)
		}
	case edge.IncDecStmt_X:
		t.count(cur, v, parent.Node().(*ast.IncDecStmt).Tok == token.INC)
	case edge.AssignStmt_Lhs:
		t.assign(cur, v)
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values, edge.KeyValueExpr_Value:
		t.store(cur, v)
	case edge.ReturnStmt_Results:
		t.returned = t.returned || v.isDirect() && v.part == "" && !t.put
	case edge.SendStmt_Value, edge.CompositeLit_Elts:
		if isReference(t.typeOf(cur)) {
			t.note(mayReset, cur, v)
		}
	}
}

// selector notes the use of a field or method.
func (t *tracer) selector(cur inspector.Cursor, v view) {
	selection := t.pass.TypesInfo.Selections[cur.Node().(*ast.SelectorExpr)]
	path := selection.Index()
	if selection.Kind() != types.FieldVal {
		path = path[:len(path)-1]
	}
	inner, typ := v, selection.Recv()
	for _, i := range path { // It names the embedded fields that the source leaves out.
		if pointer, ok := typ.Underlying().(*types.Pointer); ok {
			typ = pointer.Elem()
		}
		field := typ.Underlying().(*types.Struct).Field(i)
		inner.part, typ = inner.part+"."+field.Name(), field.Type()
	}
	switch {
	case strings.Count(inner.part, ".") > maxFields:
		t.note(mayReset, cur, v)
	case selection.Kind() == types.FieldVal:
		t.follow(cur, inner)
	case cur.ParentEdgeKind() == edge.CallExpr_Fun:
		t.method(cur.Parent(), inner)
	default:
		t.note(mayReset, cur, v)
	}
}

// entry notes the use of an entry of a pooled map. A map that is asked
// "value, ok :=" is taken for a cache, which is meant to last. So is any map in a field.
func (t *tracer) entry(cur inspector.Cursor, v view) {
	assign, _ := cur.Parent().Node().(*ast.AssignStmt)
	if check.IsWritten(cur) {
		t.note(builds, cur, v)
	} else if assign != nil && len(assign.Lhs) > len(assign.Rhs) && !check.IsBlank(assign.Lhs[0]) {
		t.note(mayReset, cur, v)
	}
}

func (t *tracer) store(value inspector.Cursor, v view) {
	if !isReference(t.typeOf(value)) {
		return
	}
	dst := check.Destination(value)
	if check.IsBlank(dst) || t.pass.Local(dst) == nil && t.holds(t.pass.Base(dst)) {
		return // It goes nowhere, or back into the object.
	}
	if variable := t.pass.Var(dst); variable != nil {
		t.hold(variable, v)
	} else {
		t.note(mayReset, value, v)
	}
}

func (t *tracer) holds(v *types.Var) bool {
	for h := range t.holders {
		if h.v == v {
			return true
		}
	}
	return false
}

func (t *tracer) typeOf(cur inspector.Cursor) types.Type {
	typ := t.pass.TypesInfo.TypeOf(cur.Node().(ast.Expr))
	if commaOK, ok := typ.(*types.Tuple); ok && commaOK.Len() > 0 {
		return commaOK.At(0).Type()
	}
	return typ
}

// isReference reports whether a copy of a value can change the original.
func isReference(t types.Type) bool {
	return check.Is[*types.Pointer](t) || check.Is[*types.Interface](t) || check.Is[*types.Slice](t) || check.Is[*types.Map](t)
}
