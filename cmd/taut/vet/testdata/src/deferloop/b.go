package deferloop

import (
	"container/list"
	"context"
	"database/sql"
	"io"
	"net"
	"net/http"
	"os"
	"time"
)

func poll(ctx context.Context, db *sql.DB, urls []string, sizes map[string]int64) {
	for _, url := range urls {
		resp, err := http.Get(url)
		if err != nil {
			continue
		}
		defer resp.Body.Close() // want `pile up`
		io.Copy(io.Discard, resp.Body)
	}
	for _, name := range urls {
		f, _ := os.Open(name)
		defer func() { _ = f.Close() }() // want `pile up`
		sizes[f.Name()], _ = io.Copy(io.Discard, f)
	}
	for _, query := range urls {
		if rows, err := db.Query(query); err == nil {
			defer rows.Close() // want `pile up`
			rows.Next()
		}
	}
	for range time.Tick(time.Second) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel() // want `pile up`
		db.PingContext(ctx)
	}
}

type merger struct{ inputs []io.Reader }

func (m *merger) Add(r io.Reader) { m.inputs = append(m.inputs, r) }

func keptForLater(names []string, m *merger, ports *list.List) {
	for _, name := range names {
		f, _ := os.Open(name)
		defer f.Close()
		m.Add(f)
	}
	var parts []string
	for range names {
		f, _ := os.CreateTemp("", "part")
		defer os.Remove(f.Name())
		parts = append(parts, f.Name())
	}
	// Each listener keeps its port from the next.
	for range names {
		l, _ := net.Listen("tcp", "localhost:0")
		defer l.Close()
		ports.PushBack(l.Addr().String())
	}
	var free []int
	for range names {
		l, _ := net.Listen("tcp", "localhost:0")
		defer l.Close()
		port := l.Addr().(*net.TCPAddr).Port
		free = append(free, port)
	}
	var files []io.Reader
	for _, name := range names {
		var r io.ReadCloser
		r, _ = os.Open(name)
		defer r.Close()
		files = append(files, r.(io.Reader))
	}
}
