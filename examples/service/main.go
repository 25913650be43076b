// Service adds up orders, in JSON, Protobuf or Hessian:
//
//	go run ./examples/service
//	curl localhost:8080/quote --json '{"items":[{"name":"tea","quantity":2,"cents":350}]}'
//
// With -H 'Accept: application/x-protobuf' or 'Accept: application/x-hessian', the
// reply comes in that format.
package main

import (
	"errors"
	"flag"
	"log"
	"net/http"
	"time"

	"github.com/taut/taut/examples/service/shoppb"
	"github.com/taut/taut/hessian"
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/httpbody/hessianbody"
	"github.com/taut/taut/httpbody/protobody"
)

var bodies = httpbody.Config{
	Formats:    []httpbody.Format{protobody.Format, hessianbody.Format},
	Limit:      4 << 20,
	Decompress: true,
}

// The generated structs serve all three formats. Hessian needs their Java names.
func init() {
	hessian.Register[shoppb.Order]("shop.Order")
	hessian.Register[shoppb.Item]("shop.Item")
}

func main() {
	address := flag.String("addr", "localhost:8080", "the `address` to listen on")
	flag.Parse()
	server := http.Server{Addr: *address, Handler: routes(), ReadTimeout: time.Minute, WriteTimeout: time.Minute}
	log.Printf("serving POST http://%s/quote", *address)
	log.Fatal(server.ListenAndServe())
}

func routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /quote", func(w http.ResponseWriter, r *http.Request) {
		// Any other error means that the client has gone.
		if failure, ok := errors.AsType[*httpbody.Error](quote(w, r)); ok {
			failure.Reply(w)
		}
	})
	return httpbody.WithArenas(mux) // quote keeps nothing of an order
}

func quote(w http.ResponseWriter, r *http.Request) error {
	var order shoppb.Order
	if err := bodies.Decode(r, &order); err != nil {
		return err
	}
	if err := addUp(&order); err != nil {
		return err
	}
	return bodies.Write(w, r, http.StatusOK, &order)
}

func addUp(order *shoppb.Order) error {
	const maxTotal = 1 << 53 // the most that every JSON client reads exactly
	var total int64
	for _, item := range order.Items {
		if total += int64(item.GetQuantity()) * int64(item.GetCents()); total > maxTotal || total < -maxTotal {
			return &httpbody.Error{Status: http.StatusBadRequest, Err: errors.New("the total is out of range")}
		}
	}
	order.Total = total
	return nil
}
