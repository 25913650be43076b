package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"testing"

	"github.com/taut/taut/examples/service/shoppb"
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/json"
)

// An exchange is a request as it goes over the wire, and what must come back.
type exchange struct {
	request []byte
	cutOff  bool // the client stops sending before the end
	status  int
	reply   []byte // if the status is 200
}

// traffic holds each exchange as many times as makes its share.
type traffic []*exchange

func newTraffic(t *testing.T) (all traffic) {
	add := func(weight int, e exchange) {
		for range weight {
			all = append(all, &e)
		}
	}
	formats := append([]httpbody.Format{{MediaTypes: []string{"application/json"}, Append: json.Append}}, bodies.Formats...)
	// As JSON, these orders have from 100 bytes to 1 MB.
	for _, size := range []struct{ items, weight int }{{1, 4000}, {20, 4500}, {120, 1200}, {1000, 280}, {5000, 20}, {20_000, 2}} {
		for _, format := range formats {
			body, reply := encodedOrder(t, format, size.items)
			header := "Content-Type: " + format.MediaTypes[0]
			good, rare := post(header, body), (size.weight+199)/200
			add(size.weight, exchange{request: good, status: 200, reply: reply})
			add(rare, exchange{request: post(header+"\r\nContent-Encoding: gzip", compress(body)), status: 200, reply: reply})
			add(rare, exchange{request: post(header, body[:len(body)-1]), status: 400})
			add(rare, exchange{request: good[:len(good)-len(body)/2], cutOff: true, status: 400})
		}
	}
	add(30, exchange{request: post("Accept: text/html", []byte("{}")), status: 406})
	add(2, exchange{request: post("Content-Encoding: gzip", compress(make([]byte, 2*bodies.Limit))), status: 413})
	add(30, exchange{request: post("Content-Type: text/xml", []byte("<order/>")), status: 415})
	return all
}

func encodedOrder(t *testing.T, format httpbody.Format, items int) (body, reply []byte) {
	order := &shoppb.Order{Customer: "Zoë"}
	for i := range items {
		order.Items = append(order.Items, &shoppb.Item{Name: fmt.Sprint("article ", i), Quantity: 2, Cents: 350})
	}
	body, err := format.Append(nil, order)
	if err == nil {
		order.Total = 700 * int64(items)
		reply, err = format.Append(nil, order)
	}
	if err != nil {
		t.Fatal(err)
	}
	return body, reply
}

func post(header string, body []byte) []byte {
	return fmt.Appendf(nil, "POST /quote HTTP/1.1\r\nHost: shop\r\n%s\r\nContent-Length: %d\r\n\r\n%s", header, len(body), body)
}

func compress(content []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(content)
	_ = w.Close()
	return out.Bytes()
}

// send makes count random exchanges, on one connection for as long as that lasts.
func (all traffic) send(address string, rng *rand.Rand, count int) error {
	for count > 0 {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		replies := bufio.NewReader(conn)
		for open := true; open && count > 0 && err == nil; count-- {
			e := all[rng.IntN(len(all))]
			err, open = e.run(conn.(*net.TCPConn), replies), !e.cutOff
		}
		if _ = conn.Close(); err != nil {
			return err
		}
	}
	return nil
}

func (e *exchange) run(conn *net.TCPConn, replies *bufio.Reader) error {
	_, err := conn.Write(e.request)
	if err == nil && e.cutOff {
		err = conn.CloseWrite()
	}
	if err != nil {
		return err
	}
	resp, err := http.ReadResponse(replies, nil)
	if err != nil {
		return err
	}
	reply := make([]byte, resp.ContentLength)
	if _, err := io.ReadFull(resp.Body, reply); err != nil {
		return err
	}
	if resp.StatusCode != e.status || e.status == http.StatusOK && !bytes.Equal(reply, e.reply) {
		return fmt.Errorf("%.150q: got %s %.150q, want %d %.150q", e.request, resp.Status, reply, e.status, e.reply)
	}
	return nil
}
