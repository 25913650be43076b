package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func findUTF8Fault() {
	kernel("findUTF8Fault", "func(text *byte, n int) int", "findUTF8FaultGo", func() {
		text, last := Load(Param("text"), GP64()), Load(Param("n"), GP64())
		LEAQ(Mem{Base: text, Index: last, Scale: 1, Disp: -32}, last)
		v, back1, back2, back3 := load(Mem{Base: text}), YMM(), YMM(), YMM()
		nibble, top := load(splat(0x0F)), load(splat(0x80))
		var tables [3]Op
		for i := range tables {
			tables[i] = load(global("utf8Faults").Offset(32 * i))
		}
		found := mask(v).As32()
		TESTL(found, found)
		JZ(LabelRef("next"))
		before := YMM()
		VPERM2I128(Imm(0x08), v, v, before)
		for i, back := range []Op{back1, back2, back3} {
			VPALIGNR(Imm(uint64(15-i)), before, v, back)
		}

		// v has 32 bytes, and back1 to back3 the bytes one to three places before them.
		Label("check")
		lookUp := func(table int, nibbles Op) Op {
			return apply(VPSHUFB, apply(and, nibble, nibbles), tables[table])
		}
		pairs := apply(and, lookUp(0, apply(VPSRLW, Imm(4), back1)), lookUp(1, back1))
		pairs = apply(and, pairs, lookUp(2, apply(VPSRLW, Imm(4), v)))
		calledFor := apply(or, apply(VPSUBUSB, splat(0xE0-0x80), back2), apply(VPSUBUSB, splat(0xF0-0x80), back3))
		separator := apply(and, apply(equal, splat(0xE2), back2), apply(equal, top, back1))
		separator = apply(and, separator, apply(equal, splat(0xA9), apply(or, splat(1), v)))
		good := apply(equal, apply(or, pairs, separator), apply(and, top, calledFor))
		VPMOVMSKB(good, found)
		INCL(found)
		JNZ(LabelRef("done"))

		// The last vector overlaps the one before it.
		Label("next")
		ADDQ(Imm(32), text)
		CMPQ(text, last)
		JA(LabelRef("tail"))
		Label("load")
		VMOVDQU(Mem{Base: text}, v)
		VMOVDQU(Mem{Base: text, Disp: -3}, back3)
		VPMOVMSKB(apply(or, v, back3), found)
		TESTL(found, found)
		JZ(LabelRef("next"))
		VMOVDQU(Mem{Base: text, Disp: -1}, back1)
		VMOVDQU(Mem{Base: text, Disp: -2}, back2)
		JMP(LabelRef("check"))

		Label("tail")
		SUBQ(Imm(32), text)
		CMPQ(text, last)
		MOVQ(last, text)
		JB(LabelRef("load"))

		Label("done")
		offset := GP64()
		TZCNTL(found, offset.As32()) // 32 if nothing was found
		ADDQ(offset, text)
		SUBQ(Load(Param("text"), GP64()), text)
		Store(text, ReturnIndex(0))
	})
}

func countRunes() {
	kernel("countRunes", "func(text *byte, n int) (size, runes int)", "countRunesGo", func() {
		text, n := Load(Param("text"), GP64()), Load(Param("n"), GP64())
		size, runes := GP64(), GP64()
		XORQ(size, size)
		XORQ(runes, runes)
		ANDQ(I8(-32), n)
		JZ(LabelRef("done"))
		lastInner, lastStart := load(splat(0xBF)), load(splat(0xEF))

		Label("next")
		v := load(Mem{Base: text, Index: size, Scale: 1})
		wide := apply(VPSUBUSB, lastStart, v)
		VPTEST(wide, wide)
		JNZ(LabelRef("done"))
		starts := mask(apply(VPCMPGTB, lastInner, v)) // as signed numbers, the inner bytes are the least
		POPCNTQ(starts, starts)
		ADDQ(starts, runes)
		ADDQ(Imm(32), size)
		CMPQ(size, n)
		JB(LabelRef("next"))

		Label("done")
		Store(size, ReturnIndex(0))
		Store(runes, ReturnIndex(1))
	})
}
