package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"taut": main})
}

// TestScripts runs testdata/COMMAND/*.txtar. Beside testscript's own commands,
// a script has those of [scriptCommands].
func TestScripts(t *testing.T) {
	goEnv := inheritedGoEnv(t)
	folders, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir:                 filepath.Join("testdata", folder.Name()),
				RequireExplicitExec: true,
				UpdateScripts:       os.Getenv("TAUT_UPDATE_SCRIPTS") != "",
				Cmds:                scriptCommands,
				Setup: func(env *testscript.Env) error {
					env.Vars = append(env.Vars, goEnv...)
					return nil
				},
			})
		})
	}
}

// inheritedGoEnv returns what the go command needs to use its usual caches
// inside a script, and $TAUT, the root of the checkout.
func inheritedGoEnv(t *testing.T) []string {
	t.Helper()
	root, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GONOSUMDB", "GOSUMDB", "GOTOOLCHAIN"}
	out, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	env := []string{"TAUT=" + root}
	for i, value := range strings.Split(string(out), "\n")[:len(names)] {
		env = append(env, names[i]+"="+value)
	}
	return env
}
