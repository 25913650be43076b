package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// form is a simd.VarintForm; forms is in the order of its values.
type form struct {
	size   int
	zigzag bool
	load   func(from, to Op)
}

var forms = []form{
	{4, false, MOVLQSX},
	{4, false, MOVLQZX},
	{8, false, MOVQ},
	{4, true, MOVLQSX},
	{8, true, MOVQ},
}

// toVarint turns the number in v to the value of its varint. It overwrites spare.
func (f form) toVarint(v, spare reg.GPVirtual) {
	if f.zigzag {
		MOVQ(v, spare)
		SARQ(Imm(63), spare)
		ADDQ(v, v)
		XORQ(spare, v)
	}
}

// byForm writes body once for each form, with labels of its own. The bodies end by jumping to done.
func byForm(body func(f form, label func(string) string)) {
	chosen := Load(Param("form"), GP64())
	for k, f := range forms {
		label := func(name string) string { return fmt.Sprint(name, k) }
		if k < len(forms)-1 {
			CMPQ(chosen, Imm(uint64(k)))
			JNE(LabelRef(label("otherForm")))
		}
		body(f, label)
		if k < len(forms)-1 {
			Label(label("otherForm"))
		}
	}
	Label("done")
}

func constant(v uint64) reg.GPVirtual {
	r := GP64()
	MOVQ(U64(v), r)
	return r
}

const payloadBits, continueBits = 0x7F7F7F7F7F7F7F7F, 0x8080808080808080

func packVarints() {
	kernelIf("hasFastPDEP", "packVarints", "func(end, src *byte, count, form int) (written int)", "packVarintsGo", func() {
		at, src, count := Load(Param("end"), GP64()), Load(Param("src"), GP64()), Load(Param("count"), GP64())
		shapes, payload, continues := GP64(), constant(payloadBits), constant(continueBits)
		LEAQ(global("varintShapes"), shapes)
		byForm(func(f form, label func(string) string) {
			v, shape := GP64(), GP64()
			Label(label("next"))
			f.load(Mem{Base: src, Index: count, Scale: uint8(f.size), Disp: -f.size}, v)
			f.toVarint(v, shape)
			LZCNTQ(v, shape)
			SHLL(Imm(5), shape.As32())
			CMPL(shape.As32(), U32(8<<5))
			JB(LabelRef(label("long")))
			field := func(k int) Mem { return Mem{Base: shapes, Index: shape, Scale: 1, Disp: 8 * k} }
			PDEPQ(field(0), v, v)
			ORQ(field(1), v)
			MOVQ(v, Mem{Base: at, Disp: -8})
			SUBQ(field(2), at)
			DECQ(count)
			JNZ(LabelRef(label("next")))
			JMP(LabelRef("done"))

			Label(label("long"))
			MOVB(Imm(1), Mem{Base: at, Disp: -1})
			BTQ(Imm(63), v)
			SBBQ(Imm(9), at)
			PDEPQ(payload, v, shape)
			ORQ(continues, shape)
			MOVQ(shape, Mem{Base: at})
			SHRQ(Imm(56), v)
			MOVB(v.As8(), Mem{Base: at, Disp: 8})
			DECQ(count)
			JNZ(LabelRef(label("next")))
			JMP(LabelRef("done"))
		})
		written := Load(Param("end"), GP64())
		SUBQ(at, written)
		Store(written, Return("written"))
	})
}

func measureVarints() {
	kernel("measureVarints", "func(src *byte, count, form int) (size int)", "measureVarintsGo", func() {
		src, count, sizes, size := Load(Param("src"), GP64()), Load(Param("count"), GP64()), GP64(), GP64()
		LEAQ(global("varintSizes"), sizes)
		XORQ(size, size)
		byForm(func(f form, label func(string) string) {
			// take adds the last numbers, that many at a time, while there are enough.
			take := func(many int) {
				Label(label(fmt.Sprint("take", many, "_")))
				CMPQ(count, Imm(uint64(many)))
				JB(LabelRef(label(fmt.Sprint("fewer", many, "_"))))
				SUBQ(Imm(uint64(many)), count)
				for k := range many {
					v := GP64()
					f.load(Mem{Base: src, Index: count, Scale: uint8(f.size), Disp: k * f.size}, v)
					f.toVarint(v, GP64())
					LZCNTQ(v, v)
					ADDQ(Mem{Base: sizes, Index: v, Scale: 8}, size)
				}
				JMP(LabelRef(label(fmt.Sprint("take", many, "_"))))
				Label(label(fmt.Sprint("fewer", many, "_")))
			}
			take(8)
			take(1)
			JMP(LabelRef("done"))
		})
		Store(size, Return("size"))
	})
}

func unpackVarints() {
	kernelIf("hasFastPDEP", "unpackVarints", "func(dst, src *byte, n, form int) (read, written int)", "unpackVarintsGo", func() {
		dst, src, last := Load(Param("dst"), GP64()), Load(Param("src"), GP64()), Load(Param("n"), GP64())
		LEAQ(Mem{Base: src, Index: last, Scale: 1, Disp: -64}, last)
		payload := constant(payloadBits)
		byForm(func(f form, label func(string) string) {
			Label(label("block"))
			CMPQ(src, last)
			JG(LabelRef("done"))
			ends, upper, block := mask(load(Mem{Base: src})), mask(load(Mem{Base: src, Disp: 32})), GP64()
			SHLQ(Imm(32), upper)
			ORQ(upper, ends)
			XORQ(I8(-1), ends)
			JZ(LabelRef("done"))
			LEAQ(Mem{Base: src, Disp: 1}, block)

			next, length, v := GP64(), GP64(), GP64()
			Label(label("next"))
			TZCNTQ(ends, next)
			ADDQ(block, next)
			MOVQ(next, length)
			SUBQ(src, length)
			SHLL(Imm(3), length.As32())
			BZHIQ(length, Mem{Base: src}, v)
			PEXTQ(payload, v, v)
			CMPL(length.As32(), Imm(64))
			JA(LabelRef(label("long")))
			Label(label("store"))
			if f.zigzag {
				if f.size == 4 {
					SHRL(Imm(1), v.As32())
				} else {
					SHRQ(Imm(1), v)
				}
				SBBQ(length, length)
				XORQ(length, v)
			}
			if f.size == 4 {
				MOVL(v.As32(), Mem{Base: dst})
			} else {
				MOVQ(v, Mem{Base: dst})
			}
			ADDQ(Imm(uint64(f.size)), dst)
			MOVQ(next, src)
			BLSRQ(ends, ends)
			JNZ(LabelRef(label("next")))
			JMP(LabelRef(label("block")))

			Label(label("long"))
			rest := GP64()
			SUBL(Imm(64), length.As32())
			CMPL(length.As32(), Imm(16))
			JA(LabelRef("done"))
			MOVWLZX(Mem{Base: src, Disp: 8}, rest.As32())
			BZHIQ(length, rest, rest)
			CMPL(rest.As32(), U32(0x200))
			JAE(LabelRef("done"))
			PEXTQ(payload, rest, rest)
			SHLQ(Imm(56), rest)
			ORQ(rest, v)
			JMP(LabelRef(label("store")))
		})
		SUBQ(Load(Param("src"), GP64()), src)
		SUBQ(Load(Param("dst"), GP64()), dst)
		Store(src, Return("read"))
		Store(dst, Return("written"))
	})
}
