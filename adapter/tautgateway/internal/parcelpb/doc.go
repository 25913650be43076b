// Package parcelpb is a service with a gateway, as protoc-gen-grpc-gateway writes it, for tests.
package parcelpb

//go:generate go run -C ../../../../interop ./protogo -dir ../adapter/tautgateway/internal/parcelpb -gateway rules.yaml parcel.proto
