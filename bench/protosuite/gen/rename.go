package main

import (
	"path"

	"github.com/gogo/protobuf/gogoproto"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
)

// renamed returns a copy of file for the Go package pkg. Its path and all its
// full names start with pkg, so that copies do not clash in the registry.
func renamed(file *descriptorpb.FileDescriptorProto, pkg string) *descriptorpb.FileDescriptorProto {
	file = proto.CloneOf(file)
	file.Name = new(path.Join(pkg, path.Base(file.GetName())))
	file.Package = new(pkg + "." + file.GetPackage())
	file.Options = &descriptorpb.FileOptions{GoPackage: new(importRoot + "/" + pkg)}
	for i, dependency := range file.Dependency {
		file.Dependency[i] = path.Join(pkg, path.Base(dependency))
	}
	eachField(file.MessageType, func(field *descriptorpb.FieldDescriptorProto) {
		if field.TypeName != nil {
			field.TypeName = new("." + pkg + field.GetTypeName())
		}
	})
	return file
}

// keepPresence marks the fields of a proto2 file as nullable. Otherwise
// gogofaster cannot tell an unset field from zero, and writes them all.
func keepPresence(file *descriptorpb.FileDescriptorProto) {
	if file.GetSyntax() == "proto3" {
		return
	}
	nullable := protowire.AppendTag(nil, protowire.Number(gogoproto.E_Nullable.Field), protowire.VarintType)
	nullable = protowire.AppendVarint(nullable, 1)
	eachField(file.MessageType, func(field *descriptorpb.FieldDescriptorProto) {
		if field.GetLabel() == descriptorpb.FieldDescriptorProto_LABEL_REPEATED {
			return
		}
		if field.Options == nil {
			field.Options = new(descriptorpb.FieldOptions)
		}
		field.Options.ProtoReflect().SetUnknown(nullable)
	})
}

func eachField(messages []*descriptorpb.DescriptorProto, visit func(*descriptorpb.FieldDescriptorProto)) {
	for _, m := range messages {
		for _, field := range m.Field {
			visit(field)
		}
		eachField(m.NestedType, visit)
	}
}
