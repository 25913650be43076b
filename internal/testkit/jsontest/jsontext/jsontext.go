// Package jsontext has the name of a package in the standard library, as a part of
// github.com/go-json-experiment/json does. encoding/json gives its errors no special meaning.
package jsontext

// SyntacticError is an ordinary error.
type SyntacticError struct{}

func (*SyntacticError) Error() string { return "an error of another jsontext" }
