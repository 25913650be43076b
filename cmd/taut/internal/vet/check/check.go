// Package check is what the analyzers of package vet share: which findings
// are left out, questions about syntax and types, and the parts of a fix.
package check

import (
	"go/ast"
	"go/types"
	"iter"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

// A Spec describes one check.
type Spec struct {
	Name string
	Doc  string
	// Aliases are the names of other linters whose //nolint silences this check too.
	Aliases []string
	// InTests is set for faults. Mere waste is not reported in a test file.
	InTests bool
	// OnlyOften is set for waste that is worth a change only where it runs often. Elsewhere it is [Seldom].
	OnlyOften bool
	Requires  []*analysis.Analyzer
	Run       func(*Pass) error
}

// New returns the analyzer for spec. It applies //nolint, skips generated files and
// drops a fix that would lose a comment, so that every driver gives the same findings.
func New(spec Spec) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:     spec.Name,
		Doc:      spec.Doc,
		URL:      "https://github.com/taut/taut/blob/main/docs/vet.md#" + spec.Name,
		Requires: append([]*analysis.Analyzer{inspect.Analyzer, mentionIndex}, spec.Requires...),
	}
	var all bool
	if spec.OnlyOften {
		a.Flags.BoolVar(&all, allFlag, false, "also report outside loops and handlers")
	}
	a.Run = func(outer *analysis.Pass) (any, error) {
		inner := *outer
		pass := &Pass{
			Pass:     &inner,
			Root:     outer.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root(),
			mentions: outer.ResultOf[mentionIndex].(mentions),
		}
		inner.Report = func(d analysis.Diagnostic) {
			if pass.leavesOut(spec, d) {
				return
			}
			if pass.LosesComment(d.SuggestedFixes) {
				d.SuggestedFixes = nil
			}
			if spec.OnlyOften && !pass.runsOften(d.Pos) {
				d.Category = Seldom
			}
			if all || d.Category != Seldom {
				outer.Report(d)
			}
		}
		return nil, spec.Run(pass)
	}
	return a
}

// A Pass is one check's view of one package.
type Pass struct {
	*analysis.Pass
	Root     inspector.Cursor
	mentions mentions
}

func (p *Pass) leavesOut(spec Spec, d analysis.Diagnostic) bool {
	file := p.File(d.Pos)
	isTest := strings.HasSuffix(p.Fset.File(d.Pos).Name(), "_test.go")
	return ast.IsGenerated(file) || isTest && !spec.InTests || p.silenced(spec, file, d.Pos)
}

// Borrow runs another linter's analyzer, and returns its findings instead of
// reporting them. The check must require all that the analyzer requires.
func (p *Pass) Borrow(a *analysis.Analyzer) ([]analysis.Diagnostic, error) {
	var found []analysis.Diagnostic
	pass := *p.Pass
	pass.Report = func(d analysis.Diagnostic) { found = append(found, d) }
	_, err := a.Run(&pass)
	return found, err
}

// Nodes yields the nodes of type N at and under root, in the order of the source.
func Nodes[N ast.Node](root inspector.Cursor) iter.Seq2[inspector.Cursor, N] {
	return func(yield func(inspector.Cursor, N) bool) {
		var kind N
		for cur := range root.Preorder(kind) {
			if !yield(cur, cur.Node().(N)) {
				return
			}
		}
	}
}

// Mentions returns the identifiers that declare or use obj, in the order of the source.
func (p *Pass) Mentions(obj types.Object) []inspector.Cursor { return p.mentions[origin(obj)] }

// MentionsIn returns those of [Pass.Mentions] that are inside n.
func (p *Pass) MentionsIn(obj types.Object, n ast.Node) []inspector.Cursor {
	var inside []inspector.Cursor
	for _, cur := range p.Mentions(obj) {
		if Within(cur.Node().Pos(), n) {
			inside = append(inside, cur)
		}
	}
	return inside
}

type mentions map[types.Object][]inspector.Cursor

var mentionIndex = &analysis.Analyzer{
	Name:             "mentions",
	Doc:              "index identifiers by the object that they name",
	Requires:         []*analysis.Analyzer{inspect.Analyzer},
	ResultType:       reflect.TypeFor[mentions](),
	RunDespiteErrors: true,
	Run: func(pass *analysis.Pass) (any, error) {
		index := mentions{}
		for cur, id := range Nodes[*ast.Ident](pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root()) {
			if obj := origin(pass.TypesInfo.ObjectOf(id)); obj != nil {
				index[obj] = append(index[obj], cur)
			}
		}
		return index, nil
	},
}

// origin maps a field or method of an instantiated type to the one that was declared.
func origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Var:
		return obj.Origin()
	case *types.Func:
		return obj.Origin()
	}
	return obj
}
