package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/bufbuild/protocompile"
	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	logspb "go.opentelemetry.io/proto/otlp/logs/v1"
	metricspb "go.opentelemetry.io/proto/otlp/metrics/v1"
	resourcepb "go.opentelemetry.io/proto/otlp/resource/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"
)

// A schema is one .proto file.
type schema struct {
	file   *descriptorpb.FileDescriptorProto
	notice string // a comment with its authors' licence, unless it is ours
}

// borrowed has a message from each file that is taken from another module.
var borrowed = []proto.Message{
	new(commonpb.KeyValue), new(resourcepb.Resource), new(tracepb.TracesData), new(logspb.LogsData), new(metricspb.MetricsData),
	new(descriptorpb.FileDescriptorSet), new(structpb.Struct),
}

// loadSchemas returns our schemas and the borrowed ones, by base name.
func loadSchemas() (map[string]schema, error) {
	names, err := fs.Glob(os.DirFS(schemaDir), "*.proto")
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no %s/*.proto here; use go generate", schemaDir)
	}
	compiler := protocompile.Compiler{Resolver: &protocompile.SourceResolver{ImportPaths: []string{schemaDir}}}
	ours, err := compiler.Compile(context.Background(), names...)
	if err != nil {
		return nil, err
	}
	schemas := make(map[string]schema, len(ours))
	for _, file := range ours {
		schemas[file.Path()] = schema{file: protodesc.ToFileDescriptorProto(file)}
	}
	for _, m := range borrowed {
		file := m.ProtoReflect().Descriptor().ParentFile()
		name := path.Base(file.Path())
		notice, err := readNotice(reflect.TypeOf(m).Elem().PkgPath(), name)
		if err != nil {
			return nil, fmt.Errorf("licence of %s: %w", file.Path(), err)
		}
		schemas[name] = schema{protodesc.ToFileDescriptorProto(file), notice}
	}
	return schemas, nil
}

// readNotice returns the first comment of the code that goPackage has for the
// named schema. That is where protoc-gen-go puts the schema's licence.
func readNotice(goPackage, name string) (string, error) {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", goPackage).Output()
	if err != nil {
		return "", err
	}
	goFile := strings.TrimSuffix(name, ".proto") + ".pb.go"
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), goFile))
	if err != nil {
		return "", err
	}
	notice, _, _ := strings.Cut(string(source), "\n\n")
	if !strings.Contains(notice, "Copyright") {
		return "", fmt.Errorf("%s does not start with a copyright notice", goFile)
	}
	return notice + "\n\n", nil
}
