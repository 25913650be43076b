// Package tautgen is a copy of the corpus's types, with code from taut gen.
// "go generate ./..." in bench/ writes its code.
package tautgen
