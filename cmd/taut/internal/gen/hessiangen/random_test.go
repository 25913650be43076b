package hessiangen_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/cmd/taut/internal/gen/source"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// TestRandomDeclarations adds random types to testdata/random, generates their code, and
// runs that program. TAUT_HESSIAN_SEED chooses the types.
func TestRandomDeclarations(t *testing.T) {
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("TAUT_HESSIAN_SEED"), "0"), 10, 64)
	must(t, err)
	dir, err := filepath.Abs(filepath.Join("testdata", "random"))
	must(t, err)
	declared := declarations(seed, 40)
	files := map[string][]byte{"declared.go": declared, source.FileName: generated(t, dir, "main", "declared.go", declared)}

	temp, replaced := t.TempDir(), map[string]string{}
	for name, text := range files {
		replaced[filepath.Join(dir, name)] = filepath.Join(temp, name)
		must(t, os.WriteFile(filepath.Join(temp, name), text, 0o666))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	must(t, err)
	must(t, os.WriteFile(filepath.Join(temp, "overlay.json"), overlay, 0o666))
	if out, err := exec.CommandContext(t.Context(), "go", "run", "-overlay", filepath.Join(temp, "overlay.json"), dir).CombinedOutput(); err != nil {
		t.Errorf("TAUT_HESSIAN_SEED=%d: %v\n%.5000s", seed, err, out)
	}
}

// declarer writes struct types, each of which may hold the earlier ones and point to any.
type declarer struct {
	*hessiantest.Gen
	names []string
	done  int
}

func declarations(seed uint64, count int) []byte {
	d := declarer{Gen: hessiantest.NewGen(seed)}
	for i := range count {
		d.names = append(d.names, hessiantest.Pick(d.Gen, "T", "T", "t")+strconv.Itoa(i))
	}
	text := fmt.Appendf(nil, "package main\n\nimport (\"reflect\"; \"time\")\n\nvar _ time.Time\n\nfunc init() { seed = %d }\n", seed)
	for i, name := range d.names {
		d.done = i
		text = fmt.Appendf(text, "\n//taut:generate hessian\ntype %s %s\n", name, d.structure(2))
		text = fmt.Appendf(text, "\nfunc init() { declared = append(declared, reflect.TypeFor[%s]()) }\n", name)
	}
	return text
}

var leaves = strings.Fields(`bool int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64
	string string string any []byte [2]byte time.Time time.Duration Count Flag Word Suit Letter Moment Names Shout Written`)

func (d *declarer) typ(depth int) string {
	if depth == 0 || d.IntN(5) < 3 {
		return hessiantest.Pick(d.Gen, leaves...)
	}
	switch d.IntN(8) {
	case 0, 1:
		return hessiantest.Pick(d.Gen, "*", "[]", "[]*", "map[int64]*", "map[string]") + hessiantest.Pick(d.Gen, d.names...)
	case 2:
		return "Pair[" + hessiantest.Pick(d.Gen, leaves...) + "]"
	case 3:
		return d.structure(depth - 1)
	}
	return hessiantest.Pick(d.Gen, "*", "[]", "[2]", "map[string]", "map[int16]", "map[Word]") + d.typ(depth-1)
}

// structure draws from few names, so that fields hide each other.
func (d *declarer) structure(depth int) string {
	text := "struct {\nOwn" + strconv.Itoa(d.done) + " " + d.typ(depth) + "\n"
	names := []string{"A", "B", "ID", "Id", "URL", "Été", "Name", "V", "P"}
	for _, i := range d.Perm(len(names))[:d.IntN(len(names))] {
		tag := hessiantest.Pick(d.Gen, "", "", "", "", "", "-", "a", "name", "名", `"\`, ",class", ",rest")
		typ := d.typ(depth)
		if tag == ",rest" && d.OneIn(2) {
			typ = "map[string]any"
		}
		text += fmt.Sprintf("%s %s %q\n", names[i], typ, "hessian:"+strconv.Quote(tag))
	}
	for _, i := range d.Perm(d.done)[:d.IntN(min(d.done, 2)+1)/2] {
		text += hessiantest.Pick(d.Gen, "", "", "*") + d.names[i] + "\n"
	}
	return text + hessiantest.Pick(d.Gen, "", "", "", "hidden int", "Count", "*Word", "Suit", "time.Time") + "\n}"
}
