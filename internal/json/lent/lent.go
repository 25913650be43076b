// Package lent finds the call of taut's that has given a coder of jsontext to a user's
// method, when that method hands the coder back.
package lent

import (
	"reflect"
	"sync/atomic"
)

// Coders has the loans of coders of type C, by calls whose state is of type S. It is only a cache:
// of two loans that share a slot one is not found, and the reference then does its work.
type Coders[C, S any] struct {
	slots [256]atomic.Pointer[Loan[C, S]]
}

// A Loan belongs to one state, and may be used again.
type Loan[C, S any] struct {
	coder atomic.Pointer[C] // which other goroutines compare with theirs
	state *S
}

func (c *Coders[C, S]) slot(coder *C) *atomic.Pointer[Loan[C, S]] {
	return &c.slots[uint64(reflect.ValueOf(coder).Pointer())*0x9E3779B97F4A7C15>>56]
}

// Lend starts a loan. It must be ended even after a panic, or it keeps the state alive.
func (c *Coders[C, S]) Lend(loan *Loan[C, S], coder *C, state *S) {
	if loan.state = state; loan.coder.Load() != coder {
		loan.coder.Store(coder)
	}
	c.slot(coder).Store(loan)
}

// End ends a loan.
func (c *Coders[C, S]) End(loan *Loan[C, S]) { c.slot(loan.coder.Load()).CompareAndSwap(loan, nil) }

// Find returns the state that has lent coder, or nil.
func (c *Coders[C, S]) Find(coder *C) *S {
	if loan := c.slot(coder).Load(); loan != nil && loan.coder.Load() == coder {
		return loan.state
	}
	return nil
}
