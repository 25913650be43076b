package tautgrpc

import "google.golang.org/grpc"

// CountedArenas is [WithArenas]. filed counts the messages that the server still knows.
func CountedArenas(options ...grpc.ServerOption) (all []grpc.ServerOption, filed func() int) {
	a := new(arenas)
	return a.around(options), func() (n int) {
		for range a.requests.Range {
			n++
		}
		return n
	}
}
