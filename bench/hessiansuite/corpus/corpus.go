// Package corpus holds the values that the Hessian benchmarks measure. Its
// types are written as for dubbo-go-hessian2, and the values are the same in
// every run. Each type has a twin in ../java.
package corpus

import (
	"time"

	dubbo "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/measure/fake"
)

// Package starts the name of every Java class of the corpus.
const Package = "taut.bench."

// A Case is a value and the Go type that it is decoded into.
type Case struct {
	Name      string
	Extra     bool       // outside the headline set
	Build     func() any // returns a pointer to a struct, built anew
	NewTarget func() any
}

// Cases returns the headline cases, then the extra ones.
func Cases() []Case {
	return []Case{
		headline("mixed", newMixed),
		headline("request", newRequest),
		headline("order", newOrder),
		headline("users", newUserPage),

		extra("tiny", newAck),
		extra("text_chinese", newChineseArticle),
		extra("text_emoji", newEmojiArticle),
		extra("maps", newIndex),
		extra("numbers", newColumns),
		extra("bytes", newUpload),
	}
}

func headline[T any](name string, build func(*fake.Faker) *T) Case {
	return Case{
		Name:      name,
		Build:     func() any { return build(fake.New()) },
		NewTarget: func() any { return new(T) },
	}
}

func extra[T any](name string, build func(*fake.Faker) *T) Case {
	c := headline(name, build)
	c.Extra = true
	return c
}

func init() {
	register[Mixed]()
	register[Request]()
	register[Order]()
	register[Item]()
	register[Address]()
	register[UserPage]()
	register[User]()
	register[Ack]()
	register[Article]()
	register[Index]()
	register[Columns]()
	register[Upload]()
}

func register[T dubbo.POJO]() {
	var zero T
	hessian.Register[T](zero.JavaClassName())
	dubbo.RegisterPOJO(zero)
}

// instant returns a time that a java.util.Date holds exactly.
func instant(f *fake.Faker) time.Time { return f.Instant(time.Millisecond) }
