// Package registry holds the code that taut gen has written, and hands out only
// what still matches its types.
package registry

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/taut/taut/internal/kernel/model"
)

// Entry is the generated code of one struct type.
type Entry[Code any] struct {
	// Name is unique in its file.
	Name string
	// Type is a nil pointer to the struct.
	Type any
	// Fingerprint has one word for each dialect.
	Fingerprint string
	Code        Code
}

// Registry holds the code of one format.
type Registry[Code any] struct {
	Format *model.Format

	mu    sync.Mutex
	files map[model.Type][]file[Code] // several packages may have code for a type
}

// file has the entries of one taut_gen.go, whose functions call each other directly.
type file[Code any] map[model.Type]*checked[Code]

type checked[Code any] struct {
	Entry[Code]
	done, matches bool
	callees       []model.Type
}

// Register adds the entries of one file. Plans that were built before stay as they are.
func (r *Registry[Code]) Register(entries []Entry[Code]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.files == nil {
		r.files = map[model.Type][]file[Code]{}
	}
	f := file[Code]{}
	for _, entry := range entries {
		t := model.Of(reflect.TypeOf(entry.Type).Elem())
		f[t], r.files[t] = &checked[Code]{Entry: entry}, append(r.files[t], f)
	}
}

// Find returns code for the struct t, unless t or a type whose code that may call
// has changed since it was generated.
func (r *Registry[Code]) Find(t reflect.Type) (code Code, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	root := model.Of(t)
	for _, f := range r.files[root] {
		if f.isCurrent(r.Format, root, map[model.Type]bool{}) {
			return f[root].Code, true
		}
	}
	return code, false
}

// Census returns how many entries will be used, and the names of those that will not.
func (r *Registry[Code]) Census() (current int, stale []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for t, files := range r.files {
		for _, f := range files {
			if f.isCurrent(r.Format, t, map[model.Type]bool{}) {
				current++
			} else {
				stale = append(stale, f[t].Name)
			}
		}
	}
	return current, stale
}

func (f file[Code]) isCurrent(format *model.Format, t model.Type, seen map[model.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	c := f[t]
	if !c.done {
		fingerprint := format.Fingerprint(t, format.Dialect, func(callee model.Type) string {
			if f[callee] == nil {
				return ""
			}
			c.callees = append(c.callees, callee)
			return f[callee].Name
		})
		c.done, c.matches = true, slices.Contains(strings.Fields(c.Fingerprint), fingerprint)
	}
	return c.matches && !slices.ContainsFunc(c.callees, func(callee model.Type) bool { return !f.isCurrent(format, callee, seen) })
}
