package scan

import (
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/word"
)

// grammar checks the order of tokens, 64 at a time.
type grammar struct {
	// open has a bit for each open array or object, 1 for an object, with the innermost
	// lowest and a 1 above them all. It is zero before the first token.
	open uint64
	// outer has earlier values of open, which were full. The innermost bit of each is
	// also the outermost of the next. There may be up to maxOuter of them.
	outer             *[MaxDepth / levelsPerWord]uint64
	inOuter, maxOuter int
	// closedBy is the number, from 1, of the token that closed the outermost one, among the last that were taken.
	closedBy uint
	// Each of these is 1 if it holds for the last token.
	opens, wantsKey, isKey, endsValue uint64
}

// levelsPerWord is how many levels each word of outer adds.
const levelsPerWord = 62

// outerWithin returns the maxOuter that keeps to that many levels, of which there must be 64.
func outerWithin(levels int) int { return (levels - 64) / levelsPerWord }

// spill moves a full value of open to outer, and returns the one that continues it.
func (g *grammar) spill(open uint64) uint64 {
	if g.outer == nil {
		g.outer = new([MaxDepth / levelsPerWord]uint64)
	}
	g.outer[g.inOuter] = open
	g.inOuter++
	return 2 | open&1
}

// check takes the next n tokens, from 1 to 64, or fewer if one closes the outermost array or
// object. It returns zero unless one is out of place.
func (g *grammar) check(kinds *simd.TokenKinds, n uint) (faults uint64) {
	curly, first := kinds.Curly, kinds.First
	brackets, separators, values := curly^kinds.Square, curly&kinds.Square, ^(curly | kinds.Square)

	open := max(g.open, 1)
	inObject := -(open & 1)
	for rest := brackets; rest != 0; rest &= rest - 1 {
		at := uint(word.TrailingZeros(rest)) & 63
		isCurly, opens := curly>>at&1, -(first >> at & 1)
		faults |= (open ^ isCurly) & 1 &^ opens
		if open>>63&opens != 0 {
			if g.inOuter >= g.maxOuter {
				return 1
			}
			open = g.spill(open)
		}
		next := (open<<1|isCurly)&opens | open>>1&^opens
		if next == 1 && g.inOuter > 0 {
			g.inOuter--
			next = g.outer[g.inOuter] >> 1
		}
		inObject ^= -((open ^ next) & 1) << at
		if open = next; open == 1 {
			n, g.closedBy = at+1, at+1
			break
		}
	}
	g.open = open

	follow := func(tokens uint64, last *uint64) (next uint64) {
		next, *last = tokens<<1|*last, tokens>>((n-1)&63)&1
		return next
	}
	openers, closers, commas, colons := brackets&first, brackets&^first, separators&^first, separators&first
	wantedKeys := follow(openers&curly|commas&inObject, &g.wantsKey)
	keys := wantedKeys & values & first
	misplaced := wantedKeys &^ (keys | closers)
	misplaced |= follow(keys, &g.isKey) ^ colons
	misplaced |= follow(values&^keys|closers, &g.endsValue) ^ (commas | closers&^follow(openers, &g.opens))
	return faults | misplaced<<((64-n)&63)
}
