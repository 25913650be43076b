package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
)

const directive = "//taut:generate"

// spaced matches a directive that was typed as an ordinary comment.
var spaced = regexp.MustCompile(`^// +taut:generate\s+[a-z]+(\s*,\s*[a-z]+)*\s*$`)

const confinedFile = "is in a file that only some builds have, and " + FileName + " is in all"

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
		if strings.Fields(line.Text)[0] == directive || spaced.MatchString(line.Text) {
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

// RefuseMarks returns an error if the Go file at path, which is a test or is left
// out of this build, asks for code.
func RefuseMarks(path string) error {
	text, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(text, []byte(directive)) {
		return err
	}
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, path, text, parser.ParseComments) // what does parse is enough
	reason := confinedFile
	if strings.HasSuffix(path, "_test.go") {
		reason = "has no effect in a test file"
	}
	for _, group := range file.Comments {
		if lines := directivesOf(group); lines != nil {
			return fmt.Errorf("%s: %s %s", fset.Position(lines[0].Pos()), directive, reason)
		}
	}
	return nil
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
	if spaced.MatchString(line.Text) {
		return nil, p.errorf(line.Pos(), "write %s without a space", directive)
	}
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
			return nil, p.errorf(name.Pos(), "%s %s", name.Name, confinedFile)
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
