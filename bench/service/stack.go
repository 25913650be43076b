package main

import "net"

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

func stacks() []stack { return []stack{httpStack(), ginStack(), grpcStack()} }
