// Package suite describes the benchmarks of a codec, whatever its format, runs
// them and prints the results as Markdown.
package suite

import (
	"fmt"
	"slices"

	"github.com/taut/taut/internal/measure"
)

// Subject is the name of the contender whose lead is reported.
const Subject = "taut"

// ArenaNote is a note of each suite that times an arena.
const ArenaNote = "In the arena table the peers run their ordinary Unmarshal."

// A Suite is the benchmarks of one format.
type Suite struct {
	Name       string // as the command line spells it
	Title      string
	Notes      []string // what a reader must know about this build, a sentence each
	Contenders []string // Subject, Variants and Guests among them; the rest are peers
	Variants   []string // other ways to use Subject, each with a lead of its own
	Guests     []string // shown for comparison, but not counted as peers
	Reference  string   // the contender that defines a right result
	Operations []Operation
}

// subjects returns the contenders whose leads are reported.
func (s Suite) subjects() []string { return append([]string{Subject}, s.Variants...) }

func (s Suite) isPeer(contender string) bool {
	return !slices.Contains(s.subjects(), contender) && !slices.Contains(s.Guests, contender)
}

// An Operation is one table.
type Operation struct {
	Name    string   // as the command line spells it
	Summary string   // the call that is timed
	Default bool     // run unless the command line names operations
	Pooled  bool     // its rows also count in one mean with those of the other pooled operations
	Decodes bool     // its means are repeated in a last table, beside those of the other ways to decode
	Absent  []string // contenders that take no part
	Rows    []Row
}

// A Row is one input, in one form, for one operation.
type Row struct {
	Name  string // "case" or "case/form"
	Extra bool   // outside the headline set

	// Load builds the input. Nothing else may keep it, so that the live heap
	// holds one row's input at a time.
	Load func() ([]Entry, error)
}

// An Entry is one contender's way to do a row.
type Entry struct {
	Contender string
	Check     func() error // does the work once, and compares it with the reference
	Task      measure.Task
	Remote    measure.Remote // in place of Task, for a contender in another process
}

// Verify runs e.Check, and reports a panic as a wrong result.
func (e Entry) Verify() (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return e.Check()
}
