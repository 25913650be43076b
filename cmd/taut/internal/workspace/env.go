package workspace

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Env is what the go command says of the current folder.
type Env struct {
	GOMOD, GOWORK, GOVERSION, GOROOT, GOMODCACHE, GOFLAGS string
	GOOS, GOARCH, GOHOSTOS, GOHOSTARCH                    string

	// Dir, if set, is the folder of a module that stands in for the current one,
	// and MainGoMod the go.mod that then decides the GODEBUG defaults.
	Dir, MainGoMod string
}

// ReadEnv asks the go command.
func ReadEnv(ctx context.Context) (env Env, err error) {
	names := strings.Fields("env -json GOMOD GOWORK GOVERSION GOROOT GOMODCACHE GOFLAGS GOOS GOARCH GOHOSTOS GOHOSTARCH")
	err = decodeOutput(env.Go(ctx, names...), &env)
	return env, err
}

// Toolchain returns the version of Go in use, such as go1.26.8.
func (e Env) Toolchain() string {
	return strings.FieldsFunc(e.GOVERSION, func(r rune) bool { return r == ' ' || r == '-' })[0]
}

// HasModule reports whether the current folder lies in a module or a workspace.
func (e Env) HasModule() bool { return e.hasWork() || e.GOMOD != "" && e.GOMOD != os.DevNull }

func (e Env) hasWork() bool { return e.GOWORK != "" && e.GOWORK != "off" }

// Go returns a go command that sees the user's modules as they are.
func (e Env) Go(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	if cmd.Dir = e.Dir; e.Dir != "" {
		cmd.Env = append(cmd.Environ(), "GOWORK=off")
	}
	// If it is killed, it leaves its own children and temporary files behind.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// savedPrefix starts the names under which a go command in a workspace has the
// former values of the variables that were changed for it.
const savedPrefix = "TAUT_SAVED_"

// RestoreEnv undoes those changes in a process that such a command has started.
func RestoreEnv() error {
	for _, variable := range os.Environ() {
		if rest, ok := strings.CutPrefix(variable, savedPrefix); ok {
			name, value, _ := strings.Cut(rest, "=")
			err := os.Unsetenv(name)
			if value != "" {
				err = os.Setenv(name, value)
			}
			if err := errors.Join(err, os.Unsetenv(savedPrefix+name)); err != nil {
				return err
			}
		}
	}
	return nil
}
