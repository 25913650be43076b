//go:build !amd64 && !arm64

package protosuite

// bindHyperpb returns nil, since hyperpb does not build for this architecture.
func bindHyperpb(input) library { return nil }
