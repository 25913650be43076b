// Package scan is JSON's syntax: it holds input in a form that is quick to walk,
// and finds, checks and reformats tokens and values in it.
//
// Functions take the index of a token and return the index after it, or [Bad].
// They do not say what is wrong: encoding/json words syntax errors.
package scan

import (
	"io"
	"unicode/utf8"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/kernel/bufpool"
	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/kernel/simd"
	"github.com/taut/taut/internal/kernel/word"
)

// Bad is the index that stands for invalid or missing input. Any negative index means to stop.
const Bad = -1

// Stop is the index for a fault that is not of syntax, such as the one that [Text.Repeated] tells of.
const Stop = Bad - 1

// MaxDepth is the deepest nesting that is accepted.
const MaxDepth = 10000

const (
	// padding is how many zero bytes follow the text. No token holds a zero, so
	// every fast path fails at the end, and its slow path asks for more input.
	// Where none can come, a decoder may make the first a space, which ends a number.
	padding = 128
	// window is how much is copied or read, and then indexed while it is in the cache.
	window = 32 << 10
	// minRead is the least room worth offering to a reader.
	minRead = 512
	// maxLeap is by how many times a stream's buffer may grow on a guess.
	maxLeap = 16
)

// Text is a padded copy of the input, with two bitmaps of it. The zero Text is
// ready for [Text.Load] or [Text.Stream].
type Text struct {
	// Base is the first byte. It may change whenever a method reads more input.
	Base mem.Pointer
	// stops marks the bytes that end a plain run in a string: quotes, backslashes,
	// control bytes, and high bytes that are not known to be valid UTF-8.
	stops mem.Pointer
	// solids marks the bytes that are not white space.
	solids mem.Pointer
	// End is the length of the input so far.
	End int
	// Depth is the number of open arrays and objects.
	Depth int
	// ReadErr is the error that keeps more input from being read.
	ReadErr error
	// Source, if not nil, has more input.
	Source io.Reader
	// Strict is set by [Text.BeStrict]. Repeated is then 0, or an index in a member whose name its object already has.
	Strict   bool
	Repeated int

	pending   []byte // what [Text.LoadLazily] has not yet taken
	hasHigh   bool
	names     []name // of the open objects: see [Names]
	tables    []uint32
	capacity  int
	buffer    *bufpool.Buffer
	lastLarge int                        // the length of the last text that needed a large buffer
	spaced    bool                       // Skip has passed white space
	closers   []byte                     // Skip's stack
	unquoted  *bufpool.Buffer            // Unquote's result
	compacted *bufpool.Buffer            // Compact's result
	short     [minSweep + shortCopy]byte // takes the place of that for a short text
}

// Load replaces the text with a copy of data.
func (t *Text) Load(data []byte) { t.take(t.prepare(data)) }

// LoadLazily is [Text.Load] that takes only the start of data at once, and the rest as it is read.
// So a call that stops early does not pay for the whole.
func (t *Text) LoadLazily(data []byte) {
	const first = 4 << 10
	if data = t.prepare(data); len(data) > first {
		data, t.pending = data[:first], data[first:]
	}
	t.take(data)
}

// LoadRest takes all that LoadLazily has left.
func (t *Text) LoadRest() {
	for t.pending != nil {
		t.ReadMore()
	}
}

func (t *Text) prepare(data []byte) []byte {
	if mem.Checked {
		data = mem.Input(data)
	}
	t.End, t.Depth, t.hasHigh = 0, 0, false
	if len(data) >= t.capacity {
		t.move(0, len(data))
	}
	return data
}

// take appends data to a text of whole blocks.
func (t *Text) take(data []byte) {
	for len(data) >= simd.BlockSize {
		n := min(len(data), window) &^ (simd.BlockSize - 1)
		t.End += n
		t.index(mem.Data(data), t.End-n, n/simd.BlockSize)
		data = data[n:]
	}
	t.extend(copy(mem.Bytes(t.Base, t.End, simd.BlockSize), data))
}

// Stream replaces the text with a copy of start, which source continues.
func (t *Text) Stream(start []byte, source io.Reader) {
	t.Load(start)
	t.Source = source
}

// Release forgets the source and any large memory, so that t can be pooled.
func (t *Text) Release() { t.release(bufpool.MaxHeld) }

// ReleaseAll is [Text.Release] for a text whose next user may wait for long. It keeps only the smallest of buffers.
func (t *Text) ReleaseAll() { t.release(bufpool.MinSize) }

// Free gives back all of the memory of t.
func (t *Text) Free() { t.release(0) }

func (t *Text) release(maxKept int) {
	t.Source, t.ReadErr = nil, nil
	if t.Strict {
		t.Strict, t.pending, t.names, t.tables = false, nil, t.names[:0], t.tables[:0]
		t.trimNames(maxKeptNames)
	}
	if t.compacted != nil || t.capacity > maxKept || t.unquoted.Size() > maxKept {
		t.releaseBuffers(maxKept)
	}
}

func (t *Text) releaseBuffers(maxKept int) {
	t.compacted.Release()
	t.compacted = nil
	t.dropUnquoted()
	if t.capacity > maxKept {
		t.buffer.Release()
		*t = Text{lastLarge: t.End}
	}
}

