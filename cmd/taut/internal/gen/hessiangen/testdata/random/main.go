// This program compares generated code with the plans. A test adds the random
// declarations, which use the types of this file, and their code.
package main

import (
	"log"
	"reflect"
	"strings"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/gentest"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

type (
	Count   uint16
	Flag    bool
	Word    string
	Suit    string // an enum, but only at run time
	Letter  int32
	Moment  time.Time
	Names   []string
	Shout   string
	Written int64 // has only one of the two methods

	Pair[T any] struct {
		First  T
		Others []T
	}
)

func (Letter) JavaClassName() string       { return "t.Letter" }
func (l Letter) String() string            { return string(rune('A' + l&15)) }
func (Letter) EnumValue(name string) int32 { return int32(strings.Index("AB", name)) }

func (Names) JavaClassName() string { return "java.util.LinkedList" }

func (w Written) MarshalHessian() (any, error) { return int64(w) / 2, nil }

func (s Shout) MarshalHessian() (any, error) { return string(s) + "!", nil }

func (s *Shout) UnmarshalHessian(decode func(any) error) error { return decode((*string)(s)) }

// These are set by the declarations.
var (
	seed     uint64
	declared []reflect.Type
)

func main() {
	const rounds = 40
	hessian.Register[Suit]("t.Suit")
	g, accepted := hessiantest.NewGen(seed), 0
	for _, t := range declared {
		if !gentest.HasCode(t) {
			log.Fatalf("%v has no current code", t)
		}
		n, err := gentest.Compare(g, t, rounds)
		if err != nil {
			log.Fatal(err)
		}
		accepted += n
	}
	if accepted <= rounds*len(declared)/2 {
		log.Fatalf("only %d inputs were accepted", accepted)
	}
}
