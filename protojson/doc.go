// Package protojson is a drop-in replacement for
// google.golang.org/protobuf/encoding/protojson: change the import, and the same calls
// on the same generated messages give the same results in a fraction of the time. That
// package's documentation holds here too. [Append] and [Arena] are additions.
//
// Unlike that package's, the output is stable: a message and its options always give the
// same bytes. Errors give the line, column and field, and wrap proto.Error.
//
// Decoded values own their memory: they never point into the input or into another call's
// result, and only short strings and numbers share small blocks. An [Arena] reuses memory instead.
package protojson
