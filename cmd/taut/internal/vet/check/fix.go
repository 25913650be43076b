package check

import (
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Fix returns the one fix that edits make, or none if there are no edits.
func Fix(message string, edits ...analysis.TextEdit) []analysis.SuggestedFix {
	if len(edits) == 0 {
		return nil
	}
	return []analysis.SuggestedFix{{Message: message, TextEdits: edits}}
}

// Replace returns the edit that puts text between two positions.
func Replace(pos, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)}
}

// Insert returns the edit that puts text at pos.
func Insert(pos token.Pos, text string) analysis.TextEdit { return Replace(pos, pos, text) }

// Related points a finding at n. A profile's samples there count for the finding.
func Related(n ast.Node, message string) analysis.RelatedInformation {
	return analysis.RelatedInformation{Pos: n.Pos(), End: n.End(), Message: message}
}

// Text returns n as source code.
func (p *Pass) Text(n ast.Node) string {
	var text strings.Builder
	_ = format.Node(&text, p.Fset, n) // Parsed code always prints.
	return text.String()
}

// Converted returns e as source code of the basic type to.
func (p *Pass) Converted(e ast.Expr, to types.BasicKind) string {
	if types.Identical(p.TypesInfo.TypeOf(e), types.Typ[to]) {
		return p.Text(e)
	}
	return types.Typ[to].Name() + "(" + p.Text(e) + ")"
}

// LosesComment reports whether one of the fixes replaces text that has a comment.
func (p *Pass) LosesComment(fixes []analysis.SuggestedFix) bool {
	for _, fix := range fixes {
		for _, edit := range fix.TextEdits {
			replaced := func(group *ast.CommentGroup) bool { return edit.Pos < group.End() && group.Pos() < edit.End }
			if edit.Pos < edit.End && slices.ContainsFunc(p.File(edit.Pos).Comments, replaced) {
				return true
			}
		}
	}
	return false
}

// Lookup returns what name means at pos, or nil.
func (p *Pass) Lookup(name string, pos token.Pos) types.Object {
	_, obj := p.TypesInfo.Scopes[p.File(pos)].Innermost(pos).LookupParent(name, pos)
	return obj
}

// Predeclared reports whether all the names have their built-in meaning at pos.
func (p *Pass) Predeclared(pos token.Pos, names ...string) bool {
	for _, name := range names {
		if p.Lookup(name, pos) != types.Universe.Lookup(name) {
			return false
		}
	}
	return true
}

// HasGo reports whether the file at pos may use what came with a version such as "go1.21".
func (p *Pass) HasGo(pos token.Pos, least string) bool {
	have := p.TypesInfo.FileVersions[p.File(pos)]
	return have == "" || version.Compare(have, least) >= 0
}

// Import returns the edits that let code at pos use a top-level package of the
// standard library by its name. It fails if the name means something else there.
func (p *Pass) Import(pos token.Pos, name string) ([]analysis.TextEdit, bool) {
	if obj := p.Lookup(name, pos); obj != nil {
		pkg, ok := obj.(*types.PkgName)
		return nil, ok && pkg.Imported().Path() == name
	}
	// The text and its place are those of modernize's fixes, so that drivers merge the two.
	first, path := p.File(pos).Decls[0], strconv.Quote(name)
	if group, ok := first.(*ast.GenDecl); ok && group.Tok == token.IMPORT && group.Lparen.IsValid() && len(group.Specs) > 0 {
		spec := group.Specs[0].(*ast.ImportSpec)
		if host, _, _ := strings.Cut(spec.Path.Value, "/"); strings.Contains(host, ".") {
			path += "\n"
		}
		return []analysis.TextEdit{Insert(spec.Pos(), path+"\n\t")}, true
	}
	return []analysis.TextEdit{Insert(startWithDoc(first), "import "+path+"\n\n")}, true
}

func startWithDoc(decl ast.Decl) token.Pos {
	for n := range ast.Preorder(decl) {
		if doc, ok := n.(*ast.CommentGroup); ok {
			return min(decl.Pos(), doc.Pos())
		}
	}
	return decl.Pos()
}
