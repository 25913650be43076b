// Package platform tells the generators which Go files are built only on some machines.
package platform

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// OfName returns the GOOS and GOARCH to which the name of a Go file confines it,
// as in config_windows.pb.go.
func OfName(name string) (tags []string) {
	builds := func(tags []string) bool {
		context := build.Context{BuildTags: tags, OpenFile: func(string) (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader("package p")), nil
		}}
		ok, _ := context.MatchFile("", name)
		return ok
	}
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(stem, "_")
	if !builds(words) {
		return nil // the go command ignores the file
	}
	for _, word := range words {
		if !builds(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == word })) {
			tags = append(tags, word)
		}
	}
	return tags
}

// Confines reports whether the Go file at path is left out of some builds: by its
// name, by a //go:build line or by cgo. One that cannot be read is judged by its name.
func Confines(path string) bool {
	if OfName(filepath.Base(path)) != nil {
		return true
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly|parser.ParseComments)
	if err != nil {
		return false
	}
	for _, group := range file.Comments {
		if group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) }) {
			return true
		}
	}
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}
