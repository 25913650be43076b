// Package tautpb has protoc-gen-go's types, with code from protoc-gen-go-taut.
// "go generate ./..." in bench/ writes its code.
package tautpb
