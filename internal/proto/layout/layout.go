package layout

import (
	"math/bits"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/runtime/protoimpl"

	"github.com/taut/taut/internal/kernel/mem"
)

var handOvers atomic.Uint64

// HandOver must precede every call into protobuf-go's codec, so that tests can
// show that ordinary work causes none.
func HandOver() { handOvers.Add(1) }

// HandOvers returns the number of calls into protobuf-go's codec so far.
func HandOvers() uint64 { return handOvers.Load() }

// Struct is the checked layout of a message.
type Struct struct {
	Type reflect.Type
	Desc protoreflect.MessageDescriptor
	// Fields are in the order of [Schema].
	Fields []Field
	// Unknown and Extensions are offsets. The latter is 0 if there can be none.
	Unknown, Extensions int
	Opaque              bool
}

// HasUnknown returns the test for unknown fields.
func (s *Struct) HasUnknown() Test { return s.WordAt(s.Unknown + mem.LenOffset) }

// WordAt returns the test of the pointer or length at offset.
func (s *Struct) WordAt(offset int) Test { return s.BytesAt(offset, mem.WordSize) }

// BytesAt returns the test of the number of that size at offset.
func (s *Struct) BytesAt(offset, size int) Test {
	return testOf(allOf(size), offset, int(s.Type.Size()))
}

// HasExtensions reports whether the message at p has any. offset is its [Struct.Extensions].
func HasExtensions(p mem.Pointer, offset int) bool {
	return offset != 0 && len(*mem.At[protoimpl.ExtensionFields](p, offset)) > 0
}

// Member returns the wrapper in the oneof at offset in the message at p, or nil if that is not of the type tab.
func Member(p mem.Pointer, offset int, tab mem.Type) mem.Pointer {
	if *mem.At[mem.Type](p, offset) == tab {
		return *mem.At[mem.Pointer](p, offset+mem.WordSize)
	}
	return nil
}

// Field is the checked layout of a field.
type Field struct {
	FieldSchema
	// Offset is that of the struct's field: for a oneof, of the interface.
	Offset int
	// Type is that of one value, or of the map.
	Type reflect.Type
	// Present is not zero, under its mask, if the field is set.
	Present Test

	// Wrapper is the struct that holds a member of a oneof, and Tab the first word
	// of the interface when it does.
	Wrapper reflect.Type
	Tab     mem.Type
}

// Test names some bits of a little-endian word in a struct.
type Test struct {
	Offset int
	Mask   uint64
}

// Holds reports whether any of the bits is set in the struct at p.
func (t Test) Holds(p mem.Pointer) bool { return mem.Load64(p, t.Offset)&t.Mask != 0 }

// Set sets the one bit of a presence test in the struct at p.
func (t Test) Set(p mem.Pointer) {
	offset, bit := t.Bit()
	*mem.At[byte](p, offset) |= bit
}

// Bit returns the offset of the byte that has the one bit of a presence test, and the bit.
func (t Test) Bit() (offset int, bit byte) {
	index := bits.TrailingZeros64(t.Mask)
	return t.Offset + index/8, 1 << (index % 8)
}

// testOf returns the test for the bits that pattern has, at offset in a struct of the given size.
func testOf(pattern []byte, offset, size int) Test {
	start := min(offset&^(mem.WordSize-1), size-8)
	var word [8]byte
	copy(word[offset-start:], pattern)
	return Test{start, mem.Load64(mem.Pointer(&word), 0)}
}

func allOf(size int) []byte { return []byte("\xff\xff\xff\xff\xff\xff\xff\xff")[:size] }

// AsMessage returns v, a pointer to a message of any generation of the API, as a current one.
func AsMessage(v any) protoreflect.ProtoMessage {
	if m, ok := v.(protoreflect.ProtoMessage); ok {
		return m
	}
	return protoadapt.MessageV2Of(v.(protoadapt.MessageV1))
}

// Of returns the layout of the struct t, or nil if it is not exactly what
// protoc-gen-go is known to write, for editions and features that taut knows.
func Of(t reflect.Type) *Struct {
	s, ok := layouts.Load(t)
	if !ok {
		s, _ = layouts.LoadOrStore(t, check(t))
	}
	return s.(*Struct)
}

var layouts sync.Map // of reflect.Type to *Struct

// CompileRoot returns the plan for the struct that t points to, or nil if calls on a t are left to protobuf-go.
func CompileRoot[Plan any](t reflect.Type, compile func(reflect.Type) *Plan) *Plan {
	if t.Kind() != reflect.Pointer || Of(t.Elem()) == nil {
		return nil
	}
	return compile(t.Elem())
}

// IsGenerated reports whether t is the struct of a message from protoc-gen-go.
func IsGenerated(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Type == reflect.TypeFor[protoimpl.MessageState]()
}

func check(t reflect.Type) *Struct {
	if !IsGenerated(t) {
		return nil
	}
	m, ok := reflect.New(t).Interface().(protoreflect.ProtoMessage)
	if !ok {
		return nil
	}
	// protobuf-go's own view of a generated message is the message's first word.
	view := reflect.ValueOf(m.ProtoReflect())
	info, ok := m.ProtoReflect().Type().(*protoimpl.MessageInfo)
	if !ok || view.Kind() != reflect.Pointer || view.UnsafePointer() != reflect.ValueOf(m).UnsafePointer() ||
		info.GoReflectType != reflect.TypeOf(m) || isMessageSet(info.Desc) || !isKnownMessage(info.Desc) {
		return nil
	}

	s := &Struct{Type: t, Desc: info.Desc, Opaque: strings.HasPrefix(t.Field(0).Tag.Get("protogen"), "opaque.")}
	byName, presence := map[string]reflect.StructField{}, reflect.StructField{}
	for f := range t.Fields() {
		switch {
		case f.Tag.Get("protobuf") != "":
			byName[numberIn(f.Tag)] = f
		case f.Tag.Get("protobuf_oneof") != "":
			byName[f.Tag.Get("protobuf_oneof")] = f
		case f.Name == "unknownFields" && f.Type == reflect.TypeFor[[]byte]():
			s.Unknown = int(f.Offset)
		case f.Name == "extensionFields" && f.Type == reflect.TypeFor[protoimpl.ExtensionFields]():
			s.Extensions = int(f.Offset)
		case f.Name == "XXX_presence" && f.Type.Kind() == reflect.Array && f.Type.Elem().Kind() == reflect.Uint32:
			presence = f
		case f.Name == "state", f.Name == "sizeCache", f.Name == "XXX_raceDetectHookData", f.Type.Size() == 0:
		default: // such as the state of lazy fields
			return nil
		}
	}
	schema := Schema(s.Desc, s.Opaque)
	for _, fs := range schema {
		f := Field{FieldSchema: fs}
		name := strconv.Itoa(int(f.Desc.Number()))
		if f.Storage == Oneof {
			name = string(f.Desc.ContainingOneof().Name())
		}
		declared, ok := byName[name]
		if !ok || !f.locate(declared, presence, info, int(t.Size())) || !f.probe(t) {
			return nil
		}
		s.Fields = append(s.Fields, f)
	}
	if s.Unknown == 0 {
		return nil
	}
	return s
}

func isMessageSet(md protoreflect.MessageDescriptor) bool {
	set, ok := md.(interface{ IsMessageSet() bool })
	return ok && set.IsMessageSet()
}

// numberIn returns the field number in a struct tag.
func numberIn(tag reflect.StructTag) string {
	_, rest, _ := strings.Cut(tag.Get("protobuf"), ",")
	number, _, _ := strings.Cut(rest, ",")
	return number
}
