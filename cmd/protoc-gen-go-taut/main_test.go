package main

import (
	"bytes"
	"errors"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	ref "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/taut/taut/internal/proto/generate"
	"github.com/taut/taut/internal/testkit/testpb"
)

const (
	asPlugin    = "TAUT_TEST_AS_PLUGIN"
	schemaPath  = "github.com/taut/taut/internal/testkit/testpb"
	schemaFiles = "../../internal/testkit/testpb"
)

// TestMain lets the tests run this program as the plugin.
func TestMain(m *testing.M) {
	if os.Getenv(asPlugin) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// request returns what protoc would send for the given test schemas.
func request(t *testing.T, options string, paths ...string) *pluginpb.CodeGeneratorRequest {
	t.Helper()
	r, seen := &pluginpb.CodeGeneratorRequest{FileToGenerate: paths, Parameter: &options}, map[string]bool{}
	var add func(path string)
	add = func(path string) {
		if seen[path] {
			return
		}
		seen[path] = true
		file, err := protoregistry.GlobalFiles.FindFileByPath(path)
		must(t, err)
		for i := range file.Imports().Len() {
			add(file.Imports().Get(i).Path())
		}
		r.ProtoFile = append(r.ProtoFile, protodesc.ToFileDescriptorProto(file))
	}
	for _, path := range paths {
		add(path)
	}
	return r
}

// respond runs the generator in this process.
func respond(t *testing.T, r *pluginpb.CodeGeneratorRequest) *pluginpb.CodeGeneratorResponse {
	t.Helper()
	response, err := generate.Respond(r)
	must(t, err)
	return response
}

// output returns the content of each file generated for r, by name.
func output(t *testing.T, r *pluginpb.CodeGeneratorRequest) map[string]string {
	t.Helper()
	response, files := respond(t, r), map[string]string{}
	if response.Error != nil {
		t.Fatal(response.GetError())
	}
	for _, file := range response.File {
		files[file.GetName()] = file.GetContent()
	}
	return files
}

func TestCommittedOutputIsCurrent(t *testing.T) {
	folders := map[string]string{"pb2": "API_OPEN", "pb3": "API_OPEN", "editions": "API_OPEN", "hybrid": "API_HYBRID", "opaque": "API_OPAQUE"}
	root := os.DirFS(schemaFiles)
	for folder, api := range folders {
		schemas, err := fs.Glob(root, folder+"/*.proto")
		must(t, err)
		committed, err := fs.Glob(root, folder+"/*_taut.pb.go")
		must(t, err)
		files := output(t, request(t, "paths=source_relative,default_api_level="+api, schemas...))
		if names := slices.Sorted(maps.Keys(files)); len(names) == 0 || !slices.Equal(names, committed) {
			t.Fatalf("generated %v, but %v are committed", names, committed)
		}
		for name, got := range files {
			want, err := fs.ReadFile(root, name)
			must(t, err)
			if got != string(want) {
				t.Errorf("%s is out of date: run go generate", name)
			}
		}
	}
}

func TestOutputIsDeterministicAndFormatted(t *testing.T) {
	var schemas []string
	for _, mt := range testpb.Types() {
		schemas = append(schemas, mt.Descriptor().ParentFile().Path())
	}
	slices.Sort(schemas)
	r := request(t, "default_api_level=API_HYBRID", slices.Compact(schemas)...)
	files := output(t, r)
	slices.Reverse(r.FileToGenerate)
	if len(files) != 2*len(r.FileToGenerate) || !maps.Equal(files, output(t, r)) {
		t.Errorf("two runs differ, or %d files are too few for %d schemas", len(files), len(r.FileToGenerate))
	}
	for name, content := range files {
		formatted, err := format.Source([]byte(content))
		if err != nil || string(formatted) != content {
			t.Errorf("%s is not formatted: %v", name, err)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, content, parser.ParseComments|parser.SkipObjectResolution)
		must(t, err)
		if !ast.IsGenerated(file) {
			t.Errorf("%s is not marked as generated", name)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && (f.Recv != nil || f.Name.IsExported()) {
				t.Errorf("%s adds %s to the user's API", name, f.Name)
			}
		}
	}
}

func TestOptionsPlaceTheOutput(t *testing.T) {
	for _, c := range []struct{ options, name, text string }{
		{"", schemaPath + "/plain/plain_taut.pb.go", "package plain\n"},
		{"paths=import", schemaPath + "/plain/plain_taut.pb.go", `"` + schemaPath + `/pb3"`},
		{"paths=source_relative", "plain/plain_taut.pb.go", "package plain\n"},
		{"module=" + path.Dir(schemaPath), "testpb/plain/plain_taut.pb.go", "package plain\n"},
		{"Mplain/plain.proto=example.com/a/b;other", "example.com/a/b/plain_taut.pb.go", "package other\n"},
		{"module=example.com/a,Mplain/plain.proto=example.com/a/b,Mpb3/records.proto=example.com/c", "b/plain_taut.pb.go", `"example.com/c"`},
		{"paths=source_relative,apilevelMplain/plain.proto=API_OPAQUE", "plain/plain_taut.pb.go", "xxx_hidden_Text"},
	} {
		files := output(t, request(t, c.options, "plain/plain.proto"))
		if len(files) != 1 || !strings.Contains(files[c.name], c.text) {
			t.Errorf("%q gave %v, want only %s, holding %q", c.options, slices.Collect(maps.Keys(files)), c.name, c.text)
		}
	}
}

func TestOutputBuildsWhereItsMessagesDo(t *testing.T) {
	constraint := regexp.MustCompile(`//go:build (.*)`)
	for name, want := range map[string]string{
		"config": "", "windows": "", "windows_config": "", "a.b_linux": "",
		"config_windows": "windows", "a_js_test": "js", "a_arm64": "arm64", "linux/a_b_linux_amd64": "linux && amd64",
	} {
		r := request(t, "paths=source_relative", "pb3/cases.proto")
		r.ProtoFile[0].Name, r.FileToGenerate = new(name+".proto"), []string{name + ".proto"}
		got := ""
		if match := constraint.FindStringSubmatch(output(t, r)[name+"_taut.pb.go"]); match != nil {
			got = match[1]
		}
		if got != want {
			t.Errorf("%s.proto: the constraint is %q, want %q", name, got, want)
		}
	}
}

func TestVariablesHideNoImport(t *testing.T) {
	r := request(t, "paths=source_relative,Mplain/plain.proto=example.com/pl", "editions/editions.proto")
	first := r.ProtoFile[len(r.ProtoFile)-1].MessageType[0]
	first.Field = append(first.Field, &descriptorpb.FieldDescriptorProto{
		Name: new("foreign_mood"), Number: new(int32(99)), Type: descriptorpb.FieldDescriptorProto_TYPE_ENUM.Enum(), TypeName: new(".taut.test.plain.Mood"),
	})
	code := output(t, r)["editions/editions_taut.pb.go"]
	if !strings.Contains(code, "= pl.Mood\n") || regexp.MustCompile(`pl\.Mood[()]`).MatchString(code) {
		t.Error("pl.Mood is named where pl is a variable, or not at all")
	}
}

func TestEdition2026(t *testing.T) {
	r := request(t, "paths=source_relative", "editions/editions.proto")
	r.ProtoFile[len(r.ProtoFile)-1].Edition = descriptorpb.Edition_EDITION_2026.Enum()
	// From edition 2024 on, messages are opaque by default.
	if code := output(t, r)["editions/editions_taut.pb.go"]; !strings.Contains(code, "m.xxx_hidden_") {
		t.Errorf("got %.500s", code)
	}
}

func TestFileWithoutMessagesGetsNoCode(t *testing.T) {
	r := request(t, "", "pb3/cases.proto")
	r.ProtoFile[0].MessageType = nil
	if files := output(t, r); len(files) != 0 {
		t.Errorf("got %v", files)
	}
}

func TestSchemaChangesChangeTheFingerprint(t *testing.T) {
	type field = descriptorpb.FieldDescriptorProto
	registration := regexp.MustCompile(`EntryOf\[Features\]\(("r\d+\.\w+")`)
	fingerprint := func(options string, edit func(m *descriptorpb.DescriptorProto)) string {
		r := request(t, "paths=source_relative,"+options, "editions/editions.proto")
		m := r.ProtoFile[len(r.ProtoFile)-1].MessageType[0]
		m.Field = m.Field[:len(m.Field)-1] // the lazy field, which leaves an opaque message without code
		edit(m)
		match := registration.FindStringSubmatch(output(t, r)["editions/editions_taut.pb.go"])
		if match == nil {
			t.Fatal("Features is not registered")
		}
		return match[1]
	}
	unchanged := func(*descriptorpb.DescriptorProto) {}
	original := fingerprint("", unchanged)
	if fingerprint("default_api_level=API_OPAQUE", unchanged) == original {
		t.Error("the opaque API has the same fingerprint")
	}
	if fingerprint("", func(m *descriptorpb.DescriptorProto) { m.Field = m.Field[1:] }) == original {
		t.Error("removing a field leaves the fingerprint")
	}
	if fingerprint("", func(m *descriptorpb.DescriptorProto) {
		m.ExtensionRange = []*descriptorpb.DescriptorProto_ExtensionRange{{Start: new(int32(500)), End: new(int32(600))}}
	}) == original {
		t.Error("adding an extension range leaves the fingerprint")
	}
	for _, c := range []struct {
		name, change string
		edit         func(f *field)
	}{
		{"explicit", "number", func(f *field) { f.Number = new(int32(99)) }},
		{"explicit", "name", func(f *field) { f.Name = new("renamed") }},
		{"explicit", "type", func(f *field) { f.Type = descriptorpb.FieldDescriptorProto_TYPE_SINT32.Enum() }},
		{"explicit", "label", func(f *field) { f.Label = descriptorpb.FieldDescriptorProto_LABEL_REPEATED.Enum() }},
		{"implicit", "presence", func(f *field) { f.Options = nil }},
		{"implicit", "being required", func(f *field) { f.Options.Features.FieldPresence = descriptorpb.FeatureSet_LEGACY_REQUIRED.Enum() }},
		{"unchecked", "UTF-8 check", func(f *field) { f.Options = nil }},
		{"expanded", "packing", func(f *field) { f.Options = nil }},
		{"delimited", "encoding", func(f *field) { f.Options = nil }},
		{"data", "oneof", func(f *field) { f.OneofIndex = new(int32(0)) }},
	} {
		if fingerprint("", func(m *descriptorpb.DescriptorProto) {
			c.edit(m.Field[slices.IndexFunc(m.Field, func(f *field) bool { return f.GetName() == c.name })])
		}) == original {
			t.Errorf("changing the %s of %s leaves the fingerprint", c.change, c.name)
		}
	}
}

// run starts the plugin as protoc would.
func run(t *testing.T, r *pluginpb.CodeGeneratorRequest, args ...string) (stdout []byte, stderr string, err error) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	in, err := ref.Marshal(r)
	must(t, err)
	var messages strings.Builder
	cmd := exec.Command(self, args...)
	cmd.Env, cmd.Stdin, cmd.Stderr = append(os.Environ(), asPlugin+"=1"), bytes.NewReader(in), &messages
	stdout, err = cmd.Output()
	if errors.Is(err, syscall.ENOEXEC) {
		t.Skip("an emulated program cannot start itself")
	}
	return stdout, messages.String(), err
}

