package mem_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
)

// counting returns the bytes 1, 2, 3 and so on.
func counting(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(i + 1)
	}
	return b
}

func TestWordsAreLittleEndianAtAnyAddress(t *testing.T) {
	for i := range 8 {
		b := make([]byte, 32)
		p := mem.Data(b)
		mem.Store8(p, i, 0x01)
		mem.Store16(p, i+1, 0x0302)
		mem.Store32(p, i+3, 0x07060504)
		mem.Store64(p, i+7, 0x0f0e0d0c0b0a0908)
		if want := slices.Concat(make([]byte, i), counting(15), make([]byte, 17-i)); !bytes.Equal(b, want) {
			t.Errorf("stores at %d give %x, want %x", i, b, want)
		}
		if mem.Load8(p, i) != 0x01 || mem.Load16(p, i) != 0x0201 || mem.Load32(p, i) != 0x04030201 || mem.Load64(p, i) != 0x0807060504030201 {
			t.Errorf("a load at %d of %x is wrong", i, b)
		}
		want := [2]float64{1.5, -2}
		if mem.Store(p, i, want); mem.Load[[2]float64](p, i) != want {
			t.Errorf("Load at %d does not return what Store wrote", i)
		}
	}
}

func TestCopiesWriteTheirSizeAndNoMore(t *testing.T) {
	for size, copyTo := range map[int]func(dst, src mem.Pointer){32: mem.Copy32, 64: mem.Copy64} {
		dst := make([]byte, size+2)
		copyTo(mem.Data(dst[1:]), mem.Data(counting(size+1)))
		if want := slices.Concat([]byte{0}, counting(size), []byte{0}); !bytes.Equal(dst, want) {
			t.Errorf("got %x, want %x", dst, want)
		}
	}
}

func TestShortTextsOfEveryLength(t *testing.T) {
	for n := 4; n <= 16; n++ {
		put := mem.Put4
		if n > 8 {
			put = mem.Put8
		}
		text, b := string(counting(n)), make([]byte, n+1)
		if put(mem.Data(b), text); string(b) != text+"\x00" {
			t.Errorf("%x was written as %x", text, b)
		}
	}
}

func TestIsZeroSeesEveryByte(t *testing.T) {
	for n := range 100 {
		for i := range n + 1 {
			b := make([]byte, n+1)
			b[i] = 1
			if got := mem.IsZero(mem.Data(b), n); got != (i == n) {
				t.Errorf("IsZero of %d bytes with byte %d set = %v", n, i, got)
			}
		}
	}
}

func TestOverlap32SeesEveryByte(t *testing.T) {
	for i := range 33 {
		a, b := bytes.Repeat([]byte{1}, 33), bytes.Repeat([]byte{2}, 33)
		b[i] = 3
		if got := mem.Overlap32(mem.Data(a), mem.Data(b)); got != (i < 32) {
			t.Errorf("with a common bit in byte %d: %v", i, got)
		}
	}
}

func TestViewsShareMemory(t *testing.T) {
	b := []byte("abcdef")
	p := mem.Data(b)
	part, text, trusted, whole := mem.Bytes(p, 1, 2), mem.String(p, 1, 2), mem.TrustedString(p, 2), mem.StringOf(b)
	if &part[0] != &b[1] || cap(part) != 2 || text != "bc" || trusted != "ab" || whole != "abcdef" ||
		mem.StringData(text) != mem.Add(p, 1) || &mem.BytesOf(whole)[0] != &b[0] {
		t.Errorf("views of %q: %q, %q, %q, %q", b, part, text, trusted, whole)
	}
	words := make([]uint32, 1, 3)
	all := mem.Elements[uint32](mem.Data(words), 3)
	if mem.Index(words, 2) != &all[2] || mem.Next(&all[0]) != &all[1] || mem.At[uint32](mem.Data(words), 8) != &all[2] {
		t.Error("an element has the wrong address")
	}
}

func TestWithin(t *testing.T) {
	b := make([]byte, 8)
	for from := range b {
		for to := from + 1; to <= len(b); to++ {
			if got := mem.Within(b[from:to], b[2:6]); got != (from >= 2 && to <= 6) {
				t.Errorf("Within(b[%d:%d], b[2:6]) = %v", from, to, got)
			}
		}
	}
}

func TestSliceHasTheLayoutOfSlices(t *testing.T) {
	s, text := make([]int, 2, 3), "abcd"
	header := (*mem.Slice)(mem.Pointer(&s))
	if *header != (mem.Slice{Data: mem.Data(s), Len: 2, Cap: 3}) || *mem.At[int](mem.Pointer(&text), mem.LenOffset) != len(text) {
		t.Errorf("the header is %+v, or a string's length is elsewhere", *header)
	}
	if *header = mem.EmptySlice(); s == nil || cap(s) != 0 {
		t.Errorf("the empty slice is %#v", s)
	}
}

func TestInterfacesComeApartAndTogether(t *testing.T) {
	for _, c := range []struct {
		v      any
		direct bool
	}{{1000, false}, {"text", false}, {[]int{1}, false}, {new(1), true}, {map[int]int{1: 2}, true}, {struct{ p *int }{new(1)}, true}} {
		typ, data := mem.Unpack(c.v)
		if typ != mem.TypeOf(reflect.TypeOf(c.v)) || data != *(*mem.Pointer)(mem.DataWord(mem.Pointer(&c.v))) ||
			!reflect.DeepEqual(mem.Pack(typ, data), c.v) || mem.IsDirect(reflect.TypeOf(c.v)) != c.direct {
			t.Errorf("wrong words for %T", c.v)
		}
	}
	n, ref := 1, mem.RefTo(reflect.TypeFor[int]())
	if ref.Value(mem.Pointer(&n)).SetInt(2); n != 2 || ref.Pointer(mem.Pointer(&n)) != any(&n) {
		t.Error("a Ref does not reach its value")
	}
}
