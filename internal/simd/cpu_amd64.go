//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// hasAVX2 is tested by each kernel, which jumps to its twin without it. A Go
// wrapper would cost a second call for every string.
var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
