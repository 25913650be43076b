package cases

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// A source names test data in a module that this one requires.
type source struct {
	module, file string
	// If file is Go source, the data is a string in this function, constant or variable.
	declaration string
}

func file(module, path string) source { return source{module: module, file: path} }

// read returns the file, or the first JSON object or array in the declaration.
func (s source) read() ([]byte, error) {
	return s.readFirst(func(text string) bool {
		return strings.ContainsAny(text, "{[") && json.Valid([]byte(text))
	})
}

// readFirst returns the file, or the first string in the declaration that is wanted.
func (s source) readFirst(wanted func(string) bool) ([]byte, error) {
	list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", s.module)
	list.Stderr = os.Stderr
	dir, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("finding %s: %w", s.module, err)
	}
	path := filepath.Join(strings.TrimSpace(string(dir)), s.file)
	if s.declaration == "" {
		return os.ReadFile(path)
	}
	tree, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for declaration := range ast.Preorder(tree) {
		if nameOf(declaration) != s.declaration {
			continue
		}
		for node := range ast.Preorder(declaration) {
			if literal, ok := node.(*ast.BasicLit); ok {
				if text, err := strconv.Unquote(literal.Value); err == nil && wanted(text) {
					return []byte(text), nil
				}
			}
		}
	}
	return nil, fmt.Errorf("%s has no such data in %s", path, s.declaration)
}

func nameOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return node.Name.Name
	case *ast.ValueSpec:
		return node.Names[0].Name
	}
	return ""
}

// decode reads JSON into v with encoding/json.
func (s source) decode(v any) error {
	data, err := s.read()
	if err != nil {
		return err
	}
	return json.Unmarshal(data, v)
}