func TestSpeaksThePluginProtocol(t *testing.T) {
	r := request(t, "paths=source_relative", "pb3/cases.proto")
	out, _, err := run(t, r)
	got := new(pluginpb.CodeGeneratorResponse)
	must(t, errors.Join(err, ref.Unmarshal(out, got)))
	if !ref.Equal(got, respond(t, r)) {
		t.Error("the program's response is not the generator's")
	}
	const features = uint64(pluginpb.CodeGeneratorResponse_FEATURE_PROTO3_OPTIONAL | pluginpb.CodeGeneratorResponse_FEATURE_SUPPORTS_EDITIONS)
	if got.GetSupportedFeatures() != features || got.GetMaximumEdition() < int32(descriptorpb.Edition_EDITION_2026) {
		t.Errorf("supports features %b and editions up to %d", got.GetSupportedFeatures(), got.GetMaximumEdition())
	}
}

func TestRefusesUnknownOptions(t *testing.T) {
	if _, stderr, err := run(t, request(t, "pahts=import", "pb3/cases.proto")); err == nil || !strings.Contains(stderr, "pahts") {
		t.Errorf("error %v, with the message %q", err, stderr)
	}
}

func TestPrintsItsVersion(t *testing.T) {
	if out, _, err := run(t, nil, "--version"); err != nil || !bytes.HasPrefix(out, []byte("protoc-gen-go-taut ")) {
		t.Errorf("got %q, %v", out, err)
	}
}
