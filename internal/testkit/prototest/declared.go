package prototest

import (
	"reflect"
	"sync"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/runtime/protoimpl"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/taut/taut/internal/kernel/mem"
)

// A Gauge is what protoc-gen-go writes for the message of [GaugeFile]. Each Variant makes it
// another Go type, so a test can give it a descriptor that no compiler at hand would accept.
type Gauge[Variant any] struct {
	state         protoimpl.MessageState `protogen:"open.v1"`
	Level         *int32                 `protobuf:"varint,1,opt,name=level"`
	Levels        []int32                `protobuf:"varint,2,rep,packed,name=levels"`
	ByName        map[string]int32       `protobuf:"bytes,3,rep,name=by_name"`
	unknownFields protoimpl.UnknownFields
	sizeCache     protoimpl.SizeCache
}

var gaugeTypes sync.Map // of reflect.Type to *protoimpl.MessageInfo

// ProtoReflect makes a Gauge a message, once it has been declared.
func (g *Gauge[Variant]) ProtoReflect() protoreflect.Message {
	declared, _ := gaugeTypes.Load(reflect.TypeOf(g))
	info := declared.(*protoimpl.MessageInfo)
	if g == nil {
		return info.MessageOf(g)
	}
	state := protoimpl.X.MessageStateOf(protoimpl.Pointer(mem.Pointer(g)))
	state.StoreMessageInfo(info)
	return state
}

// GaugeFile returns a file of edition 2024 with the message Gauge, whose fields all hold the
// enum Level. That has the given values, numbered from 0.
func GaugeFile(values ...string) *descriptorpb.FileDescriptorProto {
	type field = descriptorpb.FieldDescriptorProto
	enum, repeated := descriptorpb.FieldDescriptorProto_TYPE_ENUM.Enum(), descriptorpb.FieldDescriptorProto_LABEL_REPEATED.Enum()
	level := &descriptorpb.EnumDescriptorProto{Name: new("Level")}
	for number, name := range values {
		level.Value = append(level.Value, &descriptorpb.EnumValueDescriptorProto{Name: &name, Number: new(int32(number))})
	}
	return &descriptorpb.FileDescriptorProto{
		Name: new("gauge.proto"), Syntax: new("editions"), Edition: descriptorpb.Edition_EDITION_2024.Enum(),
		EnumType: []*descriptorpb.EnumDescriptorProto{level},
		MessageType: []*descriptorpb.DescriptorProto{{
			Name: new("Gauge"),
			Field: []*field{
				{Name: new("level"), Number: new(int32(1)), Type: enum, TypeName: new(".Level")},
				{Name: new("levels"), Number: new(int32(2)), Type: enum, TypeName: new(".Level"), Label: repeated},
				{Name: new("by_name"), Number: new(int32(3)), TypeName: new(".Gauge.ByNameEntry"), Label: repeated},
			},
			NestedType: []*descriptorpb.DescriptorProto{{
				Name: new("ByNameEntry"), Options: &descriptorpb.MessageOptions{MapEntry: new(true)},
				Field: []*field{
					{Name: new("key"), Number: new(int32(1)), Type: descriptorpb.FieldDescriptorProto_TYPE_STRING.Enum()},
					{Name: new("value"), Number: new(int32(2)), Type: enum, TypeName: new(".Level")},
				},
			}},
		}},
	}
}

// DeclareGauge gives a Variant of Gauge the descriptor in file, unless it has one, and returns its type.
func DeclareGauge[Variant any](t *testing.T, file *descriptorpb.FileDescriptorProto) protoreflect.MessageType {
	t.Helper()
	fd, err := protodesc.NewFile(file, nil)
	if err != nil {
		t.Fatal(err)
	}
	goType := reflect.TypeFor[*Gauge[Variant]]()
	if _, ok := gaugeTypes.Load(goType); !ok {
		gaugeTypes.Store(goType, &protoimpl.MessageInfo{GoReflectType: goType, Desc: fd.Messages().Get(0)})
	}
	return new(Gauge[Variant]).ProtoReflect().Type()
}

// Options decodes a message of options, as protobuf-go does those of generated code.
func Options[T any, P interface {
	*T
	proto.Message
}](t *testing.T, wire string) P {
	t.Helper()
	options := P(new(T))
	if err := proto.Unmarshal([]byte(wire), options); err != nil {
		t.Fatal(err)
	}
	return options
}
