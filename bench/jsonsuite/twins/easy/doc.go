// Package easy is a copy of the corpus's types, with code from easyjson.
// "go generate ./..." in bench/ writes its code.
package easy
