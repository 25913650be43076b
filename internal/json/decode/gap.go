package decode

import "github.com/taut/taut/internal/json/scan"

// A gap is the distance from an opener or a comma to the next token. In most
// input it depends only on the depth, and a closer lies at the gap of the depth
// outside. Generated code checks a remembered gap instead of measuring each one,
// so the processor can go on to the token without waiting for the answer.

// gapSlots is the size of a Decoder's gaps. Depths that share a slot only guess worse.
const gapSlots = 32

func (d *Decoder) gap(depth int) *uint8 { return &d.gaps[depth&(gapSlots-1)] }

// Gap returns the last gap at the current depth.
func (d *Decoder) Gap() int { return int(*d.gap(d.Depth)) }

// Opening is [scan.Text.Open] that guesses the gap.
func (d *Decoder) Opening(start int, closer byte) (next int, more bool) {
	gap := d.gap(d.Depth + 1)
	if next = start + int(*gap); d.IsGap(start, int(*gap)) && d.Enter(next-1, closer) {
		return next, true
	}
	if next, more = d.Open(start, closer); more {
		*gap = uint8(min(next-start, scan.MaxHop))
	}
	return next, more
}

// Separator is [scan.Text.Next] that guesses the gap.
func (d *Decoder) Separator(i int, closer byte) (next int, more bool) {
	if i < 0 {
		return i, false
	}
	switch d.Byte(i) {
	case ',':
		if gap := d.Gap(); d.IsGap(i, gap) {
			return i + gap, true
		}
	case closer:
		return d.Leave(i), false
	default:
		if gap := int(*d.gap(d.Depth - 1)); d.IsGap(i-1, gap) && d.Byte(i-1+gap) == closer {
			return d.Leave(i - 1 + gap), false
		}
	}
	if next, more = d.Next(i, closer); next > i {
		*d.gap(d.Depth) = uint8(min(next-i, scan.MaxHop))
	}
	return next, more
}
