package json_test

import (
	"strings"
	"testing"

	"github.com/taut/taut/internal/testkit/jsontest"
)

// offsets returns every offset in the first block of 64 bytes, and those around later block ends.
func offsets() []int {
	var all []int
	for _, span := range [][2]int{{0, 70}, {116, 131}} {
		for n := span[0]; n < span[1]; n++ {
			all = append(all, n)
		}
	}
	if testing.Short() {
		return all[52:67]
	}
	return append(all, 255, 256, 4093, 4094, 4095, 4096)
}

func TestTokensAtEveryOffset(t *testing.T) {
	type fields struct {
		A any
		N float64
	}
	tokens := []string{
		`true`, `false`, `null`, `-12345678901.5e+10`, `0`, `""`, `"é\\"`, `"\\\""`, `[]`, `{"a":[{}]}`,
		`tru`, `nulll`, `1.`, `"`, `"\`, `[1,]`, "\x00", "é",
	}
	for _, n := range offsets() {
		space, text := strings.Repeat(" ", n), strings.Repeat("x", n)
		for _, token := range tokens {
			for _, doc := range []string{space + token, token + space, `{"b":"` + text + `","A":` + token + `,"N":1}`, `{"skip":` + space + token + `}`} {
				must(t, checkUnmarshal(doc, zero[any], zero[fields]))
				must(t, checkFormat([]byte(doc), "", " "))
			}
		}
	}
}

func TestCharactersAtEveryOffset(t *testing.T) {
	pieces := append([]string{"é", "\u2028", "😀", "<", `"`, `\`, "\n", "\x1f", "\x7f", "\xff", "\xe2\x80", "\xed\xa0\x80", `\u12`, `\x`}, jsontest.Escapes...)
	for _, n := range offsets() {
		for _, piece := range pieces {
			for _, tail := range []string{"", "and a tail that is longer than one vector"} {
				s := strings.Repeat("x", n) + piece + tail
				must(t, checkMarshal(s))
				must(t, checkUnmarshal(`"`+s+`"`, zero[string]))
				must(t, checkUnmarshal(`{"`+s+`":"`+s+`"}`, zero[any], zero[struct{}]))
			}
		}
	}
}

// Whether a quote ends a string depends on a run of backslashes that may span blocks.
func TestBackslashRuns(t *testing.T) {
	for _, n := range offsets() {
		for _, lead := range []int{0, 1, 61, 62} {
			doc := `["` + strings.Repeat("x", lead) + strings.Repeat(`\`, n) + `"," "]`
			must(t, checkUnmarshal(doc, zero[[]string], zero[[0]int]))
			must(t, checkFormat([]byte(doc), "", " "))
		}
	}
}

func TestEveryByteInEveryPlace(t *testing.T) {
	for c := range 256 {
		b := string([]byte{byte(c)})
		must(t, checkMarshal(map[string]string{b: "1234567" + b + "8"}))
		for _, form := range []string{`?`, `?1`, `1?`, `1?1`, `1234567?9`, `"?"`, `"\?"`, `"\u00?0"`, `[1?2]`, `{?"W":1}`, `{"W"?1}`, `{"?":1}`, `{"W":1?}`, `nul?`} {
			must(t, checkUnmarshal(strings.Replace(form, "?", b, 1), zero[any], zero[Box], zero[int]))
		}
	}
}

func TestEveryTruncation(t *testing.T) {
	doc := encoded(records(2))
	for n := range len(doc) + 1 {
		must(t, checkUnmarshal(doc[:n], zero[[]record], zero[any], func() any { return new(records(1)) }))
		must(t, checkFormat(doc[:n], "", " "))
	}
}

func TestAppendWithEveryCapacity(t *testing.T) {
	v := records(1)
	for room := range len(encoded(v)) + 70 {
		must(t, checkAppend(&v, room))
	}
}
