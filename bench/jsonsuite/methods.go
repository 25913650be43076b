package jsonsuite

import (
	"errors"
	"slices"

	"github.com/taut/taut/bench/jsonsuite/corpus"
	"github.com/taut/taut/bench/jsonsuite/methods"
)

var decodingOperations = []string{"decode", "arena", "decoder", "decoder4k", "reuse"}

// hasRow reports whether op in the form f shows what c is for.
func hasRow(op operation, c corpus.Case, f form) bool {
	if c.Each {
		return f == typed && (op.name == "decode" || op.name == "encode" || op.name == "append")
	}
	return (f == typed || !c.Methods) && (slices.Contains(decodingOperations, op.name) || !c.Mismatch)
}

// nesting makes the methods that a job meets call that job's contender.
func (b binder) nesting() binder {
	return func(c contender) job {
		run, library := b(c), &methods.Library{Marshal: c.marshal, Unmarshal: c.unmarshal}
		if run == nil {
			return nil
		}
		return func() ([]byte, any, error) {
			methods.Use(library)
			return run()
		}
	}
}

// failing takes an error in decoding for success. The target is checked as ever, so
// a library that stops at a mismatch, where encoding/json goes on, has a wrong result.
func (b binder) failing() binder {
	return func(c contender) job {
		c.unmarshal, c.decode = mustFail(c.unmarshal), mustFail(c.decode)
		if newArena := c.newArena; newArena != nil {
			c.newArena = func() func([]byte, any) error { return mustFail(newArena()) }
		}
		return b(c)
	}
}

func mustFail[Source any](decode func(Source, any) error) func(Source, any) error {
	return func(source Source, v any) error {
		if decode(source, v) == nil {
			return errors.New("no error for a mismatch")
		}
		return nil
	}
}
