package prototest

import (
	"math"
	"unicode/utf8"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// InvalidUTF8 has one sequence for each way of not being UTF-8.
var InvalidUTF8 = []string{
	"\x80", "\xff", "\xc3", "\xe4\xb8", "\xf0\x9f\x98", "\xc0\x80", "\xe0\x9f\xbf",
	"\xf0\x8f\xbf\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
}

func (g *Gen) scalar(fd protoreflect.FieldDescriptor) protoreflect.Value {
	switch fd.Kind() {
	case protoreflect.BoolKind:
		return protoreflect.ValueOfBool(g.OneIn(2))
	case protoreflect.EnumKind:
		if g.OneIn(4) {
			return protoreflect.ValueOfEnum(protoreflect.EnumNumber(g.bits()))
		}
		values := fd.Enum().Values()
		return protoreflect.ValueOfEnum(values.Get(g.IntN(values.Len())).Number())
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		return protoreflect.ValueOfInt32(int32(g.bits()))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return protoreflect.ValueOfUint32(uint32(g.bits()))
	case protoreflect.Int64Kind, protoreflect.Sint64Kind, protoreflect.Sfixed64Kind:
		return protoreflect.ValueOfInt64(int64(g.bits()))
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return protoreflect.ValueOfUint64(g.bits())
	case protoreflect.FloatKind:
		return protoreflect.ValueOfFloat32(float32(g.float()))
	case protoreflect.DoubleKind:
		return protoreflect.ValueOfFloat64(g.float())
	case protoreflect.StringKind:
		return protoreflect.ValueOfString(g.text())
	default:
		return protoreflect.ValueOfBytes(g.Bytes(g.length()))
	}
}

// bits favours numbers at which a varint changes its length.
func (g *Gen) bits() uint64 {
	switch g.IntN(6) {
	case 0:
		return 0
	case 1:
		return g.Uint64N(128)
	case 2:
		return 1<<g.IntN(64) - g.Uint64N(2)
	case 3:
		return -(1 << g.IntN(64)) - g.Uint64N(2)
	}
	return g.Uint64() >> g.IntN(64)
}

func (g *Gen) float() float64 {
	if g.OneIn(2) {
		return Pick(g, 0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), math.SmallestNonzeroFloat64, math.MaxFloat32)
	}
	return Pick(g, float64(g.IntN(2000)-1000)/8, math.Float64frombits(g.Uint64()))
}

// length returns the length of a string.
func (g *Gen) length() int {
	switch {
	case g.long():
		return Pick(g, 1<<10, 2<<10, 4<<10, 16<<10, 64<<10, 70<<10) - 8 + g.IntN(16)
	case g.OneIn(8):
		return 0
	}
	return g.IntN(Pick(g, 5, 10, 18, 40, 70, 140))
}

// Bytes returns n random bytes.
func (g *Gen) Bytes(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(g.Uint32())
	}
	return b
}

func (g *Gen) text() string {
	n, rarity := g.length(), Pick(g, 0, 0, 0, 1, 20)
	b := make([]byte, 0, n+utf8.UTFMax)
	for len(b) < n {
		if rarity > 0 && g.OneIn(rarity) {
			b = utf8.AppendRune(b, Pick(g, 0x80, 'é', 0x7ff, 0x800, '中', 0xd7ff, utf8.RuneError, '😀', utf8.MaxRune))
		} else {
			b = append(b, byte(g.IntN(utf8.RuneSelf)))
		}
	}
	if g.InvalidText && len(b) > 0 && g.OneIn(8) {
		copy(b[Pick(g, 0, len(b)-1, g.IntN(len(b))):], Pick(g, InvalidUTF8...))
	}
	return string(b)
}