// ReadMore appends input from the source, and reports whether there was any.
func (t *Text) ReadMore() bool {
	if data := t.pending; data != nil {
		n := min(len(data), t.End, window)
		if t.pending = data[n:]; n == len(data) {
			t.pending = nil
		}
		t.take(data[:n])
		return true
	}
	for t.Source != nil && t.ReadErr == nil {
		if t.capacity-t.End < minRead {
			size := t.End + t.End/2
			// Each step indexes the text again, and a server's large bodies tend to be alike.
			t.move(0, max(size, min(t.lastLarge/maxLeap, t.End)*maxLeap+minRead))
		}
		n, err := t.Source.Read(mem.Bytes(t.Base, t.End, min(t.capacity-t.End, 2*window)))
		if n < 0 || n > t.capacity-t.End {
			panic("json: reader returned an impossible count")
		}
		t.extend(n) // even if n is 0, since a reader may scribble on the padding
		if n == 0 || !dialect.DataHidesReadError {
			t.ReadErr = err
		}
		if n > 0 {
			return true
		}
	}
	return false
}

// Forget may drop the text before i, and returns by how much indexes have moved.
// It waits until little is left to move, so a stream takes linear time, and room
// for a few of its values.
func (t *Text) Forget(i int) (dropped int) {
	if i < t.capacity/2 || i < 8*(t.End-i) {
		return 0
	}
	t.move(i, max(t.End-i, min(t.capacity, bufpool.MaxHeld/2)))
	if t.unquoted.Size() > bufpool.MaxHeld {
		t.dropUnquoted()
	}
	return i
}

// Excise puts an empty string in the place of the value from from to to, and moves to a buffer
// that suits the rest. It returns the index after that string.
func (t *Text) Excise(from, to int) int {
	text := t.Bytes(0, t.End)
	next := from + copy(text[from:], `""`)
	t.End = next + copy(text[next:], text[to:])
	t.moveTo(bufpool.GetSnug(bufferSize(t.End)), 0)
	t.closers = nil
	t.dropUnquoted()
	t.trimNames(maxFiltered)
	return next
}

// move puts the text from index from on into a buffer with room for size bytes.
func (t *Text) move(from, size int) { t.moveTo(bufpool.Get(bufferSize(size)), from) }

// bufferSize returns what a text of that size needs, with its padding and bitmaps.
func bufferSize(size int) int { return size + size/4 + 2*padding + 2*simd.BlockSize }

func (t *Text) moveTo(buffer *bufpool.Buffer, from int) {
	old, kept := t.buffer, mem.Bytes(t.Base, from, t.End-from)
	t.buffer = buffer
	t.capacity = (len(t.buffer.Bytes) - 2*padding) / 5 * 4 &^ (simd.BlockSize - 1)
	t.Base = mem.Data(t.buffer.Bytes)
	t.stops = mem.Add(t.Base, t.capacity+padding)
	t.solids = mem.Add(t.stops, (t.capacity+padding)/8)
	if mem.Checked {
		t.declare()
	}
	t.End = 0
	t.extend(copy(t.buffer.Bytes, kept))
	old.Release()
}

// declare tells the checks of mem where the parts of the buffer end.
func (t *Text) declare() {
	size := t.capacity + padding
	mem.Declare("padded text", t.Base, size)
	mem.Declare("bitmap of stops", t.stops, size/8)
	mem.Declare("bitmap of solids", t.solids, size/8)
}

// extend takes in the n bytes that were put after the end.
func (t *Text) extend(n int) {
	from := t.End &^ (simd.BlockSize - 1)
	t.End += n
	*mem.At[[padding]byte](t.Base, t.End) = [padding]byte{}
	t.index(mem.Add(t.Base, from), from, int(uint(t.End-from)/simd.BlockSize)+1)
}

// index takes the blocks at src as the text from index from on.
func (t *Text) index(src mem.Pointer, from, blocks int) {
	if simd.Index(mem.Add(t.Base, from), src, blocks, mem.Add(t.stops, from>>3), mem.Add(t.solids, from>>3)) {
		t.markBadUTF8(from)
	}
}

// markBadUTF8 makes strings stop at each high byte from index from on, unless it
// is known to be part of a valid rune.
func (t *Text) markBadUTF8(from int) {
	t.hasHigh = true
	for back := range min(utf8.UTFMax, from+1) {
		if utf8.RuneStart(t.Byte(from - back)) {
			from -= back
			break
		}
	}
	text := mem.String(t.Base, from, t.End-from)
	text = text[:len(text)-simd.CutRune(text)]
	if simd.CheckUTF8(text)&simd.Invalid == 0 {
		from += len(text)
	}
	for i := from; i < t.End; i++ {
		*mem.At[byte](t.stops, i>>3) |= t.Byte(i) >> 7 << (i & 7)
	}
}

// Byte returns the byte at i, which is zero at the end.
func (t *Text) Byte(i int) byte { return mem.Load8(t.Base, i) }

// Bytes returns the text from i to end. It is valid until more input is read.
func (t *Text) Bytes(i, end int) []byte { return mem.Bytes(t.Base, i, end-i) }

// Await is like [Text.Byte], but reads more input at the end.
func (t *Text) Await(i int) byte {
	if i == t.End {
		t.ReadMore()
	}
	return t.Byte(i)
}

// maxHop is the farthest that one look at a bitmap sees.
const maxHop = 56

func hop(bitmap mem.Pointer, i int) int {
	return i + word.TrailingZeros(mem.Load64(bitmap, i>>3)>>(i&7)|1<<maxHop)
}

// HopSpace passes up to maxHop bytes of white space.
func (t *Text) HopSpace(i int) int { return hop(t.solids, i) }

// HopPlain passes up to maxHop bytes of a string that stand for themselves.
func (t *Text) HopPlain(i int) int { return hop(t.stops, i) }

// SkipSpace returns the index of the next token, or End if there is none.
func (t *Text) SkipSpace(i int) int {
	if t.Byte(i) > ' ' {
		return i
	}
	return t.skipSpace(i)
}

func (t *Text) skipSpace(i int) int {
	for {
		next := t.HopSpace(i)
		if t.Byte(next) > ' ' || next-i < maxHop && (next < t.End || !t.ReadMore()) {
			return next
		}
		i = next
	}
}
