package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func copyText() {
	kernel("copyText", "func(dst *byte, s string) (highs uint64)", "copyTextGo", func() {
		dst, src, last := Load(Param("dst"), GP64()), Load(Param("s").Base(), GP64()), Load(Param("s").Len(), GP64())
		SUBQ(Imm(32), last)
		// The last vector overlaps the one before it.
		all := load(Mem{Base: src, Index: last, Scale: 1})
		VMOVDQU(all, Mem{Base: dst, Index: last, Scale: 1})
		at := GP64()
		XORL(at.As32(), at.As32())
		Label("next")
		v := load(Mem{Base: src, Index: at, Scale: 1})
		VMOVDQU(v, Mem{Base: dst, Index: at, Scale: 1})
		VPOR(v, all, all)
		ADDQ(Imm(32), at)
		CMPQ(at, last)
		JB(LabelRef("next"))
		Store(mask(all), ReturnIndex(0))
	})
}
