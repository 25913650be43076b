package cost

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

// save writes a profile of the given type. Each stack is frames of the form
// function@file@line, with the leaf first.
func save(t *testing.T, sampleType string, stacks map[string]int64) string {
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
	f, err := os.Create(filepath.Join(t.TempDir(), "a profile"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(p.Write(f), f.Close()); err != nil {
		t.Fatal(err)
	}
	return f.Name()
}

func service(t *testing.T) *Profile {
	const handle = " x.org/app%2ev2.(*S[a/b.C]).Handle@/build/s.go@"
	p, err := Read(save(t, "cpu", map[string]int64{
		"runtime.growslice" + handle + "10" + handle + "10":                        10,
		"x.org/other.Slow" + handle + "10":                                         20,
		"runtime.growslice x.org/other.F@/build/other/s.go@10":                     5,
		"runtime.growslice main.main@/build/cmd/a/main.go@3":                       15,
		"encoding/xml.Marshal x.org/other.M encoding/json.Marshal" + handle + "20": 40,
		"encoding/json/v2.Unmarshal" + handle + "30":                               9,
		"encoding/gob.NewEncoder" + handle + "40":                                  1,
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
		{Lines{"x.org/app.v2", "s.go", 10, 10, ""}, nil, 0.3},
		{Lines{"x.org/app.v2", "s.go", 9, 11, ""}, []string{"runtime."}, 0.1},
		{Lines{"x.org/app.v2", "t.go", 10, 10, ""}, nil, 0},
		{Lines{"command-line-arguments", "s.go", 10, 10, "/build/other/s.go"}, nil, 0.05},
		{Lines{"main", "cmd/a/main.go", 3, 3, ""}, nil, 0.15},
		{Lines{"main", "cmd/b/main.go", 3, 3, ""}, nil, 0},
	} {
		if got := p.Of([]Lines{c.lines}, c.callees).Share; got != c.want {
			t.Errorf("%v calling %v has a share of %v, want %v", c.lines, c.callees, got, c.want)
		}
	}
	if !p.Covers(map[string]bool{"x.org/other": true}) || p.Covers(map[string]bool{"x.org": true}) {
		t.Error("Covers does not go by whole package paths")
	}
}

func TestCodecs(t *testing.T) {
	const handle = "x.org/app%2ev2.(*S[a/b.C]).Handle"
	want := []Codec{{"encoding/json", taut + "json", 0.49, []Caller{{handle, "/build/s.go", 20, 0.4}, {handle, "/build/s.go", 30, 0.09}}}}
	if got := service(t).Codecs(0.02); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUselessProfiles(t *testing.T) {
	for want, name := range map[string]string{
		"neither a CPU nor a heap": save(t, "goroutine", map[string]int64{"main.main": 1}),
		"has no samples":           save(t, "cpu", nil),
	} {
		if _, err := Read(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
