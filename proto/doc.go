// Package proto is a drop-in replacement for google.golang.org/protobuf/proto:
// change the import, and the same calls on the same generated messages give the
// same results in a fraction of the time. That package's documentation holds here
// too. [Append] and [Arena] are additions. With the code of protoc-gen-go-taut in
// the program, the same calls are faster still.
//
// Errors about the input say where it is wrong, and wrap [Error]. After one, the
// content of the message is unspecified.
//
// Decoded values own their memory: they never point into the input or into another call's
// result, and only short strings and numbers share small blocks. An [Arena] reuses memory instead.
package proto
