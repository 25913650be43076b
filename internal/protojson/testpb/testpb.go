// Package testpb holds the messages that only ProtoJSON's tests need: the
// well-known types in every position, extensions, and odd names.
package testpb

//go:generate go run -C ../../../interop ./protogo -dir ../internal/protojson testpb/known.proto testpb/host.proto
