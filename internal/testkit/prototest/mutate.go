package prototest

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// splinters are pieces of wire data at the edge of what is valid.
var splinters = []string{
	"\x00", "\x00\x00", "\x80", "\xff", "\x0b", "\x0c", "\x0b\x0c", "\x0b\x14", "\x0e", "\x0f",
	"\xff\xff\xff\xff\x07", "\xff\xff\xff\xff\x0f", "\x80\x80\x80\x80\x10",
	"\xf8\xff\xff\xff\x0f\x00", "\x80\x80\x80\x80\x10\x00", "\x88\x80\x80\x80\x80\x01\x00",
	"\xf8\xff\xff\xff\x3f\x00", "\xfb\x01\x80\x80\x80\x80\x10\x00\xfc\x01",
	"\xff\xff\xff\xff\xff\xff\xff\xff\x7f", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
	"\x80\x80\x80\x80\x80\x80\x80\x80\x80\x02", "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x00",
}

// Mutate returns a copy of b with one change, which may or may not leave it
// valid. The change may lie at any depth, with the lengths around it kept right.
func (g *Gen) Mutate(b []byte) []byte {
	if records, _ := parse(b); len(records) > 0 && !g.OneIn(4) {
		i := g.IntN(len(records))
		switch r := &records[i]; {
		case r.nests() && !g.OneIn(5):
			r.value = g.Mutate(r.value)
		case g.OneIn(3):
			r.number = Pick(g, r.number+1, records[0].number, protowire.Number(1+g.IntN(20)))
		case g.OneIn(2):
			records = slices.Insert(records, i+g.IntN(2), g.record(r.number))
		default:
			return slices.Concat(g.join(records[:i], false), []byte(Pick(g, splinters...)), g.join(records[i:], false))
		}
		return g.join(records, false)
	}
	b = slices.Clone(b)
	if len(b) == 0 {
		return []byte(Pick(g, splinters...))
	}
	switch at := Pick(g, g.IntN(len(b)), g.IntN(len(b)), len(b)-1); g.IntN(6) {
	case 0:
		return b[:at]
	case 1:
		return slices.Delete(b, at, at+1)
	case 2:
		return slices.Replace(b, at, at+1, []byte(Pick(g, splinters...))...)
	case 3:
		copy(b[at:], Pick(g, InvalidUTF8...))
	case 4:
		b[at] += Pick[byte](g, 1, 255)
	default:
		b[at] ^= 1 << g.IntN(8)
	}
	return b
}

// Input returns wire data for mt: plain, concatenated, rewritten or mutated.
func (g *Gen) Input(mt protoreflect.MessageType) []byte {
	b := g.Wire(mt)
	for g.OneIn(4) {
		b = append(b, g.Wire(mt)...)
	}
	if g.OneIn(2) {
		b = g.Rewrite(mt.Descriptor(), b)
	}
	for g.IntN(5) < 2 {
		b = g.Mutate(b)
	}
	return b
}
