// Package json is a drop-in replacement for encoding/json: change the import, and
// the same calls give the same results and errors as the encoding/json of the Go
// version in use, in a fraction of the time. That package's documentation holds
// here too. [Append] is the one addition.
//
// Decoded values never point into the input or into another call's result, but
// the small values of one call share allocations. A kept string or []byte keeps
// at most 4 KiB of its own message alive beside itself, and a record kept from a
// long list of small ones at most 64 KiB. For the same reason, use
// [runtime.AddCleanup] and not [runtime.SetFinalizer] on a pointer that decoding made.
package json
