package gobuild

import (
	"fmt"
	"strings"
	"testing"
)

func TestArgumentsAreSplitAsTheGoCommandDoes(t *testing.T) {
	for line, want := range map[string]string{
		"build -o out -race --tags a,b ./x ./y": "[-o out -race --tags a,b] [./x ./y] []",
		"build -overlay f -mod=vendor -C d":     "[] [] []",
		"build -x -- ./x":                       "[-x] [./x] []",
		"run -exec wrap . -v a.go":              "[] [.] [-v a.go]",
		"run ./cmd other":                       "[] [./cmd] [other]",
		"run a.go b.go c d.go":                  "[] [a.go b.go] [c d.go]",
		"test -run X ./a ./b -v -count 1":       "[-run X -v -count 1] [./a ./b] []",
		"test -test.run X . -update ./b":        "[-test.run X] [.] [-update ./b]",
		"test . -mine=1 -tags x":                "[-tags x] [.] [-mine=1]",
		"test . -update -race -db a -tags x":    "[-race -tags x] [.] [-update -db a]",
		"test -mine=1 word -v":                  "[] [] [-mine=1 word -v]",
		"test . -v word":                        "[-v] [.] [-args word]",
		"test . -update -- -race":               "[] [.] [-update -- -race]",
		"test -args -v ./a":                     "[] [] [-args -v ./a]",
	} {
		args := strings.Fields(line)
		c := parse(args[0], nil, args[1:])
		if got := fmt.Sprint(c.flags, c.packages, c.rest); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestArgumentsOverrideGOFLAGS(t *testing.T) {
	c := parse("test", words(` -tags=a '-toolexec=my tool'  -race`), []string{"-tags", "b"})
	if got := fmt.Sprintf("%v %s", c.listFlags(), c.values["toolexec"]); got != "[-tags=b -race -test] my tool" {
		t.Errorf("got %s", got)
	}
}
