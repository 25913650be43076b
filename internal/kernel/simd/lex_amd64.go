//go:build !purego

package simd

import (
	"golang.org/x/sys/cpu"

	"github.com/taut/taut/internal/kernel/mem"
)

var canLex = hasFastPDEP && cpu.X86.HasPCLMULQDQ

// CanLex reports whether a [Lexer] works on this machine.
func CanLex() bool { return canLex }

// Lex takes the next blocks of the text, from 1 to LexBlocks. Count must be under 64.
func (l *Lexer) Lex(text mem.Pointer, blocks int) {
	if mem.Checked {
		mem.Check(text, 0, blocks*BlockSize)
	}
	lex(l, text, blocks)
}

//go:noescape
func lex(l *Lexer, text mem.Pointer, blocks int)
