// Package json is a drop-in replacement for encoding/json: change the import, and
// the same calls give the same results and errors as the encoding/json of the Go
// version in use, in a fraction of the time. That package's documentation holds
// here too. [Append] and [Arena] are additions.
//
// Decoded values own their memory: they never point into the input or into another call's
// result, and only short strings and numbers share small blocks. An [Arena] reuses memory instead.
package json
