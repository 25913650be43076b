// Gen writes the Go types of the Protobuf suite into the directory pb. It
// stands in for protoc, so that it needs only Go. Run it with go generate.
package main

import (
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/descriptorpb"
)

const (
	schemaDir  = "schema"
	outputDir  = "pb"
	importRoot = "github.com/taut/taut/bench/protosuite/" + outputDir
)

// A target is one Go package, with its own copy of some schemas.
type target struct {
	name    string
	files   []string
	plugins []plugin
	adjust  func(*descriptorpb.FileDescriptorProto) // may be nil
}

// targets leaves out what a library already ships (its types for struct.proto)
// and gogo's very long code for sparse.proto, which is much like vtprotobuf's.
// gogo cannot compile metrics.proto.
func targets() []target {
	common := []string{
		"service.proto", "series.proto", "nested.proto", "packed.proto",
		"common.proto", "resource.proto", "trace.proto", "logs.proto", "descriptor.proto",
	}
	with := func(more ...string) []string { return slices.Concat(common, more) }
	var (
		open   = plugin{"protoc-gen-go", ""}
		opaque = plugin{"protoc-gen-go", "default_api_level=API_OPAQUE"}
		taut   = plugin{"protoc-gen-go-taut", ""}
	)
	return []target{
		{"plainpb", with("metrics.proto", "sparse.proto"), []plugin{open, {"protoc-gen-go-vtproto", "features=marshal+unmarshal+size+clone+equal"}}, nil},
		{"gogopb", common, []plugin{{"protoc-gen-gogofaster", ""}}, keepPresence},
		{"opaquepb", []string{"nested.proto"}, []plugin{opaque}, nil},
		{"tautpb", with("metrics.proto", "sparse.proto", "struct.proto"), []plugin{open, taut}, nil},
		{"opaquetautpb", []string{"nested.proto"}, []plugin{opaque, {taut.tool, opaque.parameter}}, nil},
	}
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}

func run() error {
	schemas, err := loadSchemas()
	if err != nil {
		return err
	}
	for _, t := range targets() {
		if err := t.generate(schemas); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return nil
}

// generate replaces the package's generated files, once every plugin has succeeded.
func (t target) generate(schemas map[string]schema) error {
	files := make([]*descriptorpb.FileDescriptorProto, 0, len(t.files))
	for _, name := range t.files {
		file := renamed(schemas[name].file, t.name)
		if t.adjust != nil {
			t.adjust(file)
		}
		files = append(files, file)
	}
	sources := map[string]string{}
	for _, p := range t.plugins {
		outputs, err := p.run(files)
		if err != nil {
			return fmt.Errorf("%s: %w", p.tool, err)
		}
		for _, out := range outputs {
			name := filepath.Base(out.GetName())
			sources[name] = schemas[schemaOf(name)].notice + out.GetContent()
		}
	}

	dir := filepath.Join(outputDir, t.name)
	old, err := filepath.Glob(filepath.Join(dir, "*.pb.go"))
	if err != nil {
		return err
	}
	for _, path := range old {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	for name, source := range sources {
		formatted, err := format.Source([]byte(source))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), formatted, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// schemaOf returns "a.proto" for "a.pb.go" and "a_plugin.pb.go".
func schemaOf(goFile string) string {
	return goFile[:strings.IndexAny(goFile, "_.")] + ".proto"
}
