// Protogo compiles .proto files to Go without protoc. It runs protoc-gen-go, and
// optionally protoc-gen-go-taut or grpc-gateway's, and writes their output beside the sources.
// Run it from the interop module, whose go.mod gives the versions of the first two.
//
// Usage:
//
//	protogo [-dir folder] [-opt options] [-taut] [-gateway file] pattern...
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/pluginpb"
)

func main() {
	dir := flag.String("dir", ".", "the `folder` that patterns, imports and output are relative to")
	options := flag.String("opt", "", "comma-separated `options` for the plugins")
	taut := flag.Bool("taut", false, "also run protoc-gen-go-taut")
	gateway := flag.String("gateway", "", "also write a gRPC service, and a gateway with the HTTP rules in this YAML `file`")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("protogo: ")

	request, err := compile(*dir, flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	plugins := map[string]string{"google.golang.org/protobuf/cmd/protoc-gen-go": *options}
	if *taut {
		plugins["github.com/taut/taut/cmd/protoc-gen-go-taut"] = *options
	}
	if *gateway != "" {
		plugins["google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2"] = ""
		plugins["github.com/grpc-ecosystem/grpc-gateway/v2/protoc-gen-grpc-gateway@v2.34.0"] =
			"omit_package_doc=true,grpc_api_configuration=" + filepath.Join(*dir, *gateway)
	}
	for plugin, options := range plugins {
		request.Parameter = new("paths=source_relative," + options)
		if err := generate(plugin, request, *dir); err != nil {
			log.Fatalf("%s: %v", plugin, err)
		}
	}
}

// compile returns the request that protoc would make for the files that match.
func compile(dir string, patterns []string) (*pluginpb.CodeGeneratorRequest, error) {
	request := new(pluginpb.CodeGeneratorRequest)
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(dir), pattern)
		if err != nil {
			return nil, err
		}
		if len(names) == 0 {
			return nil, fmt.Errorf("nothing in %s matches %s", dir, pattern)
		}
		request.FileToGenerate = append(request.FileToGenerate, names...)
	}
	compiler := protocompile.Compiler{
		Resolver:       protocompile.WithStandardImports(&protocompile.SourceResolver{ImportPaths: []string{dir}}),
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), request.FileToGenerate...)
	if err != nil {
		return nil, err
	}

	// A file must follow those that it imports.
	seen := map[string]bool{}
	var add func(protoreflect.FileDescriptor)
	add = func(file protoreflect.FileDescriptor) {
		if seen[file.Path()] {
			return
		}
		seen[file.Path()] = true
		for i := range file.Imports().Len() {
			add(file.Imports().Get(i).FileDescriptor)
		}
		request.ProtoFile = append(request.ProtoFile, protodesc.ToFileDescriptorProto(file))
	}
	for _, file := range files {
		add(file)
	}
	return request, nil
}

// generate runs the plugin with the given import path, and writes its files under dir.
func generate(plugin string, request *pluginpb.CodeGeneratorRequest, dir string) error {
	in, err := proto.Marshal(request)
	if err != nil {
		return err
	}
	cmd := exec.Command("go", "run", plugin)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(in), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return err
	}
	var response pluginpb.CodeGeneratorResponse
	if err := proto.Unmarshal(out, &response); err != nil {
		return err
	}
	if response.Error != nil {
		return errors.New(response.GetError())
	}
	for _, file := range response.File {
		if err := os.WriteFile(filepath.Join(dir, file.GetName()), []byte(file.GetContent()), 0o666); err != nil {
			return err
		}
	}
	return nil
}
