// Package simd holds the vector kernels. Each is a leaf function in AVX2 and, but
// for the varints, [CountRunes] and the [Lexer], in NEON, with a portable twin that other machines and -tags purego use.
// No kernel reads or writes a byte that its doc comment does not grant.
// The checks of -tags tautcheck cannot see into assembly, so each kernel that is given
// bare pointers has a wrapper, which checks all that the comment grants.
package simd

//go:generate go run -C gen . -out ../kernels_amd64.s
