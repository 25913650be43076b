// The tests of package json see only its exported API, and take their expected
// results from the encoding/json of the Go version that runs them.
//
// Three environment variables widen a run:
//
//	TAUT_JSON_ROUNDS  multiplies the number of random rounds
//	TAUT_JSON_SEED    is the first seed; set it to a failure's seed to start there
//	TAUT_JSON_CORPUS  names the folder that holds jsontestsuite.tar.gz
package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/testkit/jsontest"
	"github.com/taut/taut/internal/testkit/seeds"
	"github.com/taut/taut/json"
)

// stride is the step through a table that is too large for a short run.
func stride() int { return 7 / seeds.Scaled(7) }

// thinning divides the rounds of a test that another test runs again.
var thinning = 1

// forSeeds runs about n rounds of check, and stops after a few failures.
func forSeeds(t *testing.T, n int, check func(g *jsontest.Gen) error) {
	t.Helper()
	seeds.Run(t, "JSON", max(1, n/thinning), func(seed uint64) error { return check(jsontest.New(seed)) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A target builds the same pointer to decode into on each call.
type target = func() any

func zero[T any]() any { return new(T) }

func zeroOf(t reflect.Type) target { return func() any { return reflect.New(t).Interface() } }

func filled(t reflect.Type, seed uint64) target {
	return func() any { return jsontest.New(seed).Value(t) }
}

// fieldOf returns a struct type whose field V has the given type and tag.
func fieldOf(t reflect.Type, tag string) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: reflect.StructTag("json:" + strconv.Quote(tag))}})
}

func checkUnmarshal[S string | []byte](doc S, targets ...target) error {
	for _, target := range targets {
		if err := jsontest.CheckUnmarshal(json.Unmarshal, []byte(doc), target); err != nil {
			return err
		}
	}
	return nil
}

// checkMarshal encodes v, and also what it points to, which is not addressable.
func checkMarshal(v any) error {
	if err := jsontest.CheckMarshal(json.Marshal, v); err != nil {
		return err
	}
	if p := reflect.ValueOf(v); p.Kind() == reflect.Pointer && !p.IsNil() {
		return jsontest.CheckMarshal(json.Marshal, p.Elem().Interface())
	}
	return nil
}

// checkAppend appends v to a prefix that has room bytes to spare.
func checkAppend(v any, room int) error {
	const prefix, fence = `["prefix",`, "................................"
	return jsontest.CheckMarshal(func(v any) ([]byte, error) {
		buf := []byte(prefix + strings.Repeat("#", room) + fence)
		out, err := json.Append(buf[:len(prefix):len(prefix)+room], v)
		switch {
		case !bytes.HasPrefix(buf, []byte(prefix)) || !bytes.HasSuffix(buf, []byte(fence)):
			return nil, errors.New("wrote outside dst's spare capacity")
		case err != nil:
			return nil, err
		case !bytes.HasPrefix(out, []byte(prefix)):
			return nil, errors.New("lost dst")
		}
		return out[len(prefix):], nil
	}, v)
}

// record is a jsontest.Record that runs on its plan.
type record = jsontest.RecordWith[address]

type address struct {
	City  string `json:"city"`
	Lines []int  `json:"lines"`
}

func records(n int) []record {
	list := make([]record, n)
	for i := range list {
		id := strconv.Itoa(i)
		list[i] = record{
			ID: int64(i) * 7919, Name: "Zoë \"Z\" number " + id, Email: new("user" + id + "@example.com"),
			Score: float64(i) / 8, Active: i%2 == 0, Tags: []string{"red", "green", "tag" + id}[:1+i%3],
			Token: []byte("a token of some thirty bytes " + id), Created: time.Unix(1.7e9+int64(i), 0).UTC(),
			Home: &address{City: "City " + id, Lines: []int{i, i + 1}},
		}
	}
	return list
}

// encoded returns the reference's encoding of v.
func encoded(v any) []byte {
	doc, err := std.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("encoding a fixture: %v", err))
	}
	return doc
}

func nest(open, middle, closing string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(closing, depth)
}
