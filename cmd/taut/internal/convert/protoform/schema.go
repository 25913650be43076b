// Package protoform turns Protobuf into JSON and back: with a schema into
// protojson's form, to which it adds unknown fields, and without one into field numbers.
package protoform

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/taut/taut/cmd/taut/internal/textfile"
)

// Sources says where a schema is.
type Sources struct {
	Protos, ImportPaths, DescriptorSets []string
	Message                             string
}

// Schema is the type of a message, and the types that may be within it.
// The zero Schema knows only field numbers.
type Schema struct {
	message protoreflect.MessageDescriptor
	types   protoregistry.Types
}

// Load reads a schema, or returns the zero one if no source is given.
func Load(ctx context.Context, sources Sources) (*Schema, error) {
	s := new(Schema)
	if len(sources.Protos)+len(sources.DescriptorSets) == 0 && sources.Message == "" {
		return s, nil
	}
	// Each file is compiled alone, since two may know a third by different names.
	for _, path := range sources.Protos {
		if err := s.addSource(ctx, path, sources.ImportPaths); err != nil {
			return nil, err
		}
	}
	for _, path := range sources.DescriptorSets {
		if err := s.addSet(path); err != nil {
			return nil, err
		}
	}
	// An Any can hold these without an import.
	protoregistry.GlobalFiles.RangeFilesByPackage(wellKnown, func(file protoreflect.FileDescriptor) bool {
		s.register(file)
		return true
	})
	return s, s.choose(sources.Message)
}

func (s *Schema) addSource(ctx context.Context, path string, importPaths []string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	// Imports start at the root of the user's files, which is some folder above this one.
	var above []string
	for folder := absolute; folder != filepath.Dir(folder); {
		folder = filepath.Dir(folder)
		above = append(above, folder)
	}
	var tooNew error
	find := protocompile.ResolverFunc(func(name string) (found protocompile.SearchResult, err error) {
		candidates, folders := []string{path}, importPaths
		if name != path {
			candidates, folders = nil, slices.Concat(importPaths, above)
		}
		for _, folder := range folders {
			candidates = append(candidates, filepath.Join(folder, name))
		}
		for _, candidate := range candidates {
			if _, err := os.Stat(candidate); err == nil {
				text, err := readSource(candidate)
				found.Source, tooNew = bytes.NewReader(text), cmp.Or(tooNew, checkEdition(candidate, text))
				return found, err
			}
		}
		return found, fmt.Errorf("cannot find %q; name the folder that it is under with --import-path", name)
	})
	// With no parallelism, the first error is always the same one.
	compiler := protocompile.Compiler{Resolver: protocompile.WithStandardImports(find), MaxParallelism: 1}
	files, err := compiler.Compile(ctx, path)
	if err != nil {
		return cmp.Or(tooNew, err) // the compiler may only have stumbled over a new keyword
	}
	s.registerWithImports(files[0], map[string]bool{})
	return nil
}

var edition = regexp.MustCompile(`(?m)(?:^|\*/)\s*edition\s*=\s*["'](\d+)["']`)

// checkEdition returns an error if text is of an edition that protocompile does not know.
func checkEdition(path string, text []byte) error {
	match := edition.FindSubmatch(text)
	if match == nil || string(match[1]) == "2023" {
		return nil
	}
	return fmt.Errorf("%s is of edition %s, which --proto cannot read; compile the schema with protoc --include_imports -o FILE "+
		"or buf build -o FILE, and give that to --descriptor-set", path, match[1])
}

func readSource(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, err = textfile.Decode(data); err != nil {
		return nil, fmt.Errorf("%s is not the text of a .proto file: %w", path, err)
	}
	return data, nil
}

func (s *Schema) addSet(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var set descriptorpb.FileDescriptorSet
	if proto.Unmarshal(data, &set) != nil || len(set.File) == 0 {
		return fmt.Errorf("%s is not a descriptor set; a .proto file goes with --proto", path)
	}
	// Without --include_imports, a set lacks even the well-known types.
	has := map[string]bool{}
	for _, file := range set.File {
		has[file.GetName()] = true
	}
	for i := 0; i < len(set.File); i++ {
		for _, name := range set.File[i].Dependency {
			if has[name] {
				continue
			}
			file, err := protoregistry.GlobalFiles.FindFileByPath(name)
			if err != nil {
				return fmt.Errorf("%s lacks %q; make it with protoc's --include_imports", path, name)
			}
			set.File, has[name] = append(set.File, protodesc.ToFileDescriptorProto(file)), true
		}
	}
	files, err := protodesc.NewFiles(&set)
	if err != nil {
		return fmt.Errorf("%s: %w", path, steady(err))
	}
	for file := range files.RangeFiles {
		s.register(file)
	}
	return nil
}

func (s *Schema) registerWithImports(file protoreflect.FileDescriptor, seen map[string]bool) {
	if !seen[file.Path()] {
		seen[file.Path()] = true
		s.register(file)
		for i := range file.Imports().Len() {
			s.registerWithImports(file.Imports().Get(i).FileDescriptor, seen)
		}
	}
}

// scope is a file or a message.
type scope interface {
	Messages() protoreflect.MessageDescriptors
	Extensions() protoreflect.ExtensionDescriptors
}

// register adds the types in a scope. Registering fails only for a second of one name, and the first then stays.
func (s *Schema) register(in scope) {
	for i := range in.Extensions().Len() {
		_ = s.types.RegisterExtension(dynamicpb.NewExtensionType(in.Extensions().Get(i)))
	}
	for i := range in.Messages().Len() {
		if message := in.Messages().Get(i); !message.IsMapEntry() {
			_ = s.types.RegisterMessage(dynamicpb.NewMessageType(message))
			s.register(message)
		}
	}
}

// choose finds the message by its full name, or by an end of that which only it has.
func (s *Schema) choose(name string) error {
	name = strings.TrimPrefix(name, ".")
	var own, matches []string
	s.types.RangeMessages(func(t protoreflect.MessageType) bool {
		if md := t.Descriptor(); md.ParentFile().Package() != wellKnown {
			own = append(own, string(md.FullName()))
			if strings.HasSuffix(string(md.FullName()), "."+name) {
				matches = append(matches, string(md.FullName()))
			}
		}
		return true
	})
	t, err := s.types.FindMessageByName(protoreflect.FullName(name))
	if err != nil && len(matches) == 1 {
		t, err = s.types.FindMessageByName(protoreflect.FullName(matches[0]))
	}
	problem := fmt.Sprintf("the schema has no message %q; it has", name)
	switch {
	case err == nil:
		s.message = t.Descriptor()
		return nil
	case len(own) == 0:
		return errors.New("no message is known; name a file that defines one with --proto or --descriptor-set")
	case name == "":
		problem = "--message must name one of"
	case len(matches) > 1:
		problem, own = fmt.Sprintf("%q could be any of", name), matches
	}
	slices.Sort(own)
	return fmt.Errorf("%s:\n  %s", problem, strings.Join(own, "\n  "))
}
