package simd

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
)

func (c checker) pack(t *testing.T, numbers []byte, form VarintForm) []byte {
	count := len(numbers) / form.Size()
	src := tail(c.in, count*form.Size())
	copy(src, numbers)
	var want []byte
	for k := range count {
		want = binary.AppendUvarint(want, form.LoadVarint(mem.Data(src[k*form.Size():])))
	}
	for _, pack := range []func(_, _ mem.Pointer, _ int, _ VarintForm) int{PackVarints, packVarintsGo} {
		out := c.out[:8+len(want)]
		clear(out)
		if n := pack(mem.Add(mem.Data(out), len(out)), mem.Data(src), count, form); n != len(want) || !bytes.Equal(out[8:], want) {
			t.Fatalf("form %d of %x: packed %d bytes %x, want %x", form, src, n, out[8:], want)
		}
	}
	if n, twin := MeasureVarints(mem.Data(src), count, form), measureVarintsGo(mem.Data(src), count, form); n != len(want) || twin != n {
		t.Fatalf("form %d of %x: measured %d bytes, and %d in Go; want %d", form, src, n, twin, len(want))
	}
	return want
}

func (c checker) unpack(t *testing.T, varints []byte, form VarintForm) {
	n := min(len(varints), maxText-8)
	src := tail(c.in, n+8)
	copy(src, varints[:n])
	want, ends := make([]byte, 0, 8*n+8), map[int]int{0: 0} // from bytes read to bytes written
	valid := 0
	for {
		v, size := binary.Uvarint(src[valid:n])
		if size <= 0 {
			break
		}
		want, valid = want[:len(want)+form.Size()], valid+size
		form.StoreVarint(mem.Data(tail(want, form.Size())), v)
		ends[valid] = len(want)
	}
	for _, unpack := range []func(_, _ mem.Pointer, _ int, _ VarintForm) (int, int){UnpackVarints, unpackVarintsGo} {
		out := tail(c.out, len(want)+8)
		clear(out)
		read, written := unpack(mem.Data(out[8:]), mem.Data(src), n, form)
		if len(want) == 0 && read == 0 {
			continue
		}
		if end, ok := ends[read]; !ok || end != written || read != valid && n-read >= BlockSize || !bytes.Equal(out[8:][:written], want[:written]) {
			t.Fatalf("form %d of %x: read %d and wrote %x, want up to %d and %x", form, src[:n], read, out[8:][:written], valid, want)
		}
	}
}

func TestVarints(t *testing.T) {
	c, r := newChecker(t), rand.New(rand.NewPCG(2, 2))
	for range 5000 {
		var numbers []byte
		for range 1 + r.IntN(60) {
			numbers = binary.NativeEndian.AppendUint64(numbers, uint64(int64(r.Uint64())>>r.IntN(64)))
		}
		form := VarintForm(r.IntN(5))
		varints := c.pack(t, numbers, form)
		c.unpack(t, varints, form)
		varints[r.IntN(len(varints))] = byte(r.Uint32())
		c.unpack(t, varints, form)
	}
}

func FuzzVarints(f *testing.F) {
	f.Add(bytes.Repeat([]byte("\x01\xff\x7f\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"), 8), uint8(0))
	c := newChecker(f)
	f.Fuzz(func(t *testing.T, varints []byte, form uint8) {
		c.unpack(t, varints[:min(len(varints), maxText/2)], VarintForm(form%5))
	})
}
