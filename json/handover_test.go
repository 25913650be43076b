package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"reflect"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/json"
)

// untilEOF calls next until it fails, and takes io.EOF for success.
func untilEOF(next func() error) error {
	for {
		if err := next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// checkNoHandOver sends doc and v through the whole API.
func checkNoHandOver(doc []byte, v any) error {
	fresh := zeroOf(reflect.TypeOf(v).Elem())
	stream := slices.Concat(doc, []byte("\n"), doc)
	for name, call := range map[string]func() error{
		"Marshal":       func() error { _, err := json.Marshal(v); return err },
		"Append":        func() error { _, err := json.Append(nil, reflect.ValueOf(v).Elem().Interface()); return err },
		"MarshalIndent": func() error { _, err := json.MarshalIndent(v, "", "\t"); return err },
		"Encoder": func() error {
			enc := json.NewEncoder(io.Discard)
			enc.SetEscapeHTML(false)
			enc.SetIndent("", " ")
			return enc.Encode(v)
		},
		"Unmarshal twice": func() error {
			v := fresh()
			return errors.Join(json.Unmarshal(doc, v), json.Unmarshal(doc, v))
		},
		"Unmarshal into any": func() error { return json.Unmarshal(doc, new(any)) },
		"Decode": func() error {
			dec := json.NewDecoder(iotest.HalfReader(bytes.NewReader(stream)))
			return untilEOF(func() error { return dec.Decode(fresh()) })
		},
		"Token": func() error {
			dec := json.NewDecoder(iotest.OneByteReader(bytes.NewReader(stream)))
			dec.UseNumber()
			return untilEOF(func() error { dec.More(); _, err := dec.Token(); return err })
		},
		"formatting": func() error {
			var buf bytes.Buffer
			json.Valid(doc)
			json.HTMLEscape(&buf, doc)
			return errors.Join(json.Compact(&buf, doc), json.Indent(&buf, doc, "", " "))
		},
	} {
		before := dialect.HandOvers()
		err := call()
		if n := dialect.HandOvers() - before; n != 0 || err != nil {
			return fmt.Errorf("%s: %d hand-overs, error %w\ndocument %s\nvalue %s", name, n, err, jsontest.Brief(doc), describe(v))
		}
	}
	return nil
}

func TestOrdinaryWorkIsNotHandedOver(t *testing.T) {
	type withMethods struct {
		Sum   Echo
		Tree  reentrant
		Addr  netip.Addr
		Hosts map[netip.Addr]int
		N     int64 `json:"n,string"`
	}
	host := netip.MustParseAddr("192.0.2.1")
	for _, v := range []any{new(records(50)), &Page{}, &Shop{Geo: &Geo{}}, &withMethods{Addr: host, Hosts: map[netip.Addr]int{host: 1}}} {
		must(t, checkNoHandOver(encoded(v), v))
	}
	forSeeds(t, 500, func(g *jsontest.Gen) error {
		g.Ordinary, g.Noise = true, jsontest.Pick(g, 0, 0.1)
		typ := g.Type()
		return checkNoHandOver(g.Document(typ), g.Value(typ))
	})
}

// Only encoding/json can make a SyntaxError, so this shows that the count is live.
func TestHandOversAreCounted(t *testing.T) {
	before := dialect.HandOvers()
	if err := json.Unmarshal([]byte("{x"), new(any)); err == nil || dialect.HandOvers() == before {
		t.Errorf("error %v, and %d hand-overs", err, dialect.HandOvers()-before)
	}
}
