// Package tautjson supports the JSON code that taut gen writes. Only generated
// code may use it: it checks no bounds, and it changes without notice. Generate
// with the command of the version of taut in use.
package tautjson

import (
	"github.com/taut/taut/internal/json/decode"
	"github.com/taut/taut/internal/json/encode"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/registry"
)

type (
	// Pointer is the address of a value.
	Pointer = mem.Pointer
	// Slice is a slice of any type.
	Slice = mem.Slice
	// Encoder has the kernels for encoding.
	Encoder = encode.Encoder
	// EncodePlan has what an encoder needs of a type beyond its declaration.
	EncodePlan = encode.Plan
	// Decoder has the kernels for decoding.
	Decoder = decode.Decoder
	// DecodePlan has what a decoder needs of a type beyond its declaration.
	DecodePlan = decode.Plan
	// Entry is the code of one struct type, with that type's fingerprint.
	Entry = registry.Entry[Code]
)

// Code is the generated functions of a struct type.
type Code struct {
	Encode encode.Func
	Decode decode.Func
}

// Register adds the code of one file. An entry is used only if its type still
// has its fingerprint, and the same holds for each entry whose code it may call.
func Register(entries ...Entry) {
	encode.Generated.Register(part(entries, func(c Code) encode.Func { return c.Encode }))
	decode.Generated.Register(part(entries, func(c Code) decode.Func { return c.Decode }))
}

func part[Func any](entries []Entry, pick func(Code) Func) []registry.Entry[Func] {
	parts := make([]registry.Entry[Func], len(entries))
	for i, e := range entries {
		parts[i] = registry.Entry[Func]{Name: e.Name, Type: e.Type, Fingerprint: e.Fingerprint, Code: pick(e.Code)}
	}
	return parts
}

// EmptySlice returns a slice that is empty but not nil.
func EmptySlice() Slice { return mem.EmptySlice() }
