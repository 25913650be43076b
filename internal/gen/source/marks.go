package source

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const directive = "//taut:generate"

// Mark is a type whose doc comment asks for code in one format.
type Mark struct {
	Type   *types.TypeName
	Format string
}

// directivesOf returns the lines of a comment that ask for code.
func directivesOf(group *ast.CommentGroup) (lines []*ast.Comment) {
	if group == nil {
		return nil
	}
	for _, line := range group.List {
		if strings.Fields(line.Text)[0] == directive {
			lines = append(lines, line)
		}
	}
	return lines
}

// HasMarks reports whether any of files asks for code.
func HasMarks(files []*ast.File) bool {
	return slices.ContainsFunc(files, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool { return directivesOf(group) != nil })
	})
}

// marks returns the package's marks, sorted by the names of their types.
func (p *Package) marks(formats []string) ([]Mark, error) {
	var marks []Mark
	var errs []error
	for _, file := range p.Files {
		documented := typesByDoc(file)
		for _, group := range file.Comments {
			for _, line := range directivesOf(group) {
				found, err := p.readMark(line, documented[group], formats)
				marks, errs = append(marks, found...), append(errs, err)
			}
		}
	}
	slices.SortFunc(marks, func(a, b Mark) int {
		return cmp.Or(strings.Compare(a.Type.Name(), b.Type.Name()), strings.Compare(a.Format, b.Format))
	})
	return slices.Compact(marks), errors.Join(errs...)
}

// typesByDoc returns the names of the types that each doc comment of file belongs to.
func typesByDoc(file *ast.File) map[*ast.CommentGroup][]*ast.Ident {
	names := map[*ast.CommentGroup][]*ast.Ident{}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
			for _, spec := range decl.Specs {
				spec := spec.(*ast.TypeSpec)
				names[decl.Doc], names[spec.Doc] = append(names[decl.Doc], spec.Name), append(names[spec.Doc], spec.Name)
			}
		}
	}
	return names
}

func (p *Package) readMark(line *ast.Comment, names []*ast.Ident, known []string) (marks []Mark, err error) {
	words, _, _ := strings.Cut(strings.TrimPrefix(line.Text, directive), "//")
	formats := strings.Fields(strings.ReplaceAll(words, ",", " "))
	if len(formats) == 0 || slices.ContainsFunc(formats, func(format string) bool { return !slices.Contains(known, format) }) {
		return nil, p.errorf(line.Pos(), "%s is followed by %q; it takes one or more of %s", directive, strings.TrimSpace(words), strings.Join(known, ","))
	}
	if len(names) == 0 {
		return nil, p.errorf(line.Pos(), "%s must be in the doc comment of a package-level type", directive)
	}
	for _, name := range names {
		object, ok := p.Types.Scope().Lookup(name.Name).(*types.TypeName)
		switch {
		case !ok:
			return nil, p.errorf(name.Pos(), "%s cannot be named by generated code", name.Name)
		case isGeneric(object.Type()):
			return nil, p.errorf(name.Pos(), "%s is generic; mark an instance of it, as in: type Of = %[1]s[int]", name.Name)
		case !p.isEverywhere(object):
			return nil, p.errorf(name.Pos(), "%s is in a file that only some builds have, and %s is in all", name.Name, FileName)
		}
		for _, format := range formats {
			marks = append(marks, Mark{object, format})
		}
	}
	return marks, nil
}

func isGeneric(t types.Type) bool {
	declared, ok := t.(interface {
		TypeParams() *types.TypeParamList
		TypeArgs() *types.TypeList
	})
	return ok && declared.TypeParams().Len() > declared.TypeArgs().Len()
}
