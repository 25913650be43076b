// Command gen writes the AVX2 kernels of package simd. It is a module of its own
// so that users do not download avo.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	index()
	lex()
	escape()
	findUTF8Fault()
	countRunes()
	copyText()
	encodeBase64()
	decodeBase64()
	packVarints()
	measureVarints()
	unpackVarints()
	cpuid()
	Generate()
}

// kernel writes a function that runs body, or jumps to its twin on a CPU without AVX2.
func kernel(name, signature, twin string, body func()) {
	kernelIf("hasAVX2", name, signature, twin, body)
}

// kernelIf is kernel for the CPUs on which the variable feature is true.
func kernelIf(feature, name, signature, twin string, body func()) {
	TEXT(name, NOSPLIT|NOFRAME, signature)
	CMPB(global(feature), Imm(0))
	JEQ(LabelRef("portable"))
	body()
	VZEROUPPER()
	RET()
	Label("portable")
	Instruction(&ir.Instruction{Opcode: "JMP", Operands: []Op{global(twin)}, IsTerminal: true})
}

func global(name string) Mem { return NewDataAddr(Symbol{Name: "·" + name}, 0) }

var splats = map[byte]Mem{}

// splat returns a vector in memory with b in each byte.
func splat(b byte) Mem {
	if _, ok := splats[b]; !ok {
		splats[b] = vector(fmt.Sprintf("all%02X", b), [16]byte{b, b, b, b, b, b, b, b, b, b, b, b, b, b, b, b})
	}
	return splats[b]
}

// vector returns a vector in memory with lane in both halves.
func vector(name string, lane [16]byte) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i := range 4 {
		DATA(8*i, String(lane[i%2*8:][:8]))
	}
	return m
}

func load(m Mem) reg.VecVirtual {
	v := YMM()
	VMOVDQU(m, v)
	return v
}

// apply returns a new register with the result of a three-operand instruction.
func apply(instruction func(...Op), a, b Op) reg.VecVirtual {
	v := YMM()
	instruction(a, b, v)
	return v
}

// and, or and the rest give instructions with no AVX-512 form the same type as the others.
func and(ops ...Op)        { VPAND(ops[0], ops[1], ops[2]) }
func or(ops ...Op)         { VPOR(ops[0], ops[1], ops[2]) }
func xor(ops ...Op)        { VPXOR(ops[0], ops[1], ops[2]) }
func andNot(ops ...Op)     { VPANDN(ops[0], ops[1], ops[2]) }
func maskedLoad(ops ...Op) { VPMASKMOVD(ops[0], ops[1], ops[2]) }
func equal(ops ...Op)      { VPCMPEQB(ops...) }

// atMost marks the bytes of v that are no greater than those of limit.
func atMost(v, limit Op) reg.VecVirtual { return apply(equal, v, apply(VPMINUB, limit, v)) }

// nibbleTables returns the tables for the low and the high nibble of a byte, whose entries
// have a bit in common only if it is in a set of ASCII.
func nibbleTables(set string) (rowsByColumn, rowBits [16]byte) {
	for _, b := range []byte(set) {
		rowsByColumn[b%16] |= 1 << (b / 16)
		rowBits[b/16] = 1 << (b / 16)
	}
	return rowsByColumn, rowBits
}

func mask(v Op) reg.GPVirtual {
	m := GP64()
	VPMOVMSKB(v, m.As32())
	return m
}

func zero() reg.VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}
