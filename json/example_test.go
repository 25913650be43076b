package json_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/taut/taut/json"
)

func ExampleMarshal() {
	type Order struct {
		ID    int      `json:"id"`
		Items []string `json:"items"`
		Note  string   `json:"note,omitempty"`
	}
	data, err := json.Marshal(&Order{ID: 7, Items: []string{"tea", "rice"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))
	// Output: {"id":7,"items":["tea","rice"]}
}

func ExampleUnmarshal() {
	var order struct {
		ID    int      `json:"id"`
		Items []string `json:"items"`
	}
	if err := json.Unmarshal([]byte(`{"id": 7, "items": ["tea", "rice"]}`), &order); err != nil {
		log.Fatal(err)
	}
	fmt.Println(order.ID, order.Items)
	// Output: 7 [tea rice]
}

// Append lets one buffer serve many values.
func ExampleAppend() {
	type Reading struct{ Celsius float64 }
	var buf []byte
	for _, reading := range []Reading{{21.5}, {-3}} {
		var err error
		buf, err = json.Append(buf[:0], &reading)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(string(buf))
	}
	// Output:
	// {"Celsius":21.5}
	// {"Celsius":-3}
}

// A service that decodes a request, uses it and drops it can reuse its memory.
// Only strings may be kept past Reset.
func ExampleArena() {
	requests := []string{`{"items": ["tea", "rice"]}`, `{"items": ["salt"]}`}

	var arena json.Arena
	var kept []string
	for _, request := range requests {
		var order struct{ Items []string }
		if err := arena.Unmarshal([]byte(request), &order); err != nil {
			log.Fatal(err)
		}
		kept = append(kept, order.Items[0])
		arena.Reset()
	}
	fmt.Println(kept)
	// Output: [tea salt]
}

// A Decoder reads the elements of a long array one at a time.
func ExampleDecoder() {
	dec := json.NewDecoder(strings.NewReader(`[{"port": 80}, {"port": 443}]`))
	if _, err := dec.Token(); err != nil { // the opening bracket
		log.Fatal(err)
	}
	for dec.More() {
		var listener struct{ Port int }
		if err := dec.Decode(&listener); err != nil {
			log.Fatal(err)
		}
		fmt.Println(listener.Port)
	}
	// Output:
	// 80
	// 443
}

func ExampleEncoder() {
	enc := json.NewEncoder(os.Stdout)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(map[string]any{"query": "a < b", "limit": 10}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "limit": 10,
	//   "query": "a < b"
	// }
}
