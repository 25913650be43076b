// Package testpb holds the messages that only ProtoJSON's tests need: the
// well-known types in every position, and odd names.
package testpb

//go:generate go run -C ../../../interop ./protogo -dir ../internal/protojson testpb/known.proto
