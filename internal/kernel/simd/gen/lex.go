package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The lexer works on bitmaps of a block, as Parabix and simdjson do.

// Offsets in simd.Lexer.
const (
	faultsAt   = 0
	countAt    = 8
	inStringAt = 16
	escapedAt  = 24
	hexOwedAt  = 32
	carriesAt  = 40
	blocksAt   = 48
	tokensAt   = blocksAt + 16*blockRecord

	wordsAt, spacesAt, marksAt, blockRecord = 0, 8, 16, 24
)

type bitmap = reg.GPVirtual

// lexer is the registers that live through a block.
type lexer struct {
	state, record reg.Register
	faults        bitmap
	halves        [2]reg.VecVirtual
	carries       int // how many of the state's have been given out
}

func (l *lexer) field(offset int) Mem { return Mem{Base: l.state, Disp: offset} }

// find returns the bitmap of the bytes whose top bit test sets.
func (l *lexer) find(test func(v reg.VecVirtual) Op) bitmap {
	low, high := mask(test(l.halves[0])), mask(test(l.halves[1]))
	SHLQ(Imm(32), high)
	ORQ(high, low)
	return low
}

func (l *lexer) findByte(b byte) bitmap {
	return l.find(func(v reg.VecVirtual) Op { return apply(equal, splat(b), v) })
}

// findFew finds bytes that differ in their low four bits.
func (l *lexer) findFew(name, set string) bitmap {
	lane := [16]byte{0xFF}
	for _, b := range []byte(set) {
		lane[b%16] = b
	}
	table := load(vector(name, lane))
	return l.find(func(v reg.VecVirtual) Op { return apply(equal, v, apply(VPSHUFB, v, table)) })
}

// findAllBut finds the bytes that are not in a set of ASCII.
func (l *lexer) findAllBut(name, set string) bitmap {
	rowsByColumn, rowBits := nibbleTables(set)
	columns, rows, none := load(vector(name+"Columns", rowsByColumn)), load(vector(name+"Rows", rowBits)), zero()
	return l.find(func(v reg.VecVirtual) Op {
		row := apply(and, splat(0x0F), apply(VPSRLW, Imm(4), v))
		return apply(equal, none, apply(and, apply(VPSHUFB, v, columns), apply(VPSHUFB, row, rows)))
	})
}

// combine returns a new register with the result of a two-operand instruction on a and b.
func combine(instruction func(from, to Op), a, b Op) bitmap {
	r := GP64()
	MOVQ(a, r)
	instruction(b, r)
	return r
}

// without returns the bits of a that are not in b.
func without(a Op, b reg.Register) bitmap {
	r := GP64()
	ANDNQ(a, b, r)
	return r
}

// sum adds two bitmaps as numbers that run through the whole text.
func (l *lexer) sum(a, b bitmap) bitmap {
	carry := l.field(carriesAt + l.carries)
	l.carries++
	ADDB(Imm(0xFF), carry)
	r := combine(ADCQ, a, b)
	SETCS(carry)
	return r
}

// after returns the bytes that follow those of a.
func (l *lexer) after(a bitmap) bitmap { return l.sum(a, a) }

func (l *lexer) forbid(a bitmap) { ORQ(a, l.faults) }

func lex() {
	TEXT("lex", NOSPLIT|NOFRAME, "func(l, text *byte, blocks int)")
	l := &lexer{state: Load(Param("l"), GP64()), record: GP64(), faults: GP64()}
	text, blocks := Load(Param("text"), GP64()), Load(Param("blocks"), GP64())
	LEAQ(l.field(blocksAt), l.record)
	MOVQ(l.field(faultsAt), l.faults)
	nextBlock := func() {
		ADDQ(Imm(64), text)
		ADDQ(Imm(blockRecord), l.record)
		DECQ(blocks)
	}

	Label("block")
	l.halves = [2]reg.VecVirtual{load(Mem{Base: text}), load(Mem{Base: text, Disp: 32})}
	quotes := l.findByte('"')
	l.escapes(quotes)
	controls := l.find(func(v reg.VecVirtual) Op { return atMost(v, splat(' '-1)) })
	pending := GP64()
	MOVQ(l.field(inStringAt), pending)
	NOTQ(pending)
	ORQ(quotes, pending)
	JNZ(LabelRef("tokens"))
	l.forbid(controls) // all of the block is within one string
	Label("inString")
	for _, offset := range []int{wordsAt, spacesAt, marksAt} {
		MOVQ(U32(0), Mem{Base: l.record, Disp: offset})
	}
	MOVQ(l.field(escapedAt), pending)
	ORQ(l.field(hexOwedAt), pending)
	JNZ(LabelRef("next"))
	nextBlock()
	JZ(LabelRef("done"))
	two, space, backslash := load(splat(2)), load(splat(' ')), load(splat('\\'))
	stopsAt := func(offset int) Op { return stringStops(load(Mem{Base: text, Disp: offset}), two, space, backslash) }
	stops := mask(apply(or, stopsAt(0), stopsAt(32))).As32()
	TESTL(stops, stops)
	JZ(LabelRef("inString"))
	JMP(LabelRef("block"))

	Label("tokens")
	l.numbers(l.tokens(quotes, controls))

	Label("next")
	nextBlock()
	JNZ(LabelRef("block"))
	Label("done")
	MOVQ(l.faults, l.field(faultsAt))
	VZEROUPPER()
	RET()
}

