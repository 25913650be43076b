// Package protojson is a drop-in replacement for
// google.golang.org/protobuf/encoding/protojson: change the import, and the same calls
// on the same generated messages give the same results in a fraction of the time. That
// package's documentation holds here too. [Append] is an addition.
//
// Unlike that package's, the output is stable: a message and its options always give the
// same bytes. Errors give the line, column and field, and wrap proto.Error.
//
// Decoded values never point into the input or into another call's result, but
// the small values of one call share allocations. A kept string or []byte keeps
// at most 4 KiB of its own message alive beside itself, and a message kept from a
// long list of small ones at most 64 KiB.
package protojson
