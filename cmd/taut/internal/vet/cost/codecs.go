package cost

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// A Codec is the share of one of the usual serialization packages.
type Codec struct {
	Package string   `json:"package"`
	Instead string   `json:"instead,omitempty"` // taut's package for the job
	Share   float64  `json:"share"`
	Callers []Caller `json:"callers"`
}

// A Caller is the share of the calls of a codec from one line.
type Caller struct {
	Function string  `json:"function"`
	File     string  `json:"file"`
	Line     int     `json:"line"`
	Share    float64 `json:"share"`
}

const taut = "github.com/taut/taut/"

var codecs = []Codec{
	{Package: "encoding/json", Instead: taut + "json"},
	{Package: "encoding/xml"},
	{Package: "encoding/gob"},
	{Package: "google.golang.org/protobuf/proto", Instead: taut + "proto"},
	{Package: "github.com/golang/protobuf/proto", Instead: taut + "proto"},
	{Package: "google.golang.org/protobuf/encoding/protojson", Instead: taut + "protojson"},
	{Package: "github.com/apache/dubbo-go-hessian2", Instead: taut + "hessian"},
}

// Codecs returns the codecs and their callers that have at least the given
// share, the largest first. Where one codec calls another, the outer one counts.
func (p *Profile) Codecs(least float64) []Codec {
	weights := make([]map[Caller]int64, len(codecs))
	for _, s := range p.samples {
		for depth := len(s.stack) - 2; depth >= 0; depth-- {
			if i := codecOf(s.stack[depth].Function); i >= 0 {
				if weights[i] == nil {
					weights[i] = map[Caller]int64{}
				}
				from := s.stack[depth+1]
				weights[i][Caller{Function: from.Function.Name, File: from.Function.Filename, Line: int(from.Line)}] += s.weight
				break
			}
		}
	}
	var found []Codec
	for i, codec := range codecs {
		var total int64
		codec.Callers = []Caller{}
		for caller, weight := range weights[i] {
			total += weight
			if caller.Share = p.share(weight); caller.Share >= least {
				codec.Callers = append(codec.Callers, caller)
			}
		}
		slices.SortFunc(codec.Callers, func(a, b Caller) int {
			return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Line, b.Line))
		})
		if codec.Share = p.share(total); total > 0 && codec.Share >= least {
			found = append(found, codec)
		}
	}
	slices.SortStableFunc(found, func(a, b Codec) int { return cmp.Compare(b.Share, a.Share) })
	return found
}

func codecOf(fn *profile.Function) int {
	pkg := packageOf(fn) + "/"
	return slices.IndexFunc(codecs, func(c Codec) bool { return strings.HasPrefix(pkg, c.Package+"/") })
}