// escapes checks the escapes, and takes those that are escaped out of quotes.
func (l *lexer) escapes(quotes bitmap) {
	backslashes := l.findByte('\\')
	ORQ(l.field(hexOwedAt), combine(ORQ, backslashes, l.field(escapedAt)))
	JZ(LabelRef("escapesDone"))

	// In a run of backslashes, the first starts an escape, and then every other one.
	carried, even := GP64(), constant(0x5555555555555555)
	MOVQ(l.field(escapedAt), carried)
	backslashes = without(backslashes, carried)
	evenStarts := combine(ANDQ, without(backslashes, combine(ADDQ, backslashes, backslashes)), even)
	evenRuns := combine(XORQ, combine(ADDQ, evenStarts, backslashes), backslashes)
	escaped := without(backslashes, combine(XORQ, evenRuns, even))
	ADDQ(escaped, escaped)
	SETCS(l.field(escapedAt))
	ORQ(carried, escaped)
	ANDNQ(quotes, escaped, quotes)

	rare := combine(ANDQ, l.findAllBut("shortEscapes", `"\/bfnrt`), escaped)
	owed := GP64()
	MOVQ(l.field(hexOwedAt), owed)
	ORQ(owed, combine(ORQ, rare, rare))
	JZ(LabelRef("escapesDone"))
	l.forbid(without(rare, l.findByte('u')))
	// Where two escapes overlap, the product is still right at the backslash of the second.
	low, high := GP64(), GP64()
	IMUL3Q(Imm(0b11110), rare, low)
	ORQ(low, owed)
	MOVQ(rare, high)
	SHRQ(Imm(60), high)
	IMUL3Q(Imm(0b11110), high, high)
	SHRQ(Imm(4), high)
	MOVQ(high, l.field(hexOwedAt))
	l.forbid(combine(ANDQ, l.findAllBut("hexDigits", "0123456789abcdefABCDEF"), owed))
	Label("escapesDone")
}

// tokens appends the kinds of the tokens. It returns the bytes of those that are
// neither strings nor marks, and the first byte of each.
func (l *lexer) tokens(quotes, controls bitmap) (atoms, starts bitmap) {
	// A carry-less product with all ones gives the parity of the quotes so far.
	parity, ones, inString := XMM(), XMM(), GP64()
	VMOVQ(quotes, parity)
	VPCMPEQB(l.halves[0].AsX(), l.halves[0].AsX(), ones)
	VPCLMULQDQ(Imm(0), ones, parity, parity)
	VMOVQ(parity, inString)
	XORQ(l.field(inStringAt), inString)
	MOVQ(combine(SARQ, inString, Imm(63)), l.field(inStringAt))
	l.forbid(combine(ANDQ, controls, inString))
	tokens, quoted := combine(ANDQ, quotes, inString), combine(ORQ, quotes, inString)

	spaces := without(l.findFew("whiteSpace", " \t\r\n"), quoted)
	MOVQ(spaces, Mem{Base: l.record, Disp: spacesAt})
	atoms = combine(ORQ, spaces, quoted)
	curly, square := l.findFew("curlyMarks", "{}:,"), l.findFew("squareMarks", "[]:,")
	marks := without(combine(ORQ, curly, square), quoted)
	MOVQ(marks, Mem{Base: l.record, Disp: marksAt})
	ORQ(marks, tokens)
	ORQ(marks, atoms)
	NOTQ(atoms)
	starts = without(atoms, l.after(atoms))
	ORQ(starts, tokens)

	PEXTQ(tokens, curly, curly)
	PEXTQ(tokens, square, square)
	first := without(l.find(func(v reg.VecVirtual) Op { return apply(VPSLLW, Imm(6), v) }), atoms) // which is bit 1
	PEXTQ(tokens, first, first)

	count, index := GP64(), GP64()
	MOVQ(l.field(countAt), count)
	POPCNTQ(tokens, tokens)
	ADDQ(tokens, l.field(countAt))
	MOVQ(count, index)
	SHRQ(Imm(6), index)
	LEAQ(Mem{Base: index, Index: index, Scale: 2}, index)
	rest := combine(XORQ, count, Imm(63))
	for k, kinds := range []bitmap{curly, square, first} {
		word, low := Mem{Base: l.state, Index: index, Scale: 8, Disp: tokensAt + 8*k}, GP64()
		SHLXQ(count, kinds, low)
		ORQ(low, word)
		SHRQ(Imm(1), kinds)
		SHRXQ(rest, kinds, kinds)
		MOVQ(kinds, word.Offset(3*8))
	}
	return atoms, starts
}

// numbers checks each atom as far as it is digits, points and minus signs.
func (l *lexer) numbers(atoms, starts bitmap) {
	digits := l.find(func(v reg.VecVirtual) Op { return apply(VPCMPGTB, splat(0x7F-10), apply(VPADDB, splat(0x7F-'9'), v)) })
	minuses, points := l.findByte('-'), l.findByte('.')
	others := without(atoms, combine(ORQ, combine(ORQ, digits, minuses), points))
	// A carry starts at the first other byte of an atom, and runs to its end.
	carried := l.sum(atoms, others)
	MOVQ(without(others, carried), Mem{Base: l.record, Disp: wordsAt})
	numbers := without(combine(ANDQ, carried, atoms), others)
	for _, b := range []bitmap{digits, minuses, points} {
		ANDQ(numbers, b)
	}

	l.forbid(without(minuses, starts))
	l.forbid(combine(ANDQ, points, starts))
	l.forbid(combine(ANDQ, l.sum(numbers, points), points)) // a second point
	l.forbid(without(l.after(combine(ORQ, points, minuses)), digits))
	leading := combine(ANDQ, combine(ORQ, l.after(minuses), starts), l.findByte('0'))
	l.forbid(combine(ANDQ, l.after(leading), digits))
}
