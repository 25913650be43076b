package proto

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// The rest of protobuf-go's package is forwarded, so that one import is enough.

// Message is any Protobuf message.
type Message = proto.Message

// Error is what the errors of this package and of protobuf-go wrap.
var Error = proto.Error

// CheckInitialized returns an error if a required field in m is not set.
func CheckInitialized(m Message) error { return proto.CheckInitialized(m) }

// MessageName returns the full name of the type of m.
func MessageName(m Message) protoreflect.FullName { return proto.MessageName(m) }

// Reset clears every field of m.
func Reset(m Message) { proto.Reset(m) }

// HasExtension reports whether the extension xt is set in m.
func HasExtension(m Message, xt protoreflect.ExtensionType) bool { return proto.HasExtension(m, xt) }

// GetExtension returns the value of the extension xt in m.
func GetExtension(m Message, xt protoreflect.ExtensionType) any { return proto.GetExtension(m, xt) }

// SetExtension sets the extension xt in m.
func SetExtension(m Message, xt protoreflect.ExtensionType, v any) { proto.SetExtension(m, xt, v) }

// ClearExtension clears the extension xt in m.
func ClearExtension(m Message, xt protoreflect.ExtensionType) { proto.ClearExtension(m, xt) }

// RangeExtensions calls f for each extension that is set in m, until it returns false.
func RangeExtensions(m Message, f func(protoreflect.ExtensionType, any) bool) {
	proto.RangeExtensions(m, f)
}

// ValueOrNil returns a pointer to what getter returns, or nil unless has is set.
func ValueOrNil[T any](has bool, getter func() T) *T { return proto.ValueOrNil(has, getter) }

// ValueOrDefault returns val, or an empty message if it is nil.
func ValueOrDefault[T interface {
	*P
	Message
}, P any](val T) T {
	return proto.ValueOrDefault(val)
}

// ValueOrDefaultBytes returns val, or empty bytes if it is nil.
func ValueOrDefaultBytes(val []byte) []byte { return proto.ValueOrDefaultBytes(val) }

// Bool returns a pointer to v.
func Bool(v bool) *bool { return proto.Bool(v) }

// Int32 returns a pointer to v.
func Int32(v int32) *int32 { return proto.Int32(v) }

// Int64 returns a pointer to v.
func Int64(v int64) *int64 { return proto.Int64(v) }

// Uint32 returns a pointer to v.
func Uint32(v uint32) *uint32 { return proto.Uint32(v) }

// Uint64 returns a pointer to v.
func Uint64(v uint64) *uint64 { return proto.Uint64(v) }

// Float32 returns a pointer to v.
func Float32(v float32) *float32 { return proto.Float32(v) }

// Float64 returns a pointer to v.
func Float64(v float64) *float64 { return proto.Float64(v) }

// String returns a pointer to v.
func String(v string) *string { return proto.String(v) }
