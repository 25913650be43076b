package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"

	"github.com/taut/taut/httpbody"
)

const jsonType = "application/json"

// httpStack is net/http. The peers get the pooled bodies too, as formats of httpbody.
func httpStack() stack {
	serve := func(h http.Handler) func(net.Listener) error {
		return func(l net.Listener) error { return http.Serve(l, h) }
	}
	return stack{name: "http", request: jsonRequest, dial: dialHTTP, contenders: []contender{
		{"standard", serve(handler(echoStandard))},
		{"taut", serve(echoWith(httpbody.Config{}))},
		{"taut" + inArena, serve(httpbody.WithArenas(echoWith(httpbody.Config{})))},
		{"goccy", serve(echoWithPeer(goccy.Unmarshal, func(w io.Writer, v any) error { return goccy.NewEncoder(w).Encode(v) }))},
		{"sonic", serve(echoWithPeer(sonic.ConfigStd.Unmarshal, func(w io.Writer, v any) error { return sonic.ConfigStd.NewEncoder(w).Encode(v) }))},
		{noCodec, serve(handler(echoBytes))},
	}}
}

// handler replies with the error that it returns.
type handler func(http.ResponseWriter, *http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		http.Error(w, err.Error(), httpbody.Status(err))
	}
}

func echoStandard(w http.ResponseWriter, r *http.Request) error {
	page := records.NewTarget()
	if err := json.NewDecoder(r.Body).Decode(page); err != nil {
		return err
	}
	w.Header().Set("Content-Type", jsonType)
	return json.NewEncoder(w).Encode(page)
}

func echoWith(bodies httpbody.Config) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		page := records.NewTarget()
		if err := bodies.Decode(r, page); err != nil {
			return err
		}
		return bodies.Write(w, r, http.StatusOK, page)
	}
}

func echoWithPeer(unmarshal func([]byte, any) error, encode func(io.Writer, any) error) handler {
	return echoWith(httpbody.Config{Formats: []httpbody.Format{{
		MediaTypes: []string{jsonType},
		Unmarshal:  unmarshal,
		Append: func(dst []byte, v any) ([]byte, error) {
			out := bytes.NewBuffer(dst)
			err := encode(out, v)
			return out.Bytes(), err
		},
	}}})
}

func echoBytes(w http.ResponseWriter, r *http.Request) error {
	body, err := httpbody.Read(r.Body, httpbody.DefaultLimit)
	if err != nil {
		return err
	}
	defer body.Release()
	w.Header().Set("Content-Type", jsonType)
	_, err = w.Write(body.Bytes())
	return err
}

// dialHTTP makes clients that write a ready-made request, since those of net/http
// cost more than the server and could not keep it busy.
func dialHTTP(address string, body []byte) (clients []client, hangUp func(), err error) {
	request := fmt.Appendf(nil, "POST / HTTP/1.1\r\nHost: %s\r\nContent-Type: %s\r\nAccept: */*\r\nContent-Length: %d\r\n\r\n%s",
		address, jsonType, len(body), body)
	var conns []net.Conn
	hangUp = func() {
		for _, conn := range conns {
			_ = conn.Close()
		}
	}
	for range inFlight {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			hangUp()
			return nil, nil, err
		}
		conns = append(conns, conn)
		replies := bufio.NewReaderSize(conn, 64<<10)
		clients = append(clients, func(w io.Writer) error {
			if _, err := conn.Write(request); err != nil {
				return err
			}
			resp, err := http.ReadResponse(replies, nil)
			if err != nil {
				return err
			}
			if _, err = io.Copy(w, resp.Body); err == nil && resp.StatusCode != http.StatusOK {
				err = errors.New(resp.Status)
			}
			return err
		})
	}
	return clients, hangUp, nil
}
