package encode

import (
	"bytes"

	"github.com/taut/taut/internal/json/scan"
	"github.com/taut/taut/internal/kernel/mem"
)

// Many a MarshalJSON returns what Marshal gave it. The Encoder of that inner call is then likely
// to be the next in the pool, and its buffer still holds that output, which no user has seen. Text
// that equals it is valid and compact, whoever wrote it, and so is copied without being parsed.

// maxIdle is the length of output from which an inner call's buffers are worth taking back.
const maxIdle = 2 << 10

// adopt writes out, the result of a user's MarshalJSON, if an inner call has just made it and it fits
// within depth open values. Otherwise it returns 0.
func (e *Encoder) adopt(n int, out []byte, depth int) (end int) {
	// In a chain of such calls every level would grow its buffers to nearly the whole output, and keep them.
	isChain := len(out) > max(n, maxIdle)
	if e.misses++; e.misses > 2 && e.misses%patience != 0 && !isChain {
		return 0
	}
	inner := Get()
	if inner.trusted == len(out) && (inner.style.html || !e.style.html) && bytes.Equal(inner.Bytes[:len(out)], out) && fits(out, depth) {
		end, e.misses, e.adopted = e.Write(n, mem.StringOf(out)), 0, true
	}
	if isChain {
		inner.Trim()
		inner.trusted, inner.shapes, inner.unshaped, e.adopted = 0, nil, 0, true
		inner.scratch = nil
		inner.text.Free()
	}
	pool.Put(inner)
	return end
}

// fits reports whether valid text is sure not to nest too deeply within depth open values.
func fits(text []byte, depth int) bool {
	room := scan.MaxDepth - depth
	return len(text)/len("[]") <= room || bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= room
}

// putFirst pools e ahead of the Encoder of its inner call, for an outer call to find.
func (e *Encoder) putFirst() {
	inner := Get()
	e.adopted = false
	pool.Put(e)
	pool.Put(inner)
}
