package check

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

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
