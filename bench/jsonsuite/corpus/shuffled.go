package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"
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
	f := newFaker()
	return json.MarshalIndent(list(f, 200, 200, func() object {
		return shuffle(f, object{
			{"id", f.skewed(1e8)},
			{"title", f.words(2, 7)},
			{"description", f.words(4, 35)},
			{"price", f.price()},
			{"inStock", maybe(f, 0.8, true)},
			{"categories", list(f, 1, 4, f.word)},
			{"seller", shuffle(f, object{{"name", f.name()}, {"rating", float64(f.IntN(51)) / 10}, {"contact", f.email()}})},
			{"etag", `W/"` + f.hex(16) + `"`},
			{"lastModified", f.instant(time.Second)},
			{"discontinuedAt", nil},
			{"sizes", list(f, 0, 5, func() int { return f.skewed(200) })},
			{"links", list(f, 0, 2, func() object {
				return object{{"rel", f.word()}, {"href", "https://shop.example.com" + f.path()}}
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

func shuffle(f *faker, o object) object {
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
