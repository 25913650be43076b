package check

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

var nolint = regexp.MustCompile(`^//\s*nolint(?::\s*([\w-]+(?:\s*,\s*[\w-]+)*))?(?:\s|//|$)`)

// silenced follows golangci-lint: a directive covers its own line and, where
// it has the line to itself, the statement, declaration or file that follows.
func (p *Pass) silenced(spec Spec, file *ast.File, pos token.Pos) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if names(comment.Text, spec) && (p.line(comment.Pos()) == p.line(pos) || p.introduces(group, pos)) {
				return true
			}
		}
	}
	return false
}

func names(comment string, spec Spec) bool {
	match := nolint.FindStringSubmatch(comment)
	if match == nil {
		return false
	}
	for name := range strings.SplitSeq(match[1], ",") {
		name = strings.ToLower(strings.TrimSpace(name))
		if name == "" || name == "all" || name == "taut" || name == spec.Name || slices.Contains(spec.Aliases, name) {
			return true
		}
	}
	return false
}

// introduces reports whether group stands right above a node that holds pos.
func (p *Pass) introduces(group *ast.CommentGroup, pos token.Pos) bool {
	comment := p.Fset.PositionFor(group.Pos(), false)
	at, _ := p.Root.FindByPos(pos, pos+1)
	for cur := range at.Enclosing() {
		node := p.Fset.PositionFor(cur.Node().Pos(), false)
		if node.Line == p.line(group.End())+1 && node.Column >= comment.Column {
			return true
		}
	}
	return false
}

func (p *Pass) line(pos token.Pos) int { return p.Fset.PositionFor(pos, false).Line }
