package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func checkUTF8() {
	kernel("checkUTF8", "func(text *byte, n int) int", "checkUTF8Go", func() {
		text, last := Load(Param("text"), GP64()), Load(Param("n"), GP64())
		LEAQ(Mem{Base: text, Index: last, Scale: 1, Disp: -32}, last)
		var tables [3]reg.VecVirtual
		for i := range tables {
			tables[i] = load(global("utf8Faults").Offset(32 * i))
		}
		nibble, top := load(splat(0x0F)), load(splat(0x80))
		faults, separators := zero(), zero()
		highNibbles := func(v Op) Op { return apply(and, nibble, apply(VPSRLW, Imm(4), v)) }

		// check takes 32 bytes and, for each of them, the three before it.
		check := func(v, back1, back2, back3 Op) {
			pairs := apply(and, apply(VPSHUFB, highNibbles(back1), tables[0]), apply(VPSHUFB, apply(and, nibble, back1), tables[1]))
			pairs = apply(and, pairs, apply(VPSHUFB, highNibbles(v), tables[2]))
			calledFor := apply(or, apply(VPSUBUSB, splat(0xE0-0x80), back2), apply(VPSUBUSB, splat(0xF0-0x80), back3))
			VPOR(apply(xor, pairs, apply(and, top, calledFor)), faults, faults)

			separator := apply(and, apply(equal, splat(0xE2), back2), apply(equal, top, back1))
			separator = apply(and, separator, apply(equal, splat(0xA9), apply(or, splat(1), v)))
			VPOR(separator, separators, separators)
		}

		first, before := load(Mem{Base: text}), YMM()
		VPERM2I128(Imm(0x08), first, first, before)
		back := func(n uint64) Op {
			v := YMM()
			VPALIGNR(Imm(16-n), before, first, v)
			return v
		}
		check(first, back(1), back(2), back(3))

		// The last vector overlaps the one before it.
		Label("next")
		CMPQ(text, last)
		JAE(LabelRef("done"))
		ADDQ(Imm(32), text)
		CMPQ(text, last)
		CMOVQHI(last, text)
		v, back3 := load(Mem{Base: text}), load(Mem{Base: text, Disp: -3})
		highs := mask(apply(or, v, back3)).As32()
		TESTL(highs, highs)
		JZ(LabelRef("next"))
		check(v, load(Mem{Base: text, Disp: -1}), load(Mem{Base: text, Disp: -2}), back3)
		JMP(LabelRef("next"))

		Label("done")
		finding, invalid := GP64(), GP64()
		XORL(finding.As32(), finding.As32())
		MOVL(U32(1), invalid.As32())
		VPTEST(separators, separators)
		SETNE(finding.As8())
		ADDL(finding.As32(), finding.As32())
		VPTEST(faults, faults)
		CMOVLNE(invalid.As32(), finding.As32())
		Store(finding, ReturnIndex(0))
	})
}
