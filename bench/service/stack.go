package main

import (
	"net"
	"slices"
)

// A stack is a kind of server, with the codecs that it is measured with.
type stack struct {
	name       string
	contenders []contender // the standard one first
	// request returns a message of about size bytes.
	request func(size int) ([]byte, error)
	// dial returns clients that send the request to the server at address.
	dial func(address string, request []byte) (clients []client, hangUp func(), err error)
}

type contender struct {
	name  string
	serve func(net.Listener) error
}

const noCodec = "no codec"

// inArena ends the name of a contender that is another one with arenas.
const inArena = ", arena"

// arenaPairs returns st with only the contenders that have arenas, and their twins with none.
func (st stack) arenaPairs() stack {
	var pairs []contender
	for _, c := range st.contenders {
		if twin := st.twinOf(c); twin >= 0 {
			pairs = append(pairs, st.contenders[twin], c)
		}
	}
	st.contenders = pairs
	return st
}

// twinOf returns the index of the contender that is c with no arenas, or -1 if c has none.
func (st stack) twinOf(c contender) int {
	return slices.IndexFunc(st.contenders, func(twin contender) bool { return twin.name+inArena == c.name })
}

func stacks() []stack { return []stack{httpStack(), ginStack(), grpcStack()} }
