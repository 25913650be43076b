package wire

import (
	"math"
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
)

// The Put functions write a head at base+n in the form that Java picks, and return
// the index after it. They may overwrite all MaxHead bytes.

// put writes code and the low size bytes of v.
func put(base mem.Pointer, n int, code byte, v int64, size uint) int {
	mem.Store8(base, n, code)
	mem.Store64(base, n+1, bits.ReverseBytes64(uint64(v)<<(64-8*size)))
	return n + 1 + int(size)
}

// PutCode writes one byte.
func PutCode(base mem.Pointer, n int, code byte) int {
	mem.Store8(base, n, code)
	return n + 1
}

// PutInt writes an int.
func PutInt(base mem.Pointer, n int, i int32) int {
	switch v := int64(i); {
	case uint64(v+16) < 64:
		return PutCode(base, n, byte(ZeroInt+v))
	case uint64(v+1<<11) < 1<<12:
		return put(base, n, byte(0xc8+v>>8), v, 1)
	case uint64(v+1<<18) < 1<<19:
		return put(base, n, byte(0xd4+v>>16), v, 2)
	default:
		return put(base, n, 'I', v, 4)
	}
}

// PutLong writes a long.
func PutLong(base mem.Pointer, n int, v int64) int {
	switch {
	case v != int64(int32(v)):
		return put(base, n, 'L', v, 8)
	case uint64(v+1<<18) >= 1<<19:
		return put(base, n, longOfInt, v, 4)
	case uint64(v+1<<11) >= 1<<12:
		return put(base, n, byte(0x3c+v>>16), v, 2)
	case uint64(v+8) >= 24:
		return put(base, n, byte(0xf8+v>>8), v, 1)
	}
	return PutCode(base, n, byte(0xe0+v))
}

// PutDouble writes a double.
func PutDouble(base mem.Pointer, n int, v float64) int {
	const limit = 1 << 22 // beyond the range of thousandths, and false for NaN
	if v > -limit && v < limit {
		switch whole := int64(v); {
		case float64(whole) != v || whole != int64(int16(whole)):
			if mills := int64(v * 1000); 0.001*float64(mills) == v && mills == int64(int32(mills)) {
				return put(base, n, Thousandths, mills, 4)
			}
		case uint64(whole) <= 1:
			return PutCode(base, n, byte(doubleZero+whole))
		case whole == int64(int8(whole)):
			return put(base, n, doubleByte, whole, 1)
		default:
			return put(base, n, doubleShort, whole, 2)
		}
	} else if v != v {
		const javaNaN = 0x7ff8 << 48
		return put(base, n, 'D', javaNaN, 8)
	}
	return put(base, n, 'D', int64(math.Float64bits(v)), 8)
}

// DoubleOf returns the double whose head has the given code and number.
func DoubleOf(code byte, v int64) float64 {
	switch code {
	case 'D':
		return math.Float64frombits(uint64(v))
	case Thousandths:
		return 0.001 * float64(v)
	}
	return float64(v)
}

const millisPerMinute = 60000

// PutDate writes a date, given in milliseconds since 1970.
func PutDate(base mem.Pointer, n int, millis int64) int {
	if minutes := millis / millisPerMinute; int64(int32(minutes))*millisPerMinute == millis {
		return put(base, n, 'K', minutes, 4)
	}
	return put(base, n, 'J', millis, 8)
}

// MillisOf returns the time of the date whose head has the given code and number.
func MillisOf(code byte, v int64) int64 {
	if code == 'K' {
		return v * millisPerMinute
	}
	return v
}

// MaxStringChunk, in units, and MaxBinaryChunk are the longest chunks that Java writes.
const (
	MaxStringChunk = 1 << 15
	MaxBinaryChunk = 8189
)

// PutStringHead writes the head of a string's last chunk.
func PutStringHead(base mem.Pointer, n, units int) int {
	switch {
	case units < 32:
		return PutCode(base, n, byte(units))
	case units < 1<<10:
		return put(base, n, byte(mediumString+units>>8), int64(units), 1)
	}
	return PutChunkHead(base, n, 'S', units)
}

// PutBinaryHead writes the head of a binary's last chunk.
func PutBinaryHead(base mem.Pointer, n, size int) int {
	switch {
	case size < 16:
		return PutCode(base, n, byte(ShortBinary+size))
	case size < 1<<10:
		return put(base, n, byte(mediumBinary+size>>8), int64(size), 1)
	}
	return PutChunkHead(base, n, 'B', size)
}

// PutChunkHead writes a code and a length of two bytes.
func PutChunkHead(base mem.Pointer, n int, code byte, length int) int {
	return put(base, n, code, int64(length), 2)
}
