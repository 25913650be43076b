//go:build !amd64 || purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

func copyText(dst mem.Pointer, s string) uint64 { return copyTextGo(dst, s) }
