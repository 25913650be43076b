//go:build !purego

package simd

import (
	"golang.org/x/sys/cpu"

	"github.com/taut/taut/internal/kernel/mem"
)

// hasAVX2 is tested by each kernel, which jumps to its twin without it. A Go
// wrapper would cost a second call for every string.
var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// hasFastPDEP leaves out AMD's processors before Zen 3, which take many cycles for
// each bit of a PDEP or PEXT. They are also the ones with BMI2 that lack ERMS.
var hasFastPDEP = hasAVX2 && cpu.X86.HasERMS

// base64Go leaves everything to encoding/base64.
//
//nolint:unused // the assembly uses it
func base64Go(_, _ mem.Pointer, _ int) (read int) { return 0 }
