package corpus

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/measure/fake"
)

// ack is a message of 20 bytes.
type ack struct {
	ID int  `json:"id"`
	OK bool `json:"ok"`
}

func newAck(*fake.Faker) ack { return ack{ID: 421, OK: true} }

type upload struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Content []byte `json:"content"`
}

func newUpload(f *fake.Faker) upload {
	return upload{"thumbnail.webp", "image/webp", fake.List(f, 4096, 4096, func() byte { return byte(f.Uint32()) })}
}

type article struct {
	Title      string   `json:"title"`
	Paragraphs []string `json:"paragraphs"`
}

func newArticle(f *fake.Faker) article {
	words := strings.Fields("我们 今天 服务 数据 系统 用户 发现 因为 所以 已经 可以 非常 问题 朋友 天气 城市 工作 的 了 是 在 和 没有 开发者 一起 2024 Go")
	sentence := func() string {
		text := fake.List(f, 3, 14, func() string { return fake.Pick(f, words...) })
		return strings.Join(text, "") + fake.Pick(f, "，", "，", "。", "！", "。\n") + fake.Maybe(f, 0.4, fake.Pick(f, "😀", "🎉🎉", "👍🏽", "❤️", "🚀"))
	}
	return article{sentence(), fake.List(f, 40, 40, func() string { return strings.Join(fake.List(f, 2, 40, sentence), "") })}
}

// envelope carries a payload that its reader passes on unread.
type envelope struct {
	Topic   string          `json:"topic"`
	Offset  int             `json:"offset"`
	Headers json.RawMessage `json:"headers"`
	Payload json.RawMessage `json:"payload"`
}

func envelopeText() ([]byte, error) {
	f := fake.New()
	records := newRecordPage(f).Items[:100]
	envelopes := make([]object, 0, len(records))
	for i, r := range records {
		envelopes = append(envelopes, object{
			{"topic", f.Word() + "." + f.Word()},
			{"offset", 7301000 + i},
			{"headers", object{{"trace", f.Hex(32)}, {"attempt", f.Skewed(5)}}},
			{"payload", r},
		})
	}
	return json.Marshal(envelopes)
}

type identity struct {
	ID       int64  `json:"id,string"`
	TenantID int64  `json:"tenant_id,string,omitempty"`
	Kind     string `json:"kind,omitempty"`
}

type audit struct {
	CreatedBy string     `json:"created_by,omitempty"`
	UpdatedBy string     `json:"updated_by,omitempty"`
	Revision  int        `json:"revision,omitempty"`
	Expires   *time.Time `json:"expires,omitempty"`
}

// profile has embedded structs, quoted numbers, and mostly empty fields.
type profile struct {
	identity
	audit
	Name     string            `json:"name,omitempty"`
	Email    string            `json:"email,omitempty"`
	Note     string            `json:"note,omitempty"`
	Logins   int               `json:"logins,omitempty"`
	Credit   float64           `json:"credit,string,omitempty"`
	Admin    bool              `json:"admin,omitempty"`
	Locked   bool              `json:"locked,string,omitempty"`
	Groups   []string          `json:"groups,omitempty"`
	Labels   map[string]string `json:"labels,omitempty"`
	Address  *address          `json:"address,omitempty"`
	MaxSeats *int              `json:"max_seats,omitempty"`
}

func newProfiles(f *fake.Faker) []profile {
	const set = 0.35
	return fake.List(f, 300, 300, func() profile {
		return profile{
			identity: identity{f.Int64(), fake.Maybe(f, set, f.Int64N(1e6)), fake.Maybe(f, set, f.Word())},
			audit: audit{
				fake.Maybe(f, set, f.Email()), fake.Maybe(f, set, f.Email()),
				fake.Maybe(f, set, f.Skewed(500)), fake.Maybe(f, set, new(f.Instant(time.Second))),
			},
			Name:     fake.Maybe(f, set, f.Name()),
			Email:    fake.Maybe(f, set, f.Email()),
			Note:     fake.Maybe(f, set, f.Words(2, 12)),
			Logins:   fake.Maybe(f, set, f.Skewed(1e4)),
			Credit:   fake.Maybe(f, set, f.Price()),
			Admin:    fake.Maybe(f, set, true),
			Locked:   fake.Maybe(f, set, true),
			Groups:   fake.Maybe(f, set, fake.List(f, 1, 3, f.Word)),
			Labels:   fake.Maybe(f, set, map[string]string{f.Word(): f.Word()}),
			Address:  fake.Maybe(f, set, newAddress(f)),
			MaxSeats: fake.Maybe(f, set, new(f.IntN(50))),
		}
	})
}

func newCounters(f *fake.Faker) map[string]int {
	m := map[string]int{}
	for len(m) < 50000 {
		m[f.Word()+":"+f.Hex(4+f.IntN(9))] = f.Skewed(1e6)
	}
	return m
}

type host struct {
	Zone    string  `json:"zone"`
	Port    int     `json:"port"`
	Load    float64 `json:"load"`
	Healthy bool    `json:"healthy"`
}

func newHosts(f *fake.Faker) map[string]host {
	m := map[string]host{}
	for len(m) < 500 {
		m[f.Word()+"-"+strconv.Itoa(f.Skewed(1e4))] = host{
			fake.Pick(f, "eu-west-1a", "us-east-2c", "ap-southeast-1b"), 1024 + f.IntN(60000), float64(f.IntN(800)) / 100, fake.Maybe(f, 0.9, true),
		}
	}
	return m
}

func newInts(f *fake.Faker) []int {
	return fake.List(f, 10000, 10000, func() int { return f.Skewed(2e9) * fake.Pick(f, 1, 1, 1, -1) })
}

// newEmbedding returns a vector such as a language model gives for a text.
func newEmbedding(f *fake.Faker) []float32 {
	return fake.List(f, 3072, 3072, func() float32 { return float32(f.NormFloat64() * 0.02) })
}

// newUniqueKeys returns maps that share no key, more of them than an encoder can remember.
func newUniqueKeys(f *fake.Faker) []map[string]string {
	return fake.List(f, 3000, 3000, func() map[string]string {
		m := map[string]string{}
		for range 1 + f.IntN(20) {
			m[f.UUID()[:13]] = f.Word()
		}
		return m
	})
}
