package poolreset

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/taut/taut/internal/vet/check"
)

type eventKind int

const (
	builds   eventKind = iota // adds to what is there, or keeps it in part
	reads                     // looks at a number or string, or at the whole
	sets                      // gives a number or string the user's own value
	resets                    // drops what is there
	mayReset                  // hands it to code that cannot be seen, or resets it at an unknown time
)

// An event is one thing that is done to a part of the object.
type event struct {
	kind     eventKind
	part     string // "" for the whole, or ".a.b"
	deferred bool
	at       ast.Node
	assigned ast.Expr // the new value, if it is an assignment
}

// Limits on the calls and fields that are followed. Past them, anything may happen.
const (
	maxCalls   = 4
	maxPartLen = 100
)

// A view says how an expression relates to the object.
type view struct {
	part      string
	calls     int // how many calls deep it is
	deferred  bool
	unordered bool // it was reached through a struct's field, so source order says nothing
}

// isDirect reports whether the expression is in the function that got the object.
func (v view) isDirect() bool { return v.calls == 0 && !v.unordered }

// A tracer follows an object through variables, fields and this package's functions.
type tracer struct {
	pass     *check.Pass
	get      inspector.Cursor
	holders  map[holder]bool
	parts    map[ast.Node]string // the expressions that are a part of the object
	events   []event
	put      bool
	returned bool
}

type holder struct {
	v         *types.Var
	part      string
	deferred  bool
	unordered bool
}

func trace(pass *check.Pass, get inspector.Cursor) *tracer {
	t := &tracer{pass: pass, get: get, holders: map[holder]bool{}, parts: map[ast.Node]string{}}
	t.follow(get, view{})
	// Storing a part back, as in *p = append(*p, x), resets nothing.
	t.events = slices.DeleteFunc(t.events, func(e event) bool {
		part, ok := t.parts[e.assigned]
		return ok && part == e.part
	})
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
			if known, ok := t.parts[n]; ok && known == part {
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
	t.parts[cur.Node()] = v.part
	if v.isDirect() && check.Is[*types.Basic](t.typeOf(cur)) && !check.IsWritten(cur) {
		t.note(reads, cur, v)
	}
	if len(v.part) > maxPartLen {
		return
	}
	parent := cur.Parent()
	switch cur.ParentEdgeKind() {
	case edge.ParenExpr_X, edge.StarExpr_X, edge.TypeAssertExpr_X, edge.UnaryExpr_X:
		t.follow(parent, v)
	case edge.SelectorExpr_X:
		if field := t.pass.Var(parent.Node().(ast.Expr)); field != nil {
			v.part += "." + field.Name()
			t.follow(parent, v)
		} else if parent.ParentEdgeKind() == edge.CallExpr_Fun {
			t.method(parent.Parent(), v)
		} else {
			t.note(mayReset, cur, v)
		}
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

func (t *tracer) assign(lhs inspector.Cursor, v view) {
	switch tok := lhs.Parent().Node().(*ast.AssignStmt).Tok; {
	case tok != token.ASSIGN:
		t.count(lhs, v, tok == token.ADD_ASSIGN || tok == token.OR_ASSIGN)
	case v.isDirect() && v.part != "" && t.isOptional(lhs):
		t.note(builds, lhs, v)
	case v.isDirect() && check.Is[*types.Basic](t.typeOf(lhs)) && t.pass.TypesInfo.Types[check.Source(lhs)].Value == nil:
		t.note(sets, lhs, v)
	default:
		t.note(resets, lhs, v)
	}
}

// count notes a change of a number. One that also goes down is taken to come
// back to zero, and one that only the object's own code raises to be a statistic.
func (t *tracer) count(cur inspector.Cursor, v view, up bool) {
	if !up {
		t.note(mayReset, cur, v)
	} else if v.isDirect() {
		t.note(builds, cur, v)
	}
}

// isOptional recognizes "if cond { x.field = value }", which otherwise keeps
// the last user's value. A condition on the object itself is a lazy set-up.
func (t *tracer) isOptional(lhs inspector.Cursor) bool {
	block := lhs.Parent().Parent()
	if block.ParentEdgeKind() != edge.IfStmt_Body || block.Parent().ParentEdgeKind() == edge.IfStmt_Else || block.Parent().Contains(t.get) {
		return false
	}
	stmt := block.Parent().Node().(*ast.IfStmt)
	for _, s := range stmt.Body.List {
		if _, ok := s.(*ast.AssignStmt); !ok {
			return false
		}
	}
	return stmt.Else == nil && !slices.Contains(t.pass.Vars(stmt.Cond), t.pass.Base(lhs.Node().(ast.Expr)))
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
