//go:build !amd64 || purego

package simd

import "github.com/taut/taut/internal/kernel/mem"

// CanLex reports whether a [Lexer] works on this machine.
func CanLex() bool { return false }

// Lex vouches for nothing.
func (l *Lexer) Lex(mem.Pointer, int) { l.Faults = 1 }
