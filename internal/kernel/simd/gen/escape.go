package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets in simd.Escapes.
const (
	biasRow      = 0
	limitRow     = 32
	singleRow    = 64
	byNibbleRow  = 96
	replacements = 128
	marked       = replacements + 256*8
)

// marks sets the bytes of v that the four rows of a simd.Escapes mark.
func marks(v reg.VecVirtual, rows [4]Op) reg.VecVirtual {
	bias, limit, single, byNibble := rows[0], rows[1], rows[2], rows[3]
	named := apply(or, apply(equal, single, v), apply(equal, v, apply(VPSHUFB, v, byNibble)))
	return apply(or, named, atMost(apply(VPADDB, bias, v), limit))
}

// onesThenZeros returns 32 bytes of ones and 32 of zeros, in memory.
func onesThenZeros() Mem {
	m := GLOBL("onesThenZeros", RODATA|NOPTR)
	for i := range 8 {
		DATA(8*i, I64(i/4-1))
	}
	return m
}

func escape() {
	kernel("escape", "func(dst, src *byte, n int, e *byte) (read, written int)", "escapeGo", func() {
		dst, src := Load(Param("dst"), GP64()), Load(Param("src"), GP64())
		left, table := Load(Param("n"), GP64()), Load(Param("e"), GP64())
		row := func(offset int) Mem { return Mem{Base: table, Disp: offset} }
		hits, step := GP64(), GP64()
		findHits := func(v reg.VecVirtual) {
			VPMOVMSKB(marks(v, [4]Op{row(biasRow), row(limitRow), row(singleRow), load(row(byNibbleRow))}), hits.As32())
		}
		advance := func(by Op) {
			ADDQ(by, src)
			ADDQ(by, dst)
			SUBQ(by, left)
		}

		// Long text goes two vectors at a time. All hits of a pair come from one look at it:
		// after each, the text that follows is copied again to where it now belongs.
		CMPQ(left, Imm(96))
		JB(LabelRef("next"))
		rows := [4]Op{load(row(biasRow)), load(row(limitRow)), load(row(singleRow)), load(row(byNibbleRow))}
		Label("pair")
		first, second := load(Mem{Base: src}), load(Mem{Base: src, Disp: 32})
		VMOVDQU(first, Mem{Base: dst})
		VMOVDQU(second, Mem{Base: dst, Disp: 32})
		first, second = marks(first, rows), marks(second, rows)
		VPMOVMSKB(apply(or, first, second), hits.As32())
		TESTL(hits.As32(), hits.As32())
		JNZ(LabelRef("pairHit"))
		Label("pairDone")
		advance(Imm(64))
		CMPQ(left, Imm(64))
		JAE(LabelRef("pair"))
		JMP(LabelRef("next"))

		Label("pairHit")
		CMPQ(left, Imm(128))
		JB(LabelRef("next"))
		VPMOVMSKB(first, hits.As32())
		secondHits := mask(second)
		SHLQ(Imm(32), secondHits)
		ORQ(secondHits, hits)
		Label("pairReplace")
		text := GP64()
		TZCNTQ(hits, step)
		MOVBLZX(Mem{Base: src, Index: step, Scale: 1}, text.As32())
		MOVQ(Mem{Base: table, Index: text, Scale: 8, Disp: replacements}, text)
		MOVQ(text, Mem{Base: dst, Index: step, Scale: 1})
		SHRQ(Imm(56), text)
		JZ(LabelRef("pairStop"))
		LEAQ(Mem{Base: dst, Index: text, Scale: 1, Disp: -1}, dst)
		for _, half := range []int{1, 33} {
			VMOVDQU(load(Mem{Base: src, Index: step, Scale: 1, Disp: half}), Mem{Base: dst, Index: step, Scale: 1, Disp: half})
		}
		BLSRQ(hits, hits)
		JNZ(LabelRef("pairReplace"))
		JMP(LabelRef("pairDone"))
		Label("pairStop")
		advance(step)
		JMP(LabelRef("done"))

		Label("next")
		CMPQ(left, Imm(32))
		JB(LabelRef("under32"))
		v := load(Mem{Base: src})
		VMOVDQU(v, Mem{Base: dst})
		findHits(v)
		TESTL(hits.As32(), hits.As32())
		JNZ(LabelRef("hit"))
		advance(Imm(32))
		JMP(LabelRef("next"))

		// To read nothing past the end, the rest is taken as whole groups of four bytes, with
		// the last four in the other lanes. That needs no branch on its length.
		Label("under32")
		CMPQ(left, Imm(4))
		JB(LabelRef("bytewise"))
		// Near the end of a page a masked load is slow, and some emulators let it fault.
		edge := GP64()
		LEAQ(Mem{Base: src, Disp: 31}, edge)
		XORQ(src, edge)
		TESTL(U32(4096), edge.As32())
		JNZ(LabelRef("bytewise"))
		whole, window := combine(ANDQ, left, I8(-4)), GP64()
		LEAQ(onesThenZeros().Offset(32), window)
		SUBQ(whole, window)
		lanes, last := load(Mem{Base: window}), YMM()
		VPBROADCASTD(Mem{Base: src, Index: left, Scale: 1, Disp: -4}, last)
		v = apply(or, apply(maskedLoad, Mem{Base: src}, lanes), apply(andNot, last, lanes))
		VMOVDQU(v, Mem{Base: dst})
		VMOVD(last.AsX(), Mem{Base: dst, Index: left, Scale: 1, Disp: -4})
		findHits(v)
		TZCNTL(hits.As32(), step.As32())
		JC(LabelRef("copied"))
		CMPQ(step, whole)
		JB(LabelRef("advance"))
		SUBQ(whole, step)
		LEAQ(Mem{Base: step, Index: left, Scale: 1, Disp: -4}, step)
		JMP(LabelRef("advance"))

		Label("bytewise")
		TESTQ(left, left)
		JZ(LabelRef("done"))
		b := GP64()
		MOVBLZX(Mem{Base: src}, b.As32())
		CMPB(Mem{Base: table, Index: b, Scale: 1, Disp: marked}, Imm(0))
		JNE(LabelRef("replace"))
		MOVB(b.As8(), Mem{Base: dst})
		advance(Imm(1))
		JMP(LabelRef("bytewise"))

		Label("hit")
		TZCNTL(hits.As32(), step.As32())
		Label("advance")
		advance(step)
		MOVBLZX(Mem{Base: src}, b.As32())
		Label("replace")
		MOVQ(Mem{Base: table, Index: b, Scale: 8, Disp: replacements}, b)
		MOVQ(b, Mem{Base: dst})
		SHRQ(Imm(56), b)
		JZ(LabelRef("done"))
		ADDQ(b, dst)
		INCQ(src)
		DECQ(left)
		JMP(LabelRef("next"))

		Label("copied")
		ADDQ(left, src)
		ADDQ(left, dst)
		Label("done")
		SUBQ(Load(Param("src"), GP64()), src)
		SUBQ(Load(Param("dst"), GP64()), dst)
		Store(src, Return("read"))
		Store(dst, Return("written"))
	})
}
