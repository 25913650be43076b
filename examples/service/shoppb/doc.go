// Package shoppb holds the messages of the example service.
package shoppb

//go:generate go run -C ../../../interop ./protogo -dir ../examples/service/shoppb -taut shop.proto
