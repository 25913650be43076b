// Package registry holds the code that taut's generators have written, and hands
// out only what still matches its types and this version of taut.
package registry

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Entry is the generated code of one struct type.
type Entry[Code any] struct {
	// Name is unique in its file.
	Name string
	// Type is a nil pointer to the struct.
	Type any
	// Fingerprint sums up what the generator assumed: the type, and the revision of
	// the codec. Code that is right under several sets of rules has a word for each.
	Fingerprint string
	Code        Code
}

// Format says what the generated code of one codec depends on.
type Format interface {
	// Expect returns the fingerprint that code for the struct t must have in this
	// program, or "" if no code will do. It calls codeName for each struct whose code
	// that of t may call, which answers "" unless the same file has code for it.
	Expect(t reflect.Type, codeName func(reflect.Type) string) string
}

// Registry holds the code of one format.
type Registry[Code any] struct {
	Format Format

	mu    sync.Mutex
	files map[reflect.Type][]file[Code] // several packages may have code for a type
}

// file has the entries of one generated file, whose functions call each other directly.
type file[Code any] map[reflect.Type]*checked[Code]

type checked[Code any] struct {
	Entry[Code]
	done, matches bool
	callees       []reflect.Type
}

// Register adds the entries of one file. Plans that were built before stay as they are.
func (r *Registry[Code]) Register(entries []Entry[Code]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.files == nil {
		r.files = map[reflect.Type][]file[Code]{}
	}
	f := make(file[Code], len(entries))
	for _, entry := range entries {
		t := reflect.TypeOf(entry.Type).Elem()
		f[t], r.files[t] = &checked[Code]{Entry: entry}, append(r.files[t], f)
	}
}

// Find returns code for the struct t, unless that or any code that it may call is stale.
func (r *Registry[Code]) Find(t reflect.Type) (code Code, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range r.files[t] {
		if f.isCurrent(r.Format, t, map[reflect.Type]bool{}) {
			return f[t].Code, true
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
			if f.isCurrent(r.Format, t, map[reflect.Type]bool{}) {
				current++
			} else {
				stale = append(stale, f[t].Name)
			}
		}
	}
	return current, stale
}

// Clear drops all code, so that tests can run the same types by their plans.
func (r *Registry[Code]) Clear() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files = nil
}

func (f file[Code]) isCurrent(format Format, t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	c := f[t]
	if !c.done {
		fingerprint := format.Expect(t, func(callee reflect.Type) string {
			if f[callee] == nil {
				return ""
			}
			c.callees = append(c.callees, callee)
			return f[callee].Name
		})
		c.done, c.matches = true, slices.Contains(strings.Fields(c.Fingerprint), fingerprint)
	}
	return c.matches && !slices.ContainsFunc(c.callees, func(callee reflect.Type) bool { return !f.isCurrent(format, callee, seen) })
}
