package jsongen_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut/cmd/taut/internal/gen"
	"github.com/taut/taut/cmd/taut/internal/gen/jsongen"
	"github.com/taut/taut/internal/kernel/model"
	"github.com/taut/taut/internal/testkit/jsontest"
)

const (
	taut = "github.com/taut/taut"
	// scratch lies within taut, so that it may import internal packages.
	scratch = taut + "/scratch"
	// differential chooses the tests of package json that draw random types.
	differential = "Random|Zoo|InUse|OutliveInputAnd|SpareCapacity|NotHandedOver|ConstantCollection"
)

// TestRandomDeclarations adds random types to a copy of jsontest, generates their
// code, and runs package json's differential tests on them. TAUT_JSON_SEED chooses the types.
func TestRandomDeclarations(t *testing.T) {
	if testing.Short() {
		t.Skip("calls the go command")
	}
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("TAUT_JSON_SEED"), "0"), 10, 64)
	must(t, err)
	root, err := filepath.Abs("../../../../..")
	must(t, err)
	dir := t.TempDir()
	moved := strings.NewReplacer("module "+taut, fmt.Sprintf("module %s\nrequire %s v0.0.0\nreplace %[2]s => %q", scratch, taut, root),
		taut+"/internal/testkit/jsontest", scratch+"/jsontest")
	copyFiles(t, filepath.Join(root, "go.[ms][ou][dm]"), dir, moved)
	copyFiles(t, filepath.Join(root, "internal", "testkit", "jsontest", "*.go"), filepath.Join(dir, "jsontest"), moved)
	copyFiles(t, filepath.Join(root, "json", "*_test.go"), filepath.Join(dir, "json"), moved)

	declarations := jsontest.New(seed).Declarations(45, func(t reflect.Type) bool {
		_, err := jsongen.Backend.Visit(model.Of(t))
		return err == nil
	})
	must(t, os.WriteFile(filepath.Join(dir, "jsontest", "declared.go"), declarations, 0o666))
	results, err := gen.Load(t.Context(), dir, nil, "./jsontest")
	must(t, err)
	if len(results) != 1 || len(results[0].Stale) < 45 {
		t.Fatalf("got %d results, want one with the new types", len(results))
	}
	must(t, results[0].Write())

	cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-short", "-run", differential, "./json")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "no tests to run") {
		t.Errorf("TAUT_JSON_SEED=%d: %v\n%s", seed, err, out)
	}
}

func copyFiles(t *testing.T, pattern, to string, edit *strings.Replacer) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	must(t, err)
	must(t, os.MkdirAll(to, 0o777))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(filepath.Join(to, filepath.Base(path)), []byte(edit.Replace(string(text))), 0o666))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
