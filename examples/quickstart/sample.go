package main

import (
	_ "embed"
	"time"
)

//go:embed sample.json
var sample []byte

// order is the type of the sample. taut reads the tags of encoding/json.
type order struct {
	ID        string     `json:"id"`
	Status    string     `json:"status"`
	PlacedAt  time.Time  `json:"placed_at"`
	ShippedAt *time.Time `json:"shipped_at"`
	Customer  *customer  `json:"customer"`
	Items     []item     `json:"items"`
	Total     float64    `json:"total"`
	Gift      bool       `json:"gift"`
	Note      string     `json:"note,omitempty"`
}

type customer struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Email   string   `json:"email"`
	Address []string `json:"address"`
}

type item struct {
	SKU      string   `json:"sku"`
	Title    string   `json:"title"`
	Quantity int      `json:"quantity"`
	Price    float64  `json:"price"`
	Tags     []string `json:"tags"`
}
