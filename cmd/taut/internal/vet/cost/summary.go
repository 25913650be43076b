package cost

import (
	"cmp"
	"slices"
)

// A Summary says how much of a profile is the codecs' work, who asks for it, and what reaches it.
type Summary struct {
	CodecShare      float64 `json:"codecShare"`
	OwnShare        float64 `json:"ownShare"`        // the part that the user's code calls
	DependencyShare float64 `json:"dependencyShare"` // the part that other modules and the standard library call
	Ways            []Way   `json:"ways,omitempty"`
	Codecs          []Codec `json:"codecs,omitempty"`
}

// A Codec is the share of one serialization package.
type Codec struct {
	Package string   `json:"package"`
	Instead string   `json:"instead,omitempty"` // taut's drop-in for it
	Reached bool     `json:"reached"`           // in part at least, by one of the ways
	Share   float64  `json:"share"`
	Owners  []Owner  `json:"owners"`
	Callers []Caller `json:"callers"`
}

// An Owner is the share of the calls of a codec from one body of code.
type Owner struct {
	Name  string  `json:"name"` // a module, a standard package, [OwnCode] or [Unknown]
	Share float64 `json:"share"`
}

// The names of the owners that are not one module.
const (
	OwnCode = "your code"
	Unknown = "calls too deep for the profile"
)

// A Caller is the share of the calls of a codec from one line.
type Caller struct {
	Function string  `json:"function"`
	File     string  `json:"file"`
	Line     int     `json:"line"`
	Owner    string  `json:"owner"`
	Share    float64 `json:"share"`
}

// A tally is the weight of each of some things.
type tally[T comparable] map[T]int64

// ranked returns the things that have at least a share, the largest first, and
// equals in the given order. fill joins a thing with its share.
func ranked[T comparable, R any](p *Profile, t tally[T], least float64, fill func(T, float64) R, order func(a, b T) int) []R {
	things := make([]T, 0, len(t))
	for thing, weight := range t {
		if weight > 0 && p.share(weight) >= least {
			things = append(things, thing)
		}
	}
	slices.SortFunc(things, func(a, b T) int { return cmp.Or(cmp.Compare(t[b], t[a]), order(a, b)) })
	results := make([]R, len(things))
	for i, thing := range things {
		results[i] = fill(thing, p.share(t[thing]))
	}
	return results
}

// Summarize lists whatever has at least the given share, the largest first.
// main is the program's package as taut build would be given it, if that is known.
func (p *Profile) Summarize(modules Modules, main string, least float64) Summary {
	var all, own, others int64
	byCodec, byWay, reached := tally[string]{}, tally[Way]{}, map[string]bool{}
	byOwner, byCaller := map[string]tally[string]{}, map[string]tally[Caller]{}
	for _, s := range p.samples {
		c, ok := modules.callOf(s.stack)
		if !ok {
			continue
		}
		if byOwner[c.codec] == nil {
			byOwner[c.codec], byCaller[c.codec] = tally[string]{}, tally[Caller]{}
		}
		pkg, owner, isOwn := "", Unknown, false
		if fn := c.from.Function; fn != nil {
			pkg = packageOf(fn)
			if owner, isOwn = modules.ownerOf(pkg); isOwn {
				owner, own = OwnCode, own+s.weight
			} else {
				others += s.weight
			}
			byCaller[c.codec][Caller{Function: fn.Name, File: fn.Filename, Line: int(c.from.Line), Owner: owner}] += s.weight
		}
		all += s.weight
		byCodec[c.codec] += s.weight
		byOwner[c.codec][owner] += s.weight
		for _, way := range waysTo(c.codec, pkg, isOwn, main) {
			byWay[way] += s.weight
			reached[c.codec] = true
		}
	}

	owner := func(name string, share float64) Owner { return Owner{name, share} }
	caller := func(c Caller, share float64) Caller { c.Share = share; return c }
	way := func(w Way, share float64) Way { w.Share = share; return w }
	codec := func(name string, share float64) Codec {
		return Codec{
			Package: name, Instead: dropIns[name], Reached: reached[name], Share: share,
			Owners: ranked(p, byOwner[name], least, owner, cmp.Compare),
			Callers: ranked(p, byCaller[name], least, caller, func(a, b Caller) int {
				return cmp.Or(cmp.Compare(a.Function, b.Function), cmp.Compare(a.Line, b.Line))
			}),
		}
	}
	return Summary{
		CodecShare: p.share(all), OwnShare: p.share(own), DependencyShare: p.share(others),
		Ways:   ranked(p, byWay, least, way, func(a, b Way) int { return cmp.Compare(b.Do, a.Do) }),
		Codecs: ranked(p, byCodec, least, codec, cmp.Compare),
	}
}
