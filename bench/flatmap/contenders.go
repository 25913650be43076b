package main

import (
	"encoding/binary"
	"strings"

	"github.com/VictoriaMetrics/fastcache"
	"github.com/cockroachdb/swiss"

	"github.com/taut/taut/flatmap"
	"github.com/taut/taut/internal/kernel/mem"
)

// A subject is a map from string to int. It owns its keys, which it is given as
// parts of an input, so a map that keeps the caller's string must clone it.
type subject struct {
	set    func(key string, value int)
	get    func(key string) (int, bool)
	delete func(key string)
	// offHeap returns the bytes that it holds outside Go's heap. It may be nil.
	offHeap func() int64
}

type contender struct {
	name string
	make func(hint int) subject
}

var contenders = []contender{
	{"flatmap", func(hint int) subject {
		m := flatmap.New[int](hint)
		return subject{
			set:    func(key string, value int) { m.Set(key, value) },
			get:    func(key string) (int, bool) { return m.Get(key) },
			delete: m.Delete,
		}
	}},
	{"built-in", func(hint int) subject {
		m := make(map[string]int, hint)
		return subject{
			set:    func(key string, value int) { m[strings.Clone(key)] = value },
			get:    func(key string) (int, bool) { value, ok := m[key]; return value, ok },
			delete: func(key string) { delete(m, key) },
		}
	}},
	{"swiss", func(hint int) subject {
		m := swiss.New[string, int](hint)
		return subject{
			set:    func(key string, value int) { m.Put(strings.Clone(key), value) },
			get:    func(key string) (int, bool) { return m.Get(key) },
			delete: m.Delete,
		}
	}},
	{"fastcache", func(int) subject {
		// It takes memory as it needs it, and evicts nothing below this limit.
		c, buffer := fastcache.New(1<<30), make([]byte, 0, 8)
		return subject{
			set: func(key string, value int) {
				c.Set(mem.BytesOf(key), binary.LittleEndian.AppendUint64(buffer, uint64(value)))
			},
			get: func(key string) (int, bool) {
				value, ok := c.HasGet(buffer, mem.BytesOf(key))
				if !ok {
					return 0, false
				}
				return int(binary.LittleEndian.Uint64(value)), true
			},
			delete: func(key string) { c.Del(mem.BytesOf(key)) },
			offHeap: func() int64 {
				var stats fastcache.Stats
				c.UpdateStats(&stats)
				return int64(stats.BytesSize)
			},
		}
	}},
}
