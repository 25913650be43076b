package corpus

import (
	"strings"

	"github.com/taut/taut/internal/measure/fake"
)

// Ack is so small that the set-up of a call is most of its cost.
//
//taut:generate hessian
type Ack struct {
	Code int32
	Done bool
}

// JavaClassName names the class of an Ack.
func (Ack) JavaClassName() string { return Package + "Ack" }

func newAck(*fake.Faker) *Ack { return &Ack{Code: 200, Done: true} }

// Article has a body of more than one chunk.
//
//taut:generate hessian
type Article struct {
	Title string
	Body  string
}

// JavaClassName names the class of an Article.
func (Article) JavaClassName() string { return Package + "Article" }

func newChineseArticle(f *fake.Faker) *Article {
	return newArticle(f, func() string { return chineseSentence(f) })
}

func newEmojiArticle(f *fake.Faker) *Article {
	return newArticle(f, func() string { return f.Words(1, 6) + fake.Pick(f, " 😀 ", " 🎉🎉 ", " 👍 ", " 🚀 ") })
}

func newArticle(f *fake.Faker, sentence func() string) *Article {
	return &Article{Title: sentence(), Body: strings.Join(fake.List(f, 2000, 2000, sentence), "")}
}

// Index is two large maps.
//
//taut:generate hessian
type Index struct {
	Labels map[string]string
	Counts map[int64]int32
}

// JavaClassName names the class of an Index.
func (Index) JavaClassName() string { return Package + "Index" }

func newIndex(f *fake.Faker) *Index {
	index := &Index{Labels: map[string]string{}, Counts: map[int64]int32{}}
	for range 2000 {
		index.Labels[f.Word()+"."+f.Hex(6)] = f.Words(1, 3)
		index.Counts[f.Int64N(1e10)] = int32(f.Skewed(1e6))
	}
	return index
}

// Columns is long arrays of numbers, in all their encoded sizes.
//
//taut:generate hessian
type Columns struct {
	Counts  []int32
	Offsets []int64
	Prices  []float64
	Weights []float64
}

// JavaClassName names the class of a Columns.
func (Columns) JavaClassName() string { return Package + "Columns" }

func newColumns(f *fake.Faker) *Columns {
	const n = 5000
	return &Columns{
		Counts:  fake.List(f, n, n, func() int32 { return int32(f.Skewed(1e9)) }),
		Offsets: fake.List(f, n, n, func() int64 { return f.Int64() >> f.IntN(63) }),
		Prices:  fake.List(f, n, n, f.Price),
		Weights: fake.List(f, n, n, f.NormFloat64),
	}
}

// Upload is a megabyte of bytes.
//
//taut:generate hessian
type Upload struct {
	Name    string
	Content []byte
}

// JavaClassName names the class of an Upload.
func (Upload) JavaClassName() string { return Package + "Upload" }

func newUpload(f *fake.Faker) *Upload {
	return &Upload{Name: f.Path(), Content: fake.List(f, 1<<20, 1<<20, func() byte { return byte(f.Uint32()) })}
}
