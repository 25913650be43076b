// Package often has the same waste in many places. Only some of them are reported by default.
package often

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
)

var sink string

func plain(n int) { sink = fmt.Sprint(n) }

func loops(list []int, fail func() error) {
	for _, n := range list {
		sink = fmt.Sprint(n)                 // want `strconv`
		go func() { sink = fmt.Sprint(n) }() // want `strconv`
		plain(n)
		if err := fail(); err != nil {
			sink = fmt.Sprint(n)
		}
		if n < 0 {
			sink = fmt.Sprint(n)
			return
		}
	}
	for range fmt.Sprint(len(list)) {
	}
}

var once sync.Once

func serve(w http.ResponseWriter, r *http.Request) {
	sink = fmt.Sprint(len(r.Host)) // want `strconv`
	helper(1)
	once.Do(func() { plain(len(fmt.Sprint(len(r.Host)))) })
	if err := r.ParseForm(); err != nil {
		plain(1)
	}
}

func helper(n int) { deeper(n) }

func deeper(n int) {
	sink = fmt.Sprint(n) // want `strconv`
	helper(n)
}

func routes(port int) func(*gin.Context) {
	sink = fmt.Sprint(port)
	return func(*gin.Context) { sink = fmt.Sprint(port) } // want `strconv`
}

type (
	service struct{}
	message struct{ n int }
)

func (service) Unary(ctx context.Context, m *message) (*message, error) {
	sink = fmt.Sprint(m.n) // want `strconv`
	return m, nil
}

func (service) Stream(n int, stream interface{ RecvMsg(any) error }) {
	sink = fmt.Sprint(n) // want `strconv`
}

var table = func() (names [9]string) {
	for n := range names {
		names[n] = fmt.Sprint(n)
	}
	return names
}()

func init() {
	for n := range 9 {
		plain(len(fmt.Sprint(n)))
	}
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		sink = fmt.Sprint(len(r.Host)) // want `strconv`
	})
}
