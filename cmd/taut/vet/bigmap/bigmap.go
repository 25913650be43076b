// Package bigmap reports a large package-level map with string keys and
// pointer-free values.
//
//	var scores = make(map[string]int64, 5_000_000)
//
// Each key is a pointer that every collection must follow. The collector does
// not scan the map of package flatmap.
package bigmap

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
)

const (
	largeEntries = 1_000_000
	largeBytes   = 8 << 20
)

// Analyzer reports the maps that are presized to a million entries or more.
var Analyzer = New(func(*analysis.Pass, []analysis.RelatedInformation) int64 { return 0 })

// LiveBytes returns how much memory, of all that was allocated at the given
// places, a heap profile shows to be in use.
type LiveBytes func(pass *analysis.Pass, places []analysis.RelatedInformation) int64

// New returns an analyzer that also reports the maps for which live gives 8 MiB or more.
func New(live LiveBytes) *analysis.Analyzer {
	return check.New(check.Spec{
		Name: "bigmap",
		Doc:  "report a large package-level map that the collector need not scan",
		Run: func(pass *check.Pass) error {
			scope := pass.Pkg.Scope()
			for _, name := range scope.Names() {
				if v, ok := scope.Lookup(name).(*types.Var); ok {
					checkVar(pass, v, live)
				}
			}
			return nil
		},
	})
}

func checkVar(pass *check.Pass, v *types.Var, live LiveBytes) {
	m, ok := v.Type().Underlying().(*types.Map)
	if !ok || !check.IsBasic(m.Key(), types.IsString) || !pointerFree(m.Elem()) {
		return
	}
	entries, places := allocations(pass, v, map[*types.Var]bool{})
	var size string
	if bytes := live(pass.Pass, places); bytes >= largeBytes {
		size = fmt.Sprintf("holds %d MiB in the heap profile", bytes>>20)
	} else if entries >= largeEntries {
		size = fmt.Sprintf("is presized to %d entries", entries)
	} else {
		return
	}
	pass.Report(analysis.Diagnostic{
		Pos: v.Pos(),
		End: v.Pos() + token.Pos(len(v.Name())),
		Message: fmt.Sprintf("%s %s, and every collection scans its keys; use New[%s] of github.com/taut/taut/flatmap",
			v.Name(), size, types.TypeString(m.Elem(), types.RelativeTo(pass.Pkg))),
		Related: places,
	})
}

// allocations returns the largest constant size that the map is made with, and
// the places that make or grow it. It follows a map that is built in a local
// variable and then assigned.
func allocations(pass *check.Pass, v *types.Var, seen map[*types.Var]bool) (entries int64, places []analysis.RelatedInformation) {
	seen[v] = true
	for _, cur := range pass.Mentions(v) {
		if cur.ParentEdgeKind() == edge.IndexExpr_X && check.IsWritten(cur.Parent()) {
			places = append(places, check.Related(cur.Parent().Node(), "grows here"))
		}
		value := check.Source(cur)
		for _, source := range append(pass.Results(value), value) {
			if local := pass.Local(source); local != nil && !seen[local] {
				n, more := allocations(pass, local, seen)
				entries, places = max(entries, n), append(places, more...)
			} else if call, ok := source.(*ast.CallExpr); ok && pass.Callee(call) == "make" && len(call.Args) == 2 {
				n, _ := pass.Int(call.Args[1])
				entries, places = max(entries, n), append(places, check.Related(call, "made here"))
			}
		}
	}
	return entries, places
}

func pointerFree(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsNumeric|types.IsBoolean) != 0
	case *types.Array:
		return pointerFree(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if !pointerFree(field.Type()) {
				return false
			}
		}
		return true
	}
	return false
}
