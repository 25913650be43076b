package hessian_test

import (
	"bytes"
	"go/build"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// The codec must rest on nothing that a new Go release or another machine could lack.
func TestSourcesArePortable(t *testing.T) {
	const module = "github.com/taut/taut/"
	seen := map[string]bool{}
	for pending := []string{"hessian"}; len(pending) > 0; pending = pending[1:] {
		dir := pending[0]
		pkg, err := build.ImportDir(filepath.Join("..", dir), 0)
		must(t, err)
		for _, path := range pkg.Imports {
			inner, isOurs := strings.CutPrefix(path, module)
			switch {
			case path == "C", path == "unsafe" && strings.Contains(dir, "hessian"):
				t.Errorf("%s imports %s", dir, path)
			case isOurs && strings.HasPrefix(inner, "internal/"):
				if !seen[inner] {
					seen[inner], pending = true, append(pending, inner)
				}
			case strings.Contains(path, ".") && path != "golang.org/x/sys/cpu":
				t.Errorf("%s imports %s", dir, path)
			}
		}
		for _, name := range slices.Concat(pkg.GoFiles, pkg.IgnoredGoFiles) {
			source, err := os.ReadFile(filepath.Join(pkg.Dir, name))
			must(t, err)
			if bytes.Contains(source, []byte("//go:"+"linkname")) {
				t.Errorf("%s/%s links to a private name", dir, name)
			}
		}
	}
}

// Pointers that the collector cannot see would be lost here.
func TestUnderConstantCollection(t *testing.T) {
	want := any(accounts(300))
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	for range 3 {
		must(t, decodesTo(marshaled(t, want), &want, hessiantest.DiffShared))
	}
}

// Package sync/atomic promises this of every allocated struct and slice, also on 32-bit machines.
func TestFirstWordsSuitAtomics(t *testing.T) {
	type counter struct {
		Hits int64
		Code int32
	}
	type record struct {
		One  *counter
		List []counter
	}
	records := make([]record, 500)
	for i := range records {
		records[i] = record{&counter{Hits: 1}, []counter{{Hits: 1}}}
	}
	must(t, hessian.Unmarshal(marshaled(t, records), &records))
	for i, r := range records {
		if n := atomic.AddInt64(&r.One.Hits, 1) + atomic.AddInt64(&r.List[0].Hits, 1); n != 4 {
			t.Fatalf("record %d adds up to %d", i, n)
		}
	}
}
