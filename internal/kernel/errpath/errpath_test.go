package errpath

import (
	"strings"
	"testing"
)

func TestOutermostStepComesFirst(t *testing.T) {
	var p Path
	p.Prepend(".%s", "name")
	p.Prepend("[%d]", 3)
	p.Prepend(".%s", "items")
	if got, want := p.String(), ".items[3].name"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongPathKeepsItsInnermostSteps(t *testing.T) {
	innermost := strings.Repeat(".in", maxSteps)
	for outer, want := range map[int]string{0: innermost, 1: ".(more)" + innermost, 1000: ".(more)" + innermost} {
		var p Path
		for range maxSteps {
			p.Prepend(".%s", "in")
		}
		for range outer {
			p.Prepend(".%s", "out")
		}
		if got := p.String(); got != want {
			t.Errorf("with %d more steps: got %q, want %q", outer, got, want)
		}
	}
}
