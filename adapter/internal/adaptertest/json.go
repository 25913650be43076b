package adaptertest

import (
	"bytes"
	"fmt"
	"math"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

// Order is what the servers decode and send back.
type Order struct {
	ID     int64          `json:"id" binding:"required"`
	Note   string         `json:"note,omitempty"`
	Placed time.Time      `json:"placed"`
	Items  []Item         `json:"items"`
	Extra  map[string]any `json:"extra,omitempty"`
}

// Item is a line of an [Order].
type Item struct {
	Name  string  `json:"name"`
	Price float64 `json:"price"`
}

// Reply returns o, or a value that cannot be encoded if o asks for one.
func (o *Order) Reply() any {
	if o.Note == "unencodable" {
		return []any{o, math.NaN()}
	}
	return o
}

// BodyLimit is a limit that only the largest of [Orders] passes.
const BodyLimit = 100_000

// Orders returns bodies of many sizes, good and bad.
func Orders() (bodies [][]byte) {
	for _, count := range []int{1, 30, 130, 1500, 3500} {
		items := make([]string, count)
		for i := range items {
			items[i] = fmt.Sprintf(`{"name":"é<%d/%d>","price":%d.5}`, i, count, i)
		}
		bodies = append(bodies, fmt.Appendf(nil, `{"id":%d,"placed":"2026-01-02T03:04:05Z","items":[%s]}`, count, strings.Join(items, ",")))
	}
	bodies = append(bodies, bodies[2][:len(bodies[2])/2])
	for _, body := range []string{
		``, ` `, `null`, `{}`, `[]`, `{"id":1}` + "\r\n", `{"id":1} {"id":2}`, `{"id":1} and a long tail of other text`,
		`{"id":1,"extra":{"b":12345678901234567890,"a":[null,"\u2028&"]}}`, `{"ID":1,"unknown":2}`, "{\"id\":1,\"note\":\"\xff\"}",
		`{"id":"one"}`, `{"id":1,"items":[{"price":true}]}`, `{"id":1,"placed":"today"}`, `{"id":1,}`, "\ufeff{}",
		`{"id":1,"note":"unencodable"}`,
	} {
		bodies = append(bodies, []byte(body))
	}
	return bodies
}

// Witness encodes to whether taut decoded it, and whether taut is encoding it.
type Witness struct{ decodedByTaut bool }

func calledByTaut() bool { return bytes.Contains(debug.Stack(), []byte("taut/internal/json/")) }

// UnmarshalJSON notes its caller.
func (w *Witness) UnmarshalJSON([]byte) error {
	w.decodedByTaut = calledByTaut()
	return nil
}

// MarshalJSON notes its caller.
func (w *Witness) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%t,%t]", w.decodedByTaut, calledByTaut()), nil
}

// ExpectWitness checks whether the handler at url, which echoes a [Witness], runs on taut.
func ExpectWitness(t *testing.T, url string, onTaut bool) {
	t.Helper()
	got := Post(t, url, "application/json")([]byte("{}"))
	if want := fmt.Sprintf("[%t,%t]", onTaut, onTaut); !strings.Contains(got, want) {
		t.Errorf("the witness says %q, want %s", got, want)
	}
}
