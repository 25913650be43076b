package hessiansuite

import (
	"cmp"
	"encoding/base64"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/taut/taut/bench/hessiansuite/corpus"
	"github.com/taut/taut/bench/suite"
)

const (
	javaName = "hessian-lite"

	// Java's clock of CPU time ticks every 10 ms, and its collections are far
	// apart, so its slices are this many times as long as ours.
	javaStretch = 12

	// warmRounds of the default slice give each row about two seconds.
	warmRounds = 7
)

var javaNotes = []string{
	"hessian-lite 4.0.5 is warmed up on all rows, then takes turns with taut, in slices " + strconv.Itoa(javaStretch) + " times as long.",
	"It has one shared SerializerFactory, reused streams and buffers, and the serial collector on a heap of " + javaHeap + "B.",
	"Both decode the bytes that taut wrote, into a declared type; both encode to a new array of bytes.",
	"In the arena table hessian-lite decodes as it always does.",
}

// Java compares taut with hessian-lite, which runs in a process of its own.
// The zero value is ready for Suite and Start.
type Java struct {
	Version string // of the virtual machine; Start sets it
	jvm     *jvm
}

// Start builds the Maven project in dir, runs it and gives it the values.
func (j *Java) Start(dir string) (err error) {
	if j.jvm, err = startJVM(dir); err != nil {
		return err
	}
	for _, c := range corpus.Cases() {
		in, err := hessianFormat.load(c)
		if err != nil {
			return errors.Join(err, j.Close())
		}
		class := corpus.Package + reflect.TypeOf(in.value).Elem().Name()
		j.jvm.ask("load", c.Name, class, base64.StdEncoding.EncodeToString(in.data))
	}
	if j.Version = j.jvm.ask("version"); j.jvm.err != nil {
		return j.Close()
	}
	return nil
}

// Warm runs every row in turn, so that Java compiles code that suits them all.
func (j *Java) Warm(slice time.Duration) {
	for range warmRounds {
		for _, op := range javaOperations() {
			for _, c := range corpus.Cases() {
				j.time(op, c, slice)
			}
		}
	}
}

// Close ends the process, and returns the first failure in talking to it.
func (j *Java) Close() error { return j.jvm.close() }

// Suite returns the rows. They can be loaded once Start has returned.
func (j *Java) Suite() suite.Suite {
	s := suite.Suite{
		Name: Name, Title: "Hessian against Java", Notes: javaNotes,
		Contenders: []string{suite.Subject, generatedName, javaName}, Variants: []string{generatedName}, Reference: javaName,
	}
	for _, op := range javaOperations() {
		table := suite.Operation{Name: op.name, Summary: op.summary, Default: true, Pooled: op.pooled, Decodes: op.decodes}
		for _, c := range corpus.Cases() {
			load := func() ([]suite.Entry, error) { return j.entries(op, c) }
			table.Rows = append(table.Rows, suite.Row{Name: c.Name, Extra: c.Extra, Load: load})
		}
		s.Operations = append(s.Operations, table)
	}
	return s
}

func (j *Java) entries(op operation, c corpus.Case) ([]suite.Entry, error) {
	in, err := hessianFormat.load(c)
	if err != nil {
		return nil, err
	}
	return []suite.Entry{tautLibrary.entry(op, in), withGenerated(tautLibrary).entry(op, in), {
		Contender: javaName,
		Check:     func() error { return j.check(c, in) },
		Remote:    func(slice time.Duration) float64 { return j.time(op, c, slice) },
	}}, j.jvm.err
}

// check has Java decode the input and encode the result, with the calls that
// are timed.
func (j *Java) check(c corpus.Case, in input) error {
	out, err := base64.StdEncoding.DecodeString(j.jvm.ask("echo", c.Name))
	if err := errors.Join(j.jvm.err, err); err != nil {
		return err
	}
	return in.checkEncoding(out)
}

// time returns NaN if the process has failed, which Close then reports.
func (j *Java) time(op operation, c corpus.Case, slice time.Duration) float64 {
	nanos, err := strconv.ParseFloat(j.jvm.ask(op.inJava, c.Name, strconv.FormatInt(int64(javaStretch*slice), 10)), 64)
	if err != nil {
		j.jvm.err = cmp.Or(j.jvm.err, err)
		return math.NaN()
	}
	return nanos
}

func javaOperations() []operation {
	return slices.DeleteFunc(slices.Clone(operations), func(op operation) bool { return op.inJava == "" })
}
