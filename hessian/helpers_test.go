package hessian_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
	"github.com/taut/taut/internal/testkit/seeds"
)

// point is the class t.P of the cases.
type point struct{ X int32 }

// node is a registered class that can make any graph.
type node struct {
	Name string
	Next *node
	Kids []*node
	Any  any
}

// account is an ordinary record.
type account struct {
	ID     int64 `hessian:"id"`
	Name   string
	Token  []byte
	Tags   []string
	Home   *point
	Scores []float64
	Labels map[string]string
	Since  time.Time
	Extra  any
}

func init() {
	hessian.Register[point]("t.P")
	hessian.Register[node]("t.Node")
	hessian.Register[account]("t.Account")
}

func accounts(n int) []*account {
	all := make([]*account, n)
	for i := range all {
		s := strconv.Itoa(i)
		all[i] = &account{
			ID: int64(i), Name: "用户 number " + s, Token: []byte("a token of some length " + s), Tags: []string{"tag " + s, "other"},
			Home: &point{int32(i)}, Scores: []float64{0.5, float64(i)}, Labels: map[string]string{"key " + s: "value " + s},
			Since: time.UnixMilli(int64(i)), Extra: "extra " + s,
		}
	}
	return all
}

// wire is the model's stream of the values, in the forms that Java picks.
var wire = hessiantest.Write

func listOf(items ...any) *hessiantest.List { return &hessiantest.List{Items: items} }

func typedList(typ string, items ...any) *hessiantest.List {
	return &hessiantest.List{Type: typ, Items: items}
}

func openList(typ string, items ...any) *hessiantest.List {
	return &hessiantest.List{Type: typ, Items: items, Open: true}
}

// mapOf takes keys and values in turn.
func mapOf(pairs ...any) *hessiantest.Map {
	m := new(hessiantest.Map)
	for pair := range slices.Chunk(pairs, 2) {
		m.Entries = append(m.Entries, hessiantest.Entry{Key: pair[0], Value: pair[1]})
	}
	return m
}

func typedMap(typ string, pairs ...any) *hessiantest.Map {
	m := mapOf(pairs...)
	m.Type = typ
	return m
}

// objectOf takes names and values in turn.
func objectOf(class string, pairs ...any) *hessiantest.Object {
	o := &hessiantest.Object{Class: class}
	for pair := range slices.Chunk(pairs, 2) {
		o.Names, o.Values = append(o.Names, pair[0].(string)), append(o.Values, pair[1])
	}
	return o
}

func fromHex(s string) []byte {
	b, err := hex.DecodeString(strings.ReplaceAll(s, " ", ""))
	if err != nil {
		panic(err)
	}
	return b
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func marshaled(t testing.TB, v any) []byte {
	t.Helper()
	b, err := hessian.Marshal(v)
	must(t, err)
	return b
}

func prefixed(prefix string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %w", prefix, err)
}

func diffBytes(got, want []byte) error {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	if at == len(got) && at == len(want) {
		return nil
	}
	from := max(0, at-40)
	return fmt.Errorf("bytes differ at %d; from %d:\n got %.100x\nwant %.100x", at, from, got[from:], want[from:])
}

// decoders are the ways to decode one value, which must all agree.
var decoders = map[string]func(data []byte, v any) error{
	"Unmarshal": hessian.Unmarshal,
	"Decoder":   func(data []byte, v any) error { return hessian.NewDecoder(bytes.NewReader(data)).Decode(v) },
	"Decoder of single bytes": func(data []byte, v any) error {
		return hessian.NewDecoder(iotest.OneByteReader(bytes.NewReader(data))).Decode(v)
	},
}

// decodesTo decodes data in every way into a new value of the type that want points to.
func decodesTo(data []byte, want any, diff func(got, want any) error) error {
	for name, decode := range decoders {
		got := reflect.New(reflect.TypeOf(want).Elem()).Interface()
		err := decode(data, got)
		if err == nil {
			err = diff(got, want)
		}
		if err != nil {
			return fmt.Errorf("%s of %.100x into %T: %w", name, data, got, err)
		}
	}
	return nil
}

func checkDecode[T any](t *testing.T, data []byte, want T) {
	t.Helper()
	check(t, decodesTo(data, &want, hessiantest.Diff))
}

// checkShared is checkDecode that also compares what is shared.
func checkShared[T any](t *testing.T, data []byte, want T) {
	t.Helper()
	check(t, decodesTo(data, &want, hessiantest.DiffShared))
}

func checkEncode(t *testing.T, v any, want []byte) {
	t.Helper()
	var stream bytes.Buffer
	got, err := hessian.Marshal(v)
	if err = errors.Join(err, hessian.NewEncoder(&stream).Encode(v)); err == nil {
		err = errors.Join(diffBytes(got, want), prefixed("Encoder and Marshal:", diffBytes(stream.Bytes(), got)))
	}
	check(t, prefixed(fmt.Sprintf("encoding %T:", v), err))
}

// checkBoth checks that v and data stand for each other.
func checkBoth[T any](t *testing.T, v T, data []byte) {
	t.Helper()
	checkEncode(t, v, data)
	checkShared(t, data, v)
}

func hasPath(err error, path string) error {
	e, ok := errors.AsType[*hessian.Error](err)
	if !ok || e.Path != path || e.Err == nil || !strings.Contains(e.Error(), path) {
		return errors.Join(fmt.Errorf("got a %T, want an *Error at %q", err, path), err)
	}
	return nil
}

// checkRefused wants an error at path from every way to decode data into a T.
func checkRefused[T any](t *testing.T, data []byte, path string) {
	t.Helper()
	for name, decode := range decoders {
		if err := hasPath(decode(data, new(T)), path); err != nil {
			t.Errorf("%s of %.100x into %T: %v", name, data, new(T), err)
			return
		}
	}
}

func checkUnencodable(t *testing.T, v any, path string) {
	t.Helper()
	_, err := hessian.Marshal(v)
	check(t, prefixed(fmt.Sprintf("encoding %T:", v), hasPath(err, path)))
	if e, ok := errors.AsType[*hessian.Error](err); ok && e.Offset != -1 {
		t.Errorf("encoding %T: the offset is %d, want -1", v, e.Offset)
	}
}

func forSeeds(t *testing.T, n int, property func(g *hessiantest.Gen) error) {
	t.Helper()
	seeds.Run(t, "HESSIAN", n, func(seed uint64) error { return property(hessiantest.NewGen(seed)) })
}
