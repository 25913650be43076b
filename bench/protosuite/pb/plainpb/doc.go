// Package plainpb has protoc-gen-go's types, with vtprotobuf's methods.
// "go generate ./..." in bench/ writes its code.
package plainpb
