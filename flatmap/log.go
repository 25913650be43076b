package flatmap

import "github.com/taut/taut/internal/kernel/mem"

// ref is where a record is: the number of its chunk, and its offset there.
type ref uint64

const (
	refSize    = 5
	offsetBits = 20
	minChunk   = 256
	maxChunk   = 1 << offsetBits
	maxChunks  = 1 << (8*refSize - offsetBits)
)

func (r ref) chunk() int  { return int(r >> offsetBits) }
func (r ref) offset() int { return int(r & (maxChunk - 1)) }

// A record is a header, a key and a value. The header is a byte with the key's
// length and deadBit. After longKey, the length follows in eight bytes.
const (
	deadBit = 0x80
	longKey = 0x7f
)

// chunk is a run of records. Its memory is never reused, so an iteration can go on
// reading one that has left the log.
type chunk struct {
	data   []byte // with a byte to spare, so that an empty value has an address in it
	number int
	// start is that of the first record that counts. Those before it are dead, or have moved.
	start, end int
	wasted     int // bytes
}

// recordLog holds the records, each at the end of the log when it was added or moved.
type recordLog struct {
	valueSize int
	chunks    []*chunk // nil where a number is free
	free      []int
	tail      *chunk // gets the next record
	live      int    // bytes
	// wasteful holds the chunks that are half wasted, to be emptied in turn.
	wasteful []*chunk
}

// at returns the address of the record at r.
func (l *recordLog) at(r ref) mem.Pointer {
	return (*mem.Index(l.chunks, r.chunk())).at(r.offset())
}

func (c *chunk) at(offset int) mem.Pointer { return mem.Add(mem.Data(c.data), offset) }

// keyOf returns where the key of a record starts in it, and its length.
func keyOf(record mem.Pointer) (start, length int) {
	if length = int(mem.Load8(record, 0) &^ deadBit); length == longKey {
		return 1 + 8, int(mem.Load64(record, 1))
	}
	return 1, length
}

func isDead(record mem.Pointer) bool { return mem.Load8(record, 0)&deadBit != 0 }

// read returns the parts of a record, and its size.
func (l *recordLog) read(record mem.Pointer) (key string, value mem.Pointer, size int) {
	start, length := keyOf(record)
	return mem.TrustedString(mem.Add(record, start), length), mem.Add(record, start+length), start + length + l.valueSize
}

// add appends a record, and returns the address for its value.
func (l *recordLog) add(key string) (r ref, value mem.Pointer) {
	header := 1
	if len(key) >= longKey {
		header += 8
	}
	size := header + len(key) + l.valueSize
	c := l.tail
	if c == nil || size >= len(c.data)-c.end {
		c = l.chunkFor(size)
	}
	r, record := ref(c.number)<<offsetBits|ref(c.end), c.at(c.end)
	c.end += size
	l.live += size
	if mem.Store8(record, 0, byte(min(len(key), longKey))); header > 1 {
		mem.Store64(record, 1, uint64(len(key)))
	}
	copy(mem.Bytes(record, header, len(key)), key)
	return r, mem.Add(record, header+len(key))
}

// chunkFor adds a chunk. It is an eighth of the log or less, and a record that would
// take over an eighth of that gets its own: so little memory is ever left unused.
func (l *recordLog) chunkFor(size int) *chunk {
	c := new(chunk)
	if shared := min(max(l.live/8, minChunk), maxChunk); size > shared/8 {
		c.data = make([]byte, size+1)
	} else {
		if l.tail != nil {
			l.waste(l.tail, len(l.tail.data)-l.tail.end)
		}
		c.data, l.tail = make([]byte, shared), c
	}
	if last := len(l.free) - 1; last >= 0 {
		c.number, l.free = l.free[last], l.free[:last]
	} else if c.number, l.chunks = len(l.chunks), append(l.chunks, nil); c.number == maxChunks {
		panic("flatmap: the map is too large")
	}
	l.chunks[c.number] = c
	return c
}

// kill marks the record at r as dead, and returns its size.
func (l *recordLog) kill(r ref) (size int) {
	c := l.chunks[r.chunk()]
	_, _, size = l.read(c.at(r.offset()))
	c.data[r.offset()] |= deadBit
	l.live -= size
	if r.offset() == c.start {
		l.skipDead(c)
	}
	l.waste(c, size)
	return size
}

// skipDead spares later iterations the dead records at the front of c.
func (l *recordLog) skipDead(c *chunk) {
	for c.start < c.end && isDead(c.at(c.start)) {
		_, _, size := l.read(c.at(c.start))
		c.start += size
	}
}

// waste notes that size more bytes of c are of no use.
func (l *recordLog) waste(c *chunk, size int) {
	half := len(c.data) / 2
	if c.wasted += size; c.wasted >= half && c.wasted-size < half {
		l.wasteful = append(l.wasteful, c)
		if c == l.tail {
			l.tail = nil
		}
	}
}
