//go:build (amd64 || arm64) && !purego

package simd

// utf8Faults is for the method of Keiser and Lemire. Each bit stands for one kind
// of wrong pair of bytes, and is set in three tables: for the high and the low
// nibble of the first byte, and the high nibble of the second. A pair is wrong
// if a bit is set in all three. The top bit marks two continuation bytes, which
// are right exactly where a lead byte two or three places back calls for them.
//
//nolint:unused // the assembly uses it
var utf8Faults = func() (tables [3][32]byte) {
	const all, ascii, continuation, lead = 0xFFFF, 0x00FF, 0x0F00, 0xF000 // sets of nibbles
	for bit, nibbles := range [8][3]uint16{
		{lead, all, ascii | lead},                 // a lead byte with no continuation
		{ascii, all, continuation},                // a continuation with no lead byte
		{1 << 0xC, 1<<0 | 1<<1, continuation},     // two bytes for ASCII
		{1 << 0xE, 1 << 0, 1<<0x8 | 1<<0x9},       // three bytes where two would do
		{1 << 0xE, 1 << 0xD, 1<<0xA | 1<<0xB},     // a surrogate
		{1 << 0xF, 0xFFE0 | 1<<0, 1 << 0x8},       // four bytes where three would do, or F5 and up
		{1 << 0xF, 0xFFF0, continuation &^ 0x100}, // past U+10FFFF
		{continuation, all, continuation},
	} {
		for table, set := range nibbles {
			for i := range tables[table] {
				tables[table][i] |= byte(set >> (i % 16) & 1 << bit)
			}
		}
	}
	return tables
}()
