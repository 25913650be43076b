package memtest_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestDecodedNumbersCanBePassedToC(t *testing.T) {
	if testing.Short() {
		t.Skip("calls the go command")
	}
	// The go command turns cgo off where it finds no C compiler.
	if out, err := exec.CommandContext(t.Context(), "go", "env", "CGO_ENABLED").Output(); err != nil || strings.TrimSpace(string(out)) != "1" {
		t.Skip("cgo is not available")
	}
	if out, err := exec.CommandContext(t.Context(), "go", "run", "./testdata/cgo").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
