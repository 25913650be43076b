package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The tests of "taut bench --peers" are in this module, which has the peers.

func TestCommandPinsOurVersionsOfThePeers(t *testing.T) {
	ours, err := os.ReadFile("go.mod")
	if err != nil {
		t.Fatal(err)
	}
	pinned, err := os.ReadFile("../cmd/taut/internal/bench/peers/go.mod.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(pinned)) {
		if requirement, _, _ := strings.Cut(line, " //"); line[0] == '\t' && !strings.Contains(string(ours), requirement) {
			t.Errorf("go.mod lacks %s", strings.TrimSpace(requirement))
		}
	}
}

func TestCommandTimesThePeers(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	taut := filepath.Join(t.TempDir(), "taut.exe")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", taut, "./cmd/taut").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	cmd := exec.Command(taut, "bench", "go/token.Position", "--peers", "--rounds=6", "--slice=1ms", "--procs=1")
	cmd.Dir = ".." // a module that has none of the peers
	out, err := cmd.CombinedOutput()
	for _, peer := range []string{"goccy", "sonic", "jsoniter", "dubbo-go-hessian2"} {
		if err != nil || strings.Count(string(out), "\n  "+peer+" ") != 2 {
			t.Fatalf("%s lacks its two rows: %v\n%s", peer, err, out)
		}
	}
}
