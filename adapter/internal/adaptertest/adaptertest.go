// Package adaptertest has what the adapters' tests share: inputs, and concurrent
// clients that compare a server on taut with one on the framework's own codec.
package adaptertest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
)

const clients, rounds = 6, 2

// Call sends one input to a server, and describes all of the outcome.
type Call[T any] func(input T) string

// Record returns the outcome of each input.
func Record[T any](inputs []T, call Call[T]) []string {
	outcomes := make([]string, len(inputs))
	for i, input := range inputs {
		outcomes[i] = call(input)
	}
	return outcomes
}

// Expect has several clients send all inputs at once, each in another order.
func Expect[T any](t *testing.T, inputs []T, call Call[T], want []string) {
	t.Helper()
	var group sync.WaitGroup
	for client := range clients {
		group.Go(func() {
			for n := range rounds * len(inputs) {
				i := (n + client*len(inputs)/clients) % len(inputs)
				if got := call(inputs[i]); got != want[i] {
					t.Errorf("input %d:\n got %.400q\nwant %.400q", i, got, want[i])
					return
				}
			}
		})
	}
	group.Wait()
}

// Post returns a Call that posts a body to url. A failure to do so fails the test.
func Post(t *testing.T, url, contentType string) Call[[]byte] {
	transport := &http.Transport{MaxIdleConnsPerHost: clients}
	t.Cleanup(transport.CloseIdleConnections)
	client := http.Client{Transport: transport}
	return func(body []byte) string {
		resp, err := client.Post(url, contentType, bytes.NewReader(body))
		if err != nil {
			t.Error(err)
			return ""
		}
		defer resp.Body.Close() //nolint:errcheck // it is read to its end
		var reply strings.Builder
		if _, err := io.Copy(&reply, resp.Body); err != nil {
			t.Error(err)
		}
		return fmt.Sprintf("%d %s %s", resp.StatusCode, resp.Header.Get("Content-Type"), &reply)
	}
}
