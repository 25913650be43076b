// Package gogopb has the schemas' types for gogo/protobuf.
// "go generate ./..." in bench/ writes its code.
package gogopb
