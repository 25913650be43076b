// Package opaquetautpb is opaquepb with code from protoc-gen-go-taut.
// "go generate ./..." in bench/ writes its code.
package opaquetautpb
