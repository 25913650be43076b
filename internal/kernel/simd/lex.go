package simd

// LexBlocks is the most blocks that one call of [Lexer.Lex] takes.
const LexBlocks = 16

// Lexer splits JSON into tokens, a block at a time and with no branch for each
// token. It checks strings, and numbers up to their exponents. The zero Lexer is
// at the start of a text. The assembly knows its layout.
//
// Bitmaps only pay with vectors, so the portable twin is not a Lexer, but the check
// of one token after another in package scan.
type Lexer struct {
	// Faults is not zero once something is wrong.
	Faults uint64
	// Count is the number of tokens in Tokens. The caller takes them out, and leaves
	// the bits after the last one zero.
	Count uint64

	// What one block hands to the next:
	inString uint64  //nolint:unused // all ones or zero
	escaped  uint64  //nolint:unused // 1 if its first byte follows a backslash
	hexOwed  uint64  //nolint:unused // its bytes that belong to a \u escape
	carries  [8]byte //nolint:unused // of shifts and sums

	// Blocks describes each block of the last call.
	Blocks [LexBlocks]LexedBlock
	// Tokens has one bit for each token, in order.
	Tokens [LexBlocks + 2]TokenKinds
}

// LexedBlock has one bit for each byte of a block. None is set within a string.
type LexedBlock struct {
	// Words marks where an unquoted token stops being digits, points and minus signs.
	// The rest of that token is not checked.
	Words uint64
	// Spaces marks white space.
	Spaces uint64
	// Marks marks brackets, braces, commas and colons.
	Marks uint64
}

// TokenKinds tells the kinds of 64 tokens.
//
//	        {  }  [  ]  :  ,  string  other
//	Curly   1  1  0  0  1  1  0       0
//	Square  0  0  1  1  1  1  0       0
//	First   1  0  1  0  1  0  1       0
type TokenKinds struct{ Curly, Square, First uint64 }
