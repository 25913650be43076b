package corpus

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/measure/fake"
)

// chat is a conversation with a language model: long text, dense with escapes.
type chat struct {
	Model       string  `json:"model"`
	Temperature float64 `json:"temperature"`
	Messages    []turn  `json:"messages"`
}

type turn struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

func newChat(f *fake.Faker) chat {
	line := func() string {
		return fake.Pick(f, f.Words(4, 30)+".", "", "- "+f.Words(2, 8), "\tif "+f.Word()+" < 10 && "+f.Word()+` != "" {`, `	log("`+f.Words(1, 4)+`\n")`, "\t}")
	}
	return chat{"large-2", 0.7, fake.List(f, 12, 12, func() turn {
		return turn{fake.Pick(f, "user", "assistant"), strings.Join(fake.List(f, 2, 80, line), "\n")}
	})}
}

// webhook carries JSON as a string.
type webhook struct {
	ID   string `json:"id"`
	Body string `json:"body"`
}

func newWebhooks(f *fake.Faker) []webhook {
	return fake.List(f, 30, 30, func() webhook {
		body, _ := json.Marshal(newRequest(f)) // it has nothing that can fail
		return webhook{f.UUID(), string(body)}
	})
}

// patch has a pointer for each field, as clients of REST APIs do.
type patch struct {
	ID       *string    `json:"id,omitempty"`
	Name     *string    `json:"name,omitempty"`
	Amount   *int64     `json:"amount,omitempty"`
	Rate     *float64   `json:"rate,omitempty"`
	Live     *bool      `json:"livemode,omitempty"`
	Attempts *int32     `json:"attempts,omitempty"`
	Due      *time.Time `json:"due,omitempty"`
	Items    []*string  `json:"items,omitempty"`
	Parent   *patch     `json:"parent,omitempty"`
}

func newPatch(f *fake.Faker) *patch {
	const set = 0.7
	p := &patch{
		ID: new(f.Hex(24)), Name: fake.Maybe(f, set, new(f.Name())), Amount: fake.Maybe(f, set, new(f.Int64N(1e6))),
		Rate: fake.Maybe(f, set, new(f.Price())), Live: fake.Maybe(f, set, new(f.IntN(2) == 0)), Attempts: fake.Maybe(f, set, new(f.Int32N(9))),
		Due: fake.Maybe(f, set, new(f.Instant(time.Millisecond))), Items: fake.List(f, 0, 3, func() *string { return new(f.Word()) }),
	}
	if f.IntN(4) == 0 {
		p.Parent = newPatch(f)
	}
	return p
}

func newPatches(f *fake.Faker) []*patch {
	return fake.List(f, 200, 200, func() *patch { return newPatch(f) })
}

// resultSet is the answer to a query, whose cells have no static type.
type resultSet struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
}

func newResultSet(f *fake.Faker) resultSet {
	return resultSet{[]string{"id", "name", "total", "paid", "note"}, fake.List(f, 500, 500, func() []any {
		return []any{f.Skewed(1e7), f.Name(), f.Price(), f.IntN(2) == 0, fake.Maybe[any](f, 0.2, f.Words(1, 6))}
	})}
}

func newWords(f *fake.Faker) []string { return fake.List(f, 3000, 3000, f.Word) }

func newGrid(f *fake.Faker) [][]uint16 {
	return fake.List(f, 100, 100, func() []uint16 { return fake.List(f, 64, 64, func() uint16 { return uint16(f.IntN(256)) }) })
}

// newIndex returns lists by integer keys.
func newIndex(f *fake.Faker) map[int64][]int32 {
	m := map[int64][]int32{}
	for len(m) < 1000 {
		m[int64(f.Skewed(1e9))] = fake.List(f, 1, 8, func() int32 { return f.Int32N(1e5) })
	}
	return m
}

// newTranslations returns maps of maps, with text that is not ASCII.
func newTranslations(f *fake.Faker) map[string]map[string]string {
	words := strings.Fields("заказ ошибка сохранить größe übersicht déjà prêt 設定 保存 사용자 ملف خطأ")
	m := map[string]map[string]string{}
	for len(m) < 30 {
		texts := map[string]string{}
		for i := range 1 + f.IntN(40) {
			texts[f.Word()+"."+strconv.Itoa(i)] = strings.Join(fake.List(f, 1, 5, func() string { return fake.Pick(f, words...) }), " ")
		}
		m[f.Word()] = texts
	}
	return m
}

// comment is a node of a deep and narrow tree.
type comment struct {
	By      string    `json:"by"`
	Score   int       `json:"score"`
	Replies []comment `json:"replies,omitempty"`
}

func newThread(f *fake.Faker) (c comment) {
	for range 300 {
		c = comment{f.Word(), f.Skewed(500), append(fake.List(f, 0, 1, func() comment { return comment{By: f.Word()} }), c)}
	}
	return c
}

// summary takes three fields of the records, and skips the rest.
type summary struct {
	Items []struct {
		ID     int64  `json:"id"`
		Name   string `json:"name"`
		Active bool   `json:"active"`
	} `json:"items"`
}

// untaggedAccount takes the keys of newAccounts, which differ from its names in case.
type untaggedAccount struct {
	UserID              int64
	FirstName, LastName string
	Balance             float64
}

func newAccounts(f *fake.Faker) []object {
	return fake.List(f, 300, 300, func() object {
		return object{{"userId", f.Skewed(1e9)}, {"firstName", f.Word()}, {"lastName", f.LastName()}, {"balance", f.Price()}}
	})
}

func largeEnvelopeText() ([]byte, error) {
	return json.Marshal(object{{"topic", "orders"}, {"payload", newRecordPage(fake.New())}, {"offset", 1}})
}

func newHashes(f *fake.Faker) []uint64 { return fake.List(f, 3000, 3000, f.Uint64) }

func newDecimals(f *fake.Faker) []json.Number {
	return fake.List(f, 3000, 3000, func() json.Number { return json.Number(strconv.FormatFloat(f.Price(), 'f', 2, 64)) })
}

func newGauges(f *fake.Faker) []map[string]float64 {
	return fake.List(f, 500, 500, func() map[string]float64 {
		return map[string]float64{"cpu": f.Price(), "memory": f.Price(), "disk": f.Price()}
	})
}

// token is a message of one short binary value.
type token struct {
	Nonce []byte `json:"nonce"`
}

func newToken(f *fake.Faker) token { return token{[]byte(f.Hex(24))} }

func newStatus(*fake.Faker) map[string]string { return map[string]string{"status": "ok"} }
