package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// inFlight is the number of requests at a time. With few, a server would often fall
// idle, and pay for being woken.
const inFlight = 32

// A client sends its request, and copies the reply to w. It runs no codec.
type client func(w io.Writer) error

// check makes sure that the server sends the request back.
func check(call client, request []byte) error {
	var reply bytes.Buffer
	if err := call(&reply); err != nil {
		return err
	}
	if got := reply.Bytes(); !bytes.Equal(got, request) && !bytes.Equal(bytes.TrimSuffix(got, []byte("\n")), request) {
		return fmt.Errorf("the reply is not the request: %.200q", got)
	}
	return nil
}

// load runs all clients for a time.
func load(clients []client, length time.Duration) (requests int, err error) {
	var (
		group sync.WaitGroup
		count atomic.Int64
	)
	errs, end := make([]error, len(clients)), time.Now().Add(length)
	for i, call := range clients {
		group.Go(func() {
			for more := true; more; more = errs[i] == nil && time.Now().Before(end) {
				errs[i] = call(io.Discard)
				count.Add(1)
			}
		})
	}
	group.Wait()
	return int(count.Load()), errors.Join(errs...)
}
