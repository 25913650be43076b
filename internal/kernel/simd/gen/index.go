package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func index() {
	kernel("index", "func(dst, text *byte, blocks int, stops, solids *byte) (high bool)", "indexGo", func() {
		text, blocks := Load(Param("text"), GP64()), Load(Param("blocks"), GP64())
		dst := Load(Param("dst"), GP64())
		stops, solids := Load(Param("stops"), GP64()), Load(Param("solids"), GP64())
		spaces := load(vector("spaces", [16]byte{0: ' ', 9: '\t', 10: '\n', 13: '\r'}))
		two, space, backslash := load(splat(2)), load(splat(' ')), load(splat('\\'))
		all := zero()

		Label("block")
		for half := range 2 {
			v := load(Mem{Base: text, Disp: 32 * half})
			VMOVDQU(v, Mem{Base: dst, Disp: 32 * half})
			VPOR(v, all, all)
			MOVL(mask(stringStops(v, two, space, backslash)).As32(), Mem{Base: stops, Disp: 4 * half})
			solid := mask(apply(equal, v, apply(VPSHUFB, v, spaces))).As32()
			NOTL(solid)
			MOVL(solid, Mem{Base: solids, Disp: 4 * half})
		}
		ADDQ(Imm(64), text)
		ADDQ(Imm(64), dst)
		ADDQ(Imm(8), stops)
		ADDQ(Imm(8), solids)
		DECQ(blocks)
		JNZ(LabelRef("block"))

		highs, high := mask(all).As32(), GP8()
		TESTL(highs, highs)
		SETNE(high)
		Store(high, Return("high"))
	})
}

// stringStops marks quotes, backslashes and control bytes.
func stringStops(v, two, space, backslash Op) Op {
	// Flipping bit 1 brings the quote down to just above the control bytes.
	return apply(or, atMost(apply(xor, two, v), space), apply(equal, backslash, v))
}
