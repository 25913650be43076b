//go:build !purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

//go:noescape
func packVarints(end, src mem.Pointer, count int, form VarintForm) (written int)

//go:noescape
func unpackVarints(dst, src mem.Pointer, n int, form VarintForm) (read, written int)

//go:noescape
func measureVarints(src mem.Pointer, count int, form VarintForm) (size int)
