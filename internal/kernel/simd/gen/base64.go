package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Both kernels follow the method of Muła and Lemire.

// blocks writes a kernel that runs the body that setUp returns while at least least
// bytes are left. Each round reads in bytes and writes out. The body may jump to done.
func blocks(name string, least, in, out uint64, setUp func() func(dst, src reg.Register)) {
	kernel(name, "func(dst, src *byte, n int) (read int)", "base64Go", func() {
		dst, src, left := Load(Param("dst"), GP64()), Load(Param("src"), GP64()), Load(Param("n"), GP64())
		body := setUp()
		Label("next")
		CMPQ(left, Imm(least))
		JB(LabelRef("done"))
		body(dst, src)
		ADDQ(Imm(in), src)
		ADDQ(Imm(out), dst)
		SUBQ(Imm(in), left)
		JMP(LabelRef("next"))
		Label("done")
		SUBQ(Load(Param("src"), GP64()), src)
		Store(src, Return("read"))
	})
}

// quads returns a vector with the bytes of v in each 32-bit lane.
func quads(name string, v uint32) reg.VecVirtual {
	var lane [16]byte
	for i := range lane {
		lane[i] = byte(v >> (i % 4 * 8))
	}
	return load(vector(name, lane))
}

// distance is what to add to from to get to.
func distance(from, to byte) byte { return to - from }

func encodeBase64() {
	blocks("encodeBase64", 28, 24, 32, func() func(dst, src reg.Register) {
		spread := load(vector("spreadTriples", [16]byte{1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10}))
		evenMask, evenShift := quads("evenMask", 0x0FC0FC00), quads("evenShift", 0x04000040)
		oddMask, oddShift := quads("oddMask", 0x003F03F0), quads("oddShift", 0x01000010)
		// By range: 0 is upper case, 1 lower case, and from 2 on each value has its own.
		offsets := [16]byte{0: 'A', 1: distance(26, 'a'), 12: distance(62, '+'), 13: distance(63, '/')}
		for i := range 10 {
			offsets[2+i] = distance(52, '0')
		}
		toLetter, lastUpper, lastLower := load(vector("toLetter", offsets)), load(splat(25)), load(splat(51))
		return func(dst, src reg.Register) {
			v := YMM()
			VMOVDQU(Mem{Base: src}, v.AsX())
			VINSERTI128(Imm(1), Mem{Base: src, Disp: 12}, v, v)
			v = apply(VPSHUFB, spread, v)
			v = apply(or, apply(VPMULHUW, evenShift, apply(and, evenMask, v)), apply(VPMULLW, oddShift, apply(and, oddMask, v)))
			ranges := apply(VPSUBB, apply(VPCMPGTB, lastUpper, v), apply(VPSUBUSB, lastLower, v))
			VMOVDQU(apply(VPADDB, v, apply(VPSHUFB, ranges, toLetter)), Mem{Base: dst})
		}
	})
}

func decodeBase64() {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	// The stores cover 28 bytes, which 40 letters are sure to have room for.
	blocks("decodeBase64", 40, 32, 24, func() func(dst, src reg.Register) {
		rowsByColumn, rowBits := nibbleTables(alphabet)
		var offsets [16]byte
		for value, letter := range []byte(alphabet) {
			row := letter / 16
			if letter == '/' { // it shares its row with '+'
				row--
			}
			offsets[row] = distance(letter, byte(value))
		}
		columns, rows := load(vector("rowsByColumn", rowsByColumn)), load(vector("rowBits", rowBits))
		toValue, nibble, slash, none := load(vector("toValue", offsets)), load(splat(0x0F)), load(splat('/')), zero()
		joinPairs, joinQuads := quads("joinPairs", 0x01400140), quads("joinQuads", 0x00011000)
		pack := load(vector("packTriples", [16]byte{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12}))
		return func(dst, src reg.Register) {
			v := load(Mem{Base: src})
			row := apply(and, nibble, apply(VPSRLW, Imm(4), v))
			strangers := mask(apply(equal, none, apply(and, apply(VPSHUFB, v, columns), apply(VPSHUFB, row, rows)))).As32()
			TESTL(strangers, strangers)
			JNZ(LabelRef("done"))
			v = apply(VPADDB, v, apply(VPSHUFB, apply(VPADDB, row, apply(equal, slash, v)), toValue))
			v = apply(VPSHUFB, pack, apply(VPMADDWD, joinQuads, apply(VPMADDUBSW, joinPairs, v)))
			VMOVDQU(v.AsX(), Mem{Base: dst})
			VEXTRACTI128(Imm(1), v, Mem{Base: dst, Disp: 12})
		}
	})
}
