// Package methods has cases whose cost lies in users' methods and in errors.
package methods

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync/atomic"

	"github.com/taut/taut/bench/jsonsuite/corpus"
	"github.com/taut/taut/internal/measure/fake"
)

// A Library is what a method calls to encode or decode its own contents.
type Library struct {
	Marshal   func(any) ([]byte, error)
	Unmarshal func([]byte, any) error
}

var (
	standard = &Library{json.Marshal, json.Unmarshal}
	inner    atomic.Pointer[Library]
)

// Use makes the methods call l, as they would in a program that imports it.
func Use(l *Library) {
	if inner.Load() != l { // a store on each run would make the cores contend
		inner.Store(l)
	}
}

// Cases returns them, all outside the headline set.
func Cases() []corpus.Case {
	return slices.Concat([]corpus.Case{
		valid("union", newConversation),
		valid("alias", func(f *fake.Faker) *schema { return newSchema(f, 4) }),
		valid("alias_deep", newDeepSchema),
		mismatched("mismatch_small", func(f *fake.Faker) reading[int64] { return newReading(f, f.Int64N(1e9)) }),
		mismatched("mismatch_large", func(f *fake.Faker) []reading[int64] {
			return fake.List(f, 500, 500, func() reading[int64] { return newReading(f, f.Int64N(1e9)) })
		}),
	}, v2Cases)
}

func valid[T any](name string, build func(*fake.Faker) T) corpus.Case {
	load := func() ([]byte, error) {
		Use(standard)
		return json.Marshal(build(fake.New()))
	}
	return corpus.Case{Name: name, Extra: true, Methods: true, Load: load, NewTarget: func() any { return new(T) }}
}

// mismatched puts the last port of the document in quotes.
func mismatched[T any](name string, build func(*fake.Faker) T) corpus.Case {
	c := valid(name, build)
	load := c.Load
	c.Mismatch, c.Load = true, func() ([]byte, error) {
		data, err := load()
		if err != nil {
			return nil, err
		}
		start := bytes.LastIndex(data, []byte(`"port":`)) + len(`"port":`)
		end := start + bytes.IndexByte(data[start:], ',')
		return slices.Concat(data[:start], []byte(`"`), data[start:end], []byte(`"`), data[end:]), nil
	}
	return c
}

// A reading has ten fields, of which Sample varies by case.
type reading[S any] struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Host    string   `json:"host"`
	Port    int      `json:"port"`
	Sample  S        `json:"sample"`
	Load    float64  `json:"load"`
	Healthy bool     `json:"healthy"`
	Owner   string   `json:"owner"`
	Tags    []string `json:"tags"`
	Note    string   `json:"note"`
}

func newReading[S any](f *fake.Faker, sample S) reading[S] {
	return reading[S]{
		f.Int64N(1e12), f.Word(), f.Hex(12), 1024 + f.IntN(60000), sample, f.Price(),
		fake.Maybe(f, 0.9, true), f.Email(), fake.List(f, 1, 3, f.Word), f.Words(2, 10),
	}
}
