package cost

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

// encode returns a profile of the given type. Each stack is frames of the form
// function@file@line, with the leaf first.
func encode(t *testing.T, sampleType string, stacks map[string]int64) []byte {
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: sampleType}}}
	for stack, weight := range stacks {
		s := &profile.Sample{Value: []int64{weight}}
		for frame := range strings.FieldsSeq(stack) {
			parts := strings.Split(frame+"@std.go@1", "@")
			line, _ := strconv.ParseInt(parts[2], 10, 64)
			id := uint64(len(p.Function) + 1)
			fn := &profile.Function{ID: id, Name: parts[0], Filename: parts[1]}
			location := &profile.Location{ID: id, Line: []profile.Line{{Function: fn, Line: line}}}
			p.Function, p.Location, s.Location = append(p.Function, fn), append(p.Location, location), append(s.Location, location)
		}
		p.Sample = append(p.Sample, s)
	}
	var data bytes.Buffer
	if err := p.Write(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func service(t *testing.T) *Profile {
	const handle = " x.org/app%2ev2.(*S[a/b.C]).Handle@/build/s.go@"
	p, err := parse("test", encode(t, "cpu", map[string]int64{
		"runtime.growslice" + handle + "10" + handle + "10":    10,
		"x.org/other.Slow" + handle + "10":                     20,
		"runtime.growslice x.org/other.F@/build/other/s.go@10": 5,
		"runtime.growslice main.main@/build/cmd/a/main.go@3":   15,
		"x.org/app/cmd/c.run@/build/cmd/c/main.go@3":           50,
	}))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestShareOfLines(t *testing.T) {
	p := service(t)
	for _, c := range []struct {
		lines   Lines
		callees []string
		want    float64
	}{
		{Lines{File{"x.org/app.v2", false, "s.go", ""}, 10, 10}, nil, 0.3},
		{Lines{File{"x.org/app.v2", false, "s.go", ""}, 9, 11}, []string{"runtime."}, 0.1},
		{Lines{File{"x.org/app.v2", false, "t.go", ""}, 10, 10}, nil, 0},
		{Lines{File{LooseFiles, false, "s.go", "/build/other/s.go"}, 10, 10}, nil, 0.05},
		{Lines{File{"x.org/app/cmd/a", true, "cmd/a/main.go", ""}, 3, 3}, nil, 0.15},
		{Lines{File{"x.org/app/cmd/b", true, "cmd/b/main.go", ""}, 3, 3}, nil, 0},
		{Lines{File{"x.org/app/cmd/c", true, "cmd/c/main.go", ""}, 3, 3}, nil, 0.5}, // as in a test
	} {
		if got := p.Of([]Lines{c.lines}, c.callees).Share; got != c.want {
			t.Errorf("%v calling %v has a share of %v, want %v", c.lines, c.callees, got, c.want)
		}
		if got := p.Covers(c.lines.File); got != (c.want > 0) {
			t.Errorf("Covers(%v) = %t", c.lines.File, got)
		}
	}
}

func TestUselessProfiles(t *testing.T) {
	for want, data := range map[string][]byte{
		"neither a CPU nor a heap": encode(t, "goroutine", map[string]int64{"main.main": 1}),
		"has no samples":           encode(t, "cpu", nil),
	} {
		if _, err := parse("test", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
