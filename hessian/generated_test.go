//go:build !tautnogen

package hessian_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/testkit/gentest"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// TestMain runs the tests with the code in taut_gen_test.go, and then by plan.
// A test of cmd/taut/internal/gen/hessiangen keeps that file current.
func TestMain(m *testing.M) {
	flag.Parse()
	skip := flag.Lookup("test.skip").Value
	own := skip.String()
	run := func(skipped string) int {
		if err := skip.Set(strings.TrimSuffix(skipped+"|"+own, "|")); err != nil {
			panic(err)
		}
		return m.Run()
	}
	// These use no type that has code, and the random ones leave a heap that slows the second run.
	idle := "^Example|^Test(Model|Random|Concurrent|Every|Wide|EncoderDoesNot|.*LinearTime)"
	if testing.Short() {
		idle = "^Example|^Test([^CG]|C[^o]|Co[^v])" // which leaves Covered, Generated and Golden
	}
	if code := run(idle); code != 0 || flag.Lookup("test.fuzz").Value.String() != "" {
		os.Exit(code)
	}
	plan.UseGenerated(false)
	os.Exit(run("^TestGenerated"))
}

func TestGeneratedCodeAgreesWithThePlan(t *testing.T) {
	rounds := 60
	if testing.Short() {
		rounds = 6
	}
	onUnmarshal = func(h *hook, decode func(any) error) error {
		_ = decode(new(*node))
		return decode(&h.Got)
	}
	g, accepted := hessiantest.NewGen(1), 0
	for f := range reflect.TypeFor[covered]().Fields() {
		if !gentest.HasCode(f.Type) && f.Name != "Substituted" {
			t.Errorf("%v has no current code", f.Type)
		}
		n, err := gentest.Compare(g, f.Type, rounds)
		check(t, err)
		accepted += n
	}
	if accepted < rounds*reflect.TypeFor[covered]().NumField()/2 {
		t.Errorf("only %d inputs were accepted", accepted)
	}
}

func TestGeneratedEncoderErrors(t *testing.T) {
	checkUnencodable(t, []numbers{{Uint64: math.MaxUint64}}, "[0].uint64")
	checkUnencodable(t, &numbers{At: time.Unix(math.MaxInt64/2, 0)}, "at")
	for at := range 40 {
		checkUnencodable(t, numbers{Text: strings.Repeat("a", at) + "\xff" + strings.Repeat("a", at%7)}, "text")
	}
}

// A run of numbers must find room wherever the buffer ends.
func TestGeneratedEncoderAtEveryPlaceInItsBuffer(t *testing.T) {
	const big = math.MaxInt64
	v := numbers{A: big, B: big, C: big, D: big, E: big, F: big, G: big, H: big, I: big, J: big, K: big, L: big, M: big, N: big, O: big, Text: strings.Repeat("a", 100)}
	for shift := range 50 {
		values := append([]numbers{{Text: strings.Repeat("b", 7*shift)}}, slices.Repeat([]numbers{v}, 100)...)
		var got []numbers
		must(t, hessian.Unmarshal(marshaled(t, values), &got))
		if !slices.Equal(got, values) {
			t.Fatalf("shifted by %d: the values differ", 7*shift)
		}
	}
}

func TestGeneratedCodeYieldsToWhatIsDeclaredAtRunTime(t *testing.T) {
	plan.Substitute(
		func(w *weight) (any, error) { return fmt.Sprint(*w, " kg"), nil },
		func(w *weight, decode func(any) error) error {
			var text string
			if err := decode(&text); err != nil {
				return err
			}
			_, err := fmt.Sscan(text, w)
			return err
		},
	)
	checkBoth(t, substituted{7, "RED"}, wire(objectOf("substituted", "weight", "7 kg", "color", objectOf("interop.Color", "name", "RED"))))
}
