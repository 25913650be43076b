// Package opaquepb has protoc-gen-go's types with the opaque API.
// "go generate ./..." in bench/ writes its code.
package opaquepb
