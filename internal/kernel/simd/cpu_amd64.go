//go:build !purego

package simd

import (
	"encoding/binary"

	"golang.org/x/sys/cpu"

	"github.com/taut/taut/internal/kernel/mem"
)

// hasAVX2 is tested by each kernel, which jumps to its twin without it. A Go
// wrapper would cost a second call for every string.
var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// hasFastPDEP is tested in the same way by the kernels that use PDEP or PEXT.
var hasFastPDEP = hasAVX2 && !thisProcessor().hasSlowPDEP()

// processor is how a CPU names itself.
type processor struct {
	vendor    string // the first four letters of, for example, "AuthenticAMD"
	signature uint32 // which holds the family
}

func cpuid(leaf uint32) (eax, ebx uint32)

func thisProcessor() processor {
	_, vendor := cpuid(0)
	signature, _ := cpuid(1)
	return processor{string(binary.LittleEndian.AppendUint32(nil, vendor)), signature}
}

func (p processor) family() uint32 {
	family := p.signature >> 8 & 0xF
	if family == 0xF { // the rest is in the field for the extended family
		family += p.signature >> 20 & 0xFF
	}
	return family
}

// hasSlowPDEP reports whether p takes many cycles for each bit of a PDEP or PEXT.
// AMD's did so before Zen 3, and so do Hygon's, which derive from Zen 1.
func (p processor) hasSlowPDEP() bool {
	const zen3 = 0x19
	return (p.vendor == "Auth" || p.vendor == "Hygo") && p.family() < zen3
}

// base64Go leaves everything to encoding/base64.
//
//nolint:unused // the assembly uses it
func base64Go(_, _ mem.Pointer, _ int) (read int) { return 0 }
