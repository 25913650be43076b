package driver

import (
	"testing"

	"github.com/taut/taut/cmd/taut/internal/vet/cost"
)

func TestSummaryText(t *testing.T) {
	const gin = "github.com/gin-gonic/gin/v2"
	r := Report{Measure: "CPU time", Summary: &cost.Summary{
		CodecShare: 0.45, OwnShare: 0.15, DependencyShare: 0.3,
		Ways: []cost.Way{{Do: "taut build .", Share: 0.3}, {Do: "tautgin.Install()", Import: "x/tautgin", Optional: true, Share: 0.3}},
		Codecs: []cost.Codec{
			{
				Package: "encoding/json", Reached: true, Share: 0.3, Owners: []cost.Owner{{Name: gin, Share: 0.3}},
				Callers: []cost.Caller{{Function: gin + ".(*T[a/b.C]).M", File: "bind.go", Line: 7, Owner: gin, Share: 0.3}},
			},
			{Package: "encoding/xml", Share: 0.1},
			{Package: cost.Taut, Share: 0.05},
		},
	}}
	const want = `Codecs take 45.0% of CPU time: 15.0% in your code, and 30.0% in dependencies.
To reach it:
  30.0%  taut build .
Or, with a plain go build:
  30.0%  tautgin.Install() // x/tautgin

  30.0%  encoding/json
  30.0%    in github.com/gin-gonic/gin/v2
  30.0%      gin.(*T[...]).M (bind.go:7)

  10.0%  encoding/xml, which taut does not reach

   5.0%  github.com/taut/taut, which serves these calls already
`
	if got := r.Text(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
