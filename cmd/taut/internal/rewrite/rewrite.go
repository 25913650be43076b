// Package rewrite edits the source of encoding/json and protobuf-go, so that each entry
// point first asks a hook. Package switchover has taut's side of that.
//
// An entry point's own body is only renamed, so it keeps its file and lines. A function with
// the old name is added at the end of the file, and claims the line of the one that it stands for.
package rewrite

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
)

//go:embed *.go
var own embed.FS

// Revision changes whenever the edits may. It keeps apart what the build cache has from each.
func Revision() string {
	sum := sha256.New()
	entries, _ := own.ReadDir(".") // embedded files are always there
	for _, entry := range entries {
		text, _ := own.ReadFile(entry.Name())
		sum.Write(text)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

// A File is a source file.
type File struct {
	Path string
	Text []byte
}

// editor holds the work on one package.
type editor struct {
	*Package
	found map[string]bool // entries, streams and the methods that use twins
	cases []string        // of the switch in TautEntry

	// Of the current file:
	fset    *token.FileSet
	inserts []insert
	tail    strings.Builder
}

// insert is text for a place in a file. It holds no line break.
type insert struct {
	at   token.Pos
	text string
}

// Edit returns the new text of each file that changes, by its path. It fails if the
// package is not as expected.
func (p *Package) Edit(files []File) (map[string][]byte, error) {
	e := &editor{Package: p, found: map[string]bool{}, fset: token.NewFileSet()}
	edited, last := map[string][]byte{}, ""
	for _, file := range files {
		syntax, err := parser.ParseFile(e.fset, file.Path, file.Text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range syntax.Decls {
			if err := e.edit(decl); err != nil {
				return nil, err
			}
		}
		if len(e.inserts) > 0 {
			edited[file.Path], last = e.apply(file), file.Path
		}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(p.entries)), p.streams, p.twinUsers) {
		if !e.found[name] {
			return nil, fmt.Errorf("it has no %s", name)
		}
	}
	edited[last] = append(edited[last], e.declarations()...)
	return edited, nil
}

func (e *editor) edit(decl ast.Decl) error {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return e.editFunction(decl)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.TypeSpec); ok && slices.Contains(e.streams, spec.Name.Name) {
				if fields, ok := spec.Type.(*ast.StructType); ok {
					e.found[spec.Name.Name] = true
					e.insert(fields.Fields.Opening+1, " "+streamField+" taut"+spec.Name.Name+";")
				}
			}
		}
	}
	return nil
}

// useTwins makes a function name the twins of what it takes from package proto.
func (e *editor) useTwins(decl *ast.FuncDecl) {
	ast.Inspect(decl, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok && isTwinned(selector) {
			e.insert(selector.Sel.Pos(), twinPrefix)
		}
		return true
	})
}

func isTwinned(selector *ast.SelectorExpr) bool {
	from, ok := selector.X.(*ast.Ident)
	return ok && from.Name == "proto" && slices.Contains(slices.Concat(protoPackage.twins, protoPackage.functionTwins), selector.Sel.Name)
}

func (e *editor) insert(at token.Pos, text string) { e.inserts = append(e.inserts, insert{at, text}) }

// apply returns the file with its inserts and its tail, and makes ready for the next.
func (e *editor) apply(file File) []byte {
	slices.SortFunc(e.inserts, func(a, b insert) int { return cmp.Compare(a.at, b.at) })
	out, done := fmt.Appendf(nil, "//line %s:1:1\n", file.Path), 0
	for _, insert := range e.inserts {
		at := e.fset.File(insert.at).Offset(insert.at)
		out, done = append(append(out, file.Text[done:at]...), insert.text...), at
	}
	out = append(append(append(out, file.Text[done:]...), '\n'), e.tail.String()...)
	e.inserts = nil
	e.tail.Reset()
	return out
}

// declarations returns what the package gains beside its entry points. It needs no import, and no Go 1.18.
func (e *editor) declarations() string {
	var text strings.Builder
	for _, name := range e.twins {
		fmt.Fprintf(&text, "type %s%s %[2]s\n", twinPrefix, name)
	}
	for _, stream := range e.streams {
		fmt.Fprintf(&text, "type taut%s interface {\n", stream)
		for _, name := range slices.Sorted(maps.Keys(e.entries)) {
			if strings.HasPrefix(name, stream+".") {
				fmt.Fprintln(&text, hookOf(name))
			}
		}
		text.WriteString("}\n")
	}
	if e.carrier != "" {
		fmt.Fprintf(&text, "func (%s) TautEntry(name string) (hook, original interface{}) {\nswitch name {\n%s}\nreturn nil, nil\n}\n",
			e.carrier, strings.Join(e.cases, ""))
	}
	return text.String()
}
