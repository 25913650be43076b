package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"exits":      exits,
	"usermodule": userModule,
}

// exits is "exits CODE PROGRAM [ARG...]": exec, for one exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// userModule is "usermodule PATH". It makes the current folder a module that
// depends on this checkout, at its versions, so that nothing is downloaded.
func userModule(ts *testscript.TestScript, _ bool, args []string) {
	const taut = "github.com/taut/taut"
	root := ts.Getenv("TAUT")
	command := filepath.Join(root, "cmd", "taut")
	mod := strings.Replace(ts.ReadFile(filepath.Join(command, "go.mod")), "module "+taut+"/cmd/taut", "module "+args[0], 1)
	mod += fmt.Sprintf("\nreplace %s => %q\n", taut, root)
	mod += fmt.Sprintf("\nrequire %s/cmd/taut v0.0.0-00010101000000-000000000000\n\nreplace %[1]s/cmd/taut => %q\n", taut, command)
	ts.Check(os.WriteFile(ts.MkAbs("go.mod"), []byte(mod), 0o666))
	ts.Check(os.WriteFile(ts.MkAbs("go.sum"), []byte(ts.ReadFile(filepath.Join(command, "go.sum"))), 0o666))
}
