package hessianbody_test

import (
	"strings"
	"testing"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
	"github.com/taut/taut/httpbody/hessianbody"
)

type node struct {
	Parent   *node
	Children []*node
	Name     string
}

// leaf skips the parent.
type leaf struct {
	Children []*leaf
	Name     string
}

func init() { hessian.Register[node]("t.Node") }

// doubled returns a few nodes that stand for 2^levels.
func doubled(levels int) *node {
	n := &node{Name: "end"}
	for range levels {
		n = &node{Children: []*node{n, n}}
	}
	return n
}

func TestOnlyTreesOfBoundedSizeAreDecoded(t *testing.T) {
	family := &node{}
	family.Children = []*node{{Parent: family}}
	hidden := &node{Parent: family, Children: []*node{family}}
	causeless := &java.Throwable{Message: "no"}
	causeless.Cause = causeless // as Java has it
	laughs := doubled(80)
	const cycle, large = "contains itself", "times larger"

	for name, c := range map[string]struct {
		sent, target any
		refusal      string
	}{
		"shared values":               {doubled(10), new(node), ""},
		"a cycle":                     {family, new(node), cycle},
		"a cycle in an interface":     {family, new(any), cycle},
		"a cycle that is skipped":     {family, new(leaf), ""},
		"a cycle by a skipped value":  {hidden, new(struct{ Children []*node }), cycle},
		"doubling":                    {laughs, new(node), large},
		"doubling in a skipped value": {&node{Parent: laughs, Children: []*node{laughs}}, new(leaf), large},
		"an exception":                {causeless, new(java.Throwable), ""},
	} {
		data, err := hessian.Marshal(c.sent)
		if err != nil {
			t.Fatal(err)
		}
		err = hessianbody.Format.Unmarshal(data, c.target)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
		if err := hessian.Unmarshal(data, c.target); err != nil {
			t.Errorf("%s: hessian.Unmarshal gives %v", name, err)
		}
	}
}
