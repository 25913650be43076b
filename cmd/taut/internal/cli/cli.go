// Package cli is the command line of taut: flags, help and exit codes. Each
// command has a file here, which hands its work to a package of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// The exit codes, which follow diff and grep so that CI can tell a finding
// from a run that broke.
const (
	exitOK       = 0
	exitFindings = 1
	exitFailure  = 2
)

// errFindings is the result of a check that ran to its end and has printed
// what it found.
var errFindings = errors.New("findings")

// commands is filled by the file of each command.
var commands []func() *cobra.Command

// Main runs the command that os.Args names, and returns its exit code.
func Main() int {
	if calledByGoVet(os.Args[1:]) {
		serveGoVet(os.Args[1:])
	}
	cmd, err := newRoot().ExecuteContextC(context.Background())
	switch code, isPassedOn := errors.AsType[exitCode](err); {
	case isPassedOn:
		return int(code)
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitFindings
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", cmd.CommandPath(), err)
	return exitFailure
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "taut",
		Short: "Take serialization and its garbage off a service's profile",
		Long: `Take serialization and its garbage off a service's profile.

Results go to standard output, and progress and errors to standard error.
The exit code is 0 for success, 1 if a check found something, and 2 for a failure.`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
	})
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
