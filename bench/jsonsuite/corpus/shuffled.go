package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/taut/taut/internal/measure/fake"
)

// product is the part of another service's record that a client cares about.
type product struct {
	ID          int      `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Price       float64  `json:"price"`
	InStock     bool     `json:"inStock"`
	Categories  []string `json:"categories"`
	Seller      struct {
		Name   string  `json:"name"`
		Rating float64 `json:"rating"`
	} `json:"seller"`
}

// shuffledText returns indented products, each with its keys in an order of
// its own, and with keys that the type does not know.
func shuffledText() ([]byte, error) {
	f := fake.New()
	return json.MarshalIndent(fake.List(f, 200, 200, func() object {
		return shuffle(f, object{
			{"id", f.Skewed(1e8)},
			{"title", f.Words(2, 7)},
			{"description", f.Words(4, 35)},
			{"price", f.Price()},
			{"inStock", fake.Maybe(f, 0.8, true)},
			{"categories", fake.List(f, 1, 4, f.Word)},
			{"seller", shuffle(f, object{{"name", f.Name()}, {"rating", float64(f.IntN(51)) / 10}, {"contact", f.Email()}})},
			{"etag", `W/"` + f.Hex(16) + `"`},
			{"lastModified", f.Instant(time.Second)},
			{"discontinuedAt", nil},
			{"sizes", fake.List(f, 0, 5, func() int { return f.Skewed(200) })},
			{"links", fake.List(f, 0, 2, func() object {
				return object{{"rel", f.Word()}, {"href", "https://shop.example.com" + f.Path()}}
			})},
		})
	}), "", "  ")
}

// object is a JSON object whose members keep their order.
type object []member

type member struct {
	key   string
	value any
}

func shuffle(f *fake.Faker, o object) object {
	f.Shuffle(len(o), func(i, j int) { o[i], o[j] = o[j], o[i] })
	return o
}

// MarshalJSON writes the members in order.
func (o object) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, m := range o {
		value, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Appendf(nil, "%q:%s", m.key, value)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}
