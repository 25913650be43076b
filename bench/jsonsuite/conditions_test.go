package jsonsuite

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut/bench/jsonsuite/corpus"
)

// These time what does not fit the tables: conditions other than one warm type of a usual size.

func load(b *testing.B, name string) input {
	cases := corpus.Cases()
	c := cases[slices.IndexFunc(cases, func(c corpus.Case) bool { return c.Name == name })]
	data, err := c.Load()
	if err != nil {
		b.Fatal(err)
	}
	return input{data, c.NewTarget}
}

// bothWays times each library that needs no generated code on all inputs in turn.
// If fresh is set, each input is used once.
func bothWays(b *testing.B, fresh bool, inputs func() []input) {
	for _, op := range operations[:2] {
		for _, c := range contenders() {
			if c.twins != nil {
				continue
			}
			b.Run(op.name+"/"+c.name, func(b *testing.B) {
				var jobs []job
				for b.Loop() {
					if fresh || jobs == nil {
						b.StopTimer()
						jobs = jobsOf(b, op, c, inputs())
						b.StartTimer()
					}
					for _, j := range jobs {
						if _, _, err := j(); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}

func jobsOf(b *testing.B, op operation, c contender, inputs []input) (jobs []job) {
	for _, in := range inputs {
		bind, err := op.prepare(in)
		if err != nil {
			b.Fatal(err)
		}
		jobs = append(jobs, bind(c))
	}
	return jobs
}

func BenchmarkAlternatingTypes(b *testing.B) {
	bothWays(b, false, func() (inputs []input) {
		for _, name := range []string{"request", "tiny", "tiny_map", "sparse", "tiny_bytes", "bytes"} {
			inputs = append(inputs, load(b, name))
		}
		return inputs
	})
}

func BenchmarkHundredMegabytes(b *testing.B) {
	logs := load(b, "logs")
	lines := append(logs.data[1:len(logs.data)-1], ',')
	data := slices.Concat([]byte("["), bytes.Repeat(lines, 100e6/len(lines)))
	data[len(data)-1] = ']'
	bothWays(b, false, func() []input { return []input{{data, logs.newTarget}} })
}

var typesMade int

// BenchmarkFirstUse makes a new type for each call, by renaming a field of the request.
// The encoder of encoding/json is already warm, since that package made the value.
func BenchmarkFirstUse(b *testing.B) {
	request := load(b, "request")
	fields := slices.Collect(reflect.TypeOf(request.newTarget()).Elem().Fields())
	bothWays(b, true, func() []input {
		typesMade++
		fields[0].Name = fmt.Sprint("Field", typesMade)
		t := reflect.StructOf(fields)
		return []input{{request.data, func() any { return reflect.New(t).Interface() }}}
	})
}
