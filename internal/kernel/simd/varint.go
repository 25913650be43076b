package simd

import (
	"math/bits"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/word"
)

// VarintForm is how numbers in memory map to Protobuf's varints. The assembly knows the values.
type VarintForm int

// The forms. Int32 is sign-extended, and the last two are zigzag-coded.
const (
	Int32 VarintForm = iota
	Uint32
	Int64
	Sint32
	Sint64
)

// Size returns the size of a number in memory.
func (f VarintForm) Size() int {
	if f == Int64 || f == Sint64 {
		return 8
	}
	return 4
}

// MaxVarint is the length of the longest varint.
const MaxVarint = 10

// Gather returns the value of the seven low bits of each byte of w.
func Gather(w uint64) uint64 {
	w = w&0x007F007F007F007F | w&0x7F007F007F007F00>>1
	w = w&0x00003FFF00003FFF | w&0x3FFF00003FFF0000>>2
	return w&0x0FFFFFFF | w>>32<<28
}

// scatter is the inverse of Gather, for v < 1<<56.
func scatter(v uint64) uint64 {
	v = v&0x0FFFFFFF | v>>28<<32
	v += v & 0x0FFFC0000FFFC000 * 3
	return v + v&0x3F803F803F803F80
}

// Zigzag maps a signed number to the varint of a sint32 or sint64.
func Zigzag(v int64) uint64 { return uint64(v<<1 ^ v>>63) }

// Unzigzag is the inverse of [Zigzag].
func Unzigzag(v uint64) int64 { return int64(v>>1 ^ -(v & 1)) }

// varintShape is a varint of up to eight bytes that ends a word. The assembly knows its layout.
type varintShape struct {
	payload, continues uint64 // masks
	size, shift        uint64
}

// varintShapes is indexed by a value's count of leading zeros, from 8 on.
var varintShapes = func() (shapes [65]varintShape) {
	for zeros := 8; zeros < len(shapes); zeros++ {
		size := uint64(varintSizes[zeros])
		shift := 64 - 8*size
		shapes[zeros] = varintShape{uint64(lows) << shift, uint64(highs) << shift &^ (1 << 63), size, shift}
	}
	return shapes
}()

// PutShortVarint writes v < 1<<56 so that it ends n bytes before end, and returns
// n plus its length. It may overwrite the 8 bytes before it.
func PutShortVarint(end mem.Pointer, n int, v uint64) int {
	shape := &varintShapes[bits.LeadingZeros64(v|1)]
	mem.Store64(end, -8-n, scatter(v)<<(shape.shift&63)|shape.continues)
	return n + int(shape.size)
}

// PutLongVarint is [PutShortVarint] for v >= 1<<56.
func PutLongVarint(end mem.Pointer, n int, v uint64) int {
	mem.Store8(end, -1-n, 1)
	n += 9 + int(v>>63)
	mem.Store8(end, 8-n, byte(v>>56))
	mem.Store64(end, -n, scatter(v&(1<<56-1))|highs)
	return n
}

// LoadVarint returns the varint for the number at p.
func (f VarintForm) LoadVarint(p mem.Pointer) uint64 {
	switch f {
	case Int64:
		return *(*uint64)(p)
	case Int32:
		return uint64(*(*int32)(p))
	case Uint32:
		return uint64(*(*uint32)(p))
	case Sint32:
		return Zigzag(int64(*(*int32)(p)))
	}
	return Zigzag(*(*int64)(p))
}

// StoreVarint puts the number for the varint v at p.
func (f VarintForm) StoreVarint(p mem.Pointer, v uint64) {
	switch f {
	case Int64:
		*(*uint64)(p) = v
	case Sint32:
		*(*int32)(p) = int32(Unzigzag(uint64(uint32(v))))
	case Sint64:
		*(*int64)(p) = Unzigzag(v)
	default:
		*(*uint32)(p) = uint32(v)
	}
}

