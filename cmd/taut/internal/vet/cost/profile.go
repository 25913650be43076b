// Package cost reads from a CPU or heap profile what lines of code cost.
package cost

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// A Profile is a set of weighted stacks.
type Profile struct {
	// Measure is what shares are of: "CPU time" or "allocated bytes".
	Measure string
	// Binary is the name of the program's file, if the profile has it.
	Binary string

	samples []sample
	total   int64
	byLine  map[fileLine][]visit
	byFile  map[string][]*profile.Function // by the file's name, without its folder
}

type sample struct {
	stack  []profile.Line // the leaf comes first
	weight int64
	live   int64 // bytes in use
}

type fileLine struct {
	base string
	line int
}

// A visit is one frame of one sample.
type visit struct{ sample, depth int }

func parse(name string, data []byte) (*Profile, error) {
	parsed, err := profile.ParseData(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a pprof profile: %w", name, err)
	}
	column := func(name string) int {
		return slices.IndexFunc(parsed.SampleType, func(t *profile.ValueType) bool { return t.Type == name })
	}
	p := &Profile{Measure: "CPU time", byLine: map[fileLine][]visit{}, byFile: map[string][]*profile.Function{}}
	weight, live := column("cpu"), column("inuse_space")
	if weight < 0 {
		p.Measure, weight = "allocated bytes", column("alloc_space")
	}
	if weight < 0 {
		return nil, fmt.Errorf("%s is neither a CPU nor a heap profile", name)
	}
	if len(parsed.Mapping) > 0 {
		p.Binary = strings.TrimSuffix(path.Base(strings.ReplaceAll(parsed.Mapping[0].File, `\`, "/")), ".exe")
	}
	for _, fn := range parsed.Function {
		p.byFile[path.Base(fn.Filename)] = append(p.byFile[path.Base(fn.Filename)], fn)
	}
	for _, s := range parsed.Sample {
		each := sample{weight: s.Value[weight]}
		if live >= 0 {
			each.live = s.Value[live]
		}
		p.add(each, s.Location)
	}
	if p.total <= 0 || len(p.byLine) == 0 {
		return nil, fmt.Errorf("%s has no samples with source lines; take it under load, and without debug=1", name)
	}
	return p, nil
}

func (p *Profile) add(s sample, locations []*profile.Location) {
	for _, location := range locations {
		for _, frame := range location.Line {
			key := fileLine{path.Base(frame.Function.Filename), int(frame.Line)}
			p.byLine[key] = append(p.byLine[key], visit{len(p.samples), len(s.stack)})
			s.stack = append(s.stack, frame)
		}
	}
	p.samples = append(p.samples, s)
	p.total += s.weight
}

// LooseFiles is the path of the package that the go command makes of a list of files.
const LooseFiles = "command-line-arguments"

// A File is named so that a binary that was built in another folder, or with -trimpath, still matches.
type File struct {
	Package string // the import path
	IsMain  bool   // Its symbols then start with "main", unless the binary is a test.
	Name    string // from the root of its module, with slashes
	Path    string // on this machine
}

// Lines are lines of one file.
type Lines struct {
	File
	First, Last int
}

// Cost is what some lines account for.
type Cost struct {
	Share float64 // of the profile's measure, from 0 to 1
	Live  int64   // bytes in use, in a heap profile
}

// Of returns the cost of the lines, with what they call. If callees has
// prefixes, only calls of the functions that start with one are counted.
func (p *Profile) Of(places []Lines, callees []string) Cost {
	var weight, live int64
	counted := map[int]bool{}
	for _, place := range places {
		for line := place.First; line <= place.Last; line++ {
			for _, v := range p.byLine[fileLine{path.Base(place.Name), line}] {
				s := p.samples[v.sample]
				called := v.depth == 0 || callees == nil || hasPrefix(s.stack[v.depth-1].Function.Name, callees)
				if called && !counted[v.sample] && place.holds(s.stack[v.depth].Function) {
					counted[v.sample] = true
					weight, live = weight+s.weight, live+s.live
				}
			}
		}
	}
	return Cost{p.share(weight), live}
}

// Covers reports whether any sample passes through the file.
func (p *Profile) Covers(f File) bool {
	return slices.ContainsFunc(p.byFile[path.Base(f.Name)], f.holds)
}

// holds reports whether f has fn, whose file has the same name.
func (f File) holds(fn *profile.Function) bool {
	if fn.Filename == f.Path || packageOf(fn) == f.Package {
		return true
	}
	// Every command is "main", and an inlined closure is named for its caller's package.
	sameFile := strings.HasSuffix("/"+fn.Filename, "/"+f.Name)
	return sameFile && (f.IsMain && packageOf(fn) == "main" || strings.Contains(f.Name, "/") && strings.HasSuffix(path.Dir(fn.Filename), f.Package))
}

// packageOf returns the "a/b.c" of "a/b%2ec.(*T[x/y.Z]).M".
func packageOf(fn *profile.Function) string {
	name, _, _ := strings.Cut(fn.Name, "[")
	dir, symbol := path.Split(name)
	last, _, _ := strings.Cut(symbol, ".")
	pkg, _ := url.PathUnescape(dir + last) // A name that is not Go's is in no package.
	return pkg
}

func (p *Profile) share(weight int64) float64 { return float64(weight) / float64(p.total) }

func hasPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