// PackVarints writes the count > 0 numbers at src as varints that end at end, and
// returns their length. It may overwrite the 8 bytes before them.
func PackVarints(end, src mem.Pointer, count int, form VarintForm) (written int) {
	if mem.Checked {
		most := count*MaxVarint + 8
		mem.Check(end, -most, most)
		mem.Check(src, 0, count*form.Size())
	}
	return packVarints(end, src, count, form)
}

func packVarintsGo(end, src mem.Pointer, count int, form VarintForm) (written int) {
	for at, size := count*form.Size(), form.Size(); at > 0; at -= size {
		if v := form.LoadVarint(mem.Add(src, at-size)); v < 1<<56 {
			written = PutShortVarint(end, written, v)
		} else {
			written = PutLongVarint(end, written, v)
		}
	}
	return written
}

// varintSizes is indexed by a value's count of leading zeros.
var varintSizes = func() (sizes [65]int) {
	for zeros := range sizes {
		sizes[zeros] = max(1, (64-zeros+6)/7)
	}
	return sizes
}()

// VarintSize returns the length of the varint for v.
func VarintSize(v uint64) int { return varintSizes[bits.LeadingZeros64(v|1)] }

// MeasureVarints returns the length of the count numbers at src as varints.
func MeasureVarints(src mem.Pointer, count int, form VarintForm) (size int) {
	if mem.Checked {
		mem.Check(src, 0, count*form.Size())
	}
	return measureVarints(src, count, form)
}

func measureVarintsGo(src mem.Pointer, count int, form VarintForm) (size int) {
	switch form {
	case Int32, Sint32:
		return measureAs[int32](src, count, form == Sint32)
	case Uint32:
		return measureAs[uint32](src, count, false)
	}
	return measureAs[int64](src, count, form == Sint64)
}

func measureAs[T int32 | uint32 | int64](src mem.Pointer, count int, zigzag bool) (size int) {
	for _, number := range mem.Elements[T](src, count) {
		v := uint64(number)
		if zigzag {
			v = Zigzag(int64(v))
		}
		size += VarintSize(v)
	}
	return size
}

// UnpackVarints decodes varints from the front of the n bytes at src to the numbers at
// dst, and returns the bytes of each that it took. It stops when fewer than BlockSize
// bytes are left, or at a varint that is invalid. It may read 8 bytes past the n.
func UnpackVarints(dst, src mem.Pointer, n int, form VarintForm) (read, written int) {
	if mem.Checked {
		mem.Check(src, 0, n+8)
		mem.Check(dst, 0, countVarints(mem.Bytes(src, 0, n))*form.Size())
	}
	return unpackVarints(dst, src, n, form)
}

func countVarints(b []byte) (count int) {
	for _, c := range b {
		count += int(^c >> 7)
	}
	return count
}

func unpackVarintsGo(dst, src mem.Pointer, n int, form VarintForm) (read, written int) {
	// With the ends in a bitmap, no varint waits for the length of the one before it.
	for size := form.Size(); read+BlockSize <= n; {
		var ends uint64
		for k := 0; k < BlockSize; k += 8 {
			ends |= uint64(gatherHighs(^mem.Load64(src, read+k))) << k
		}
		if ends == 0 {
			break
		}
		for block := read; ends != 0; ends &= ends - 1 {
			length := block + word.TrailingZeros(ends) + 1 - read
			v := Gather(mem.Load64(src, read) & (^uint64(0) >> (max(64-8*length, 0) & 63)))
			if length > 8 {
				rest := uint64(mem.Load16(src, read+8))
				if length == 9 {
					rest &= 0xFF
				}
				if length > MaxVarint || rest >= 0x200 {
					return read, written
				}
				v |= rest&0x7F<<56 | rest>>8<<63
			}
			form.StoreVarint(mem.Add(dst, written), v)
			read, written = read+length, written+size
		}
	}
	return read, written
}
