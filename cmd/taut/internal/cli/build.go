package cli

import (
	"errors"
	"fmt"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/taut/taut/cmd/taut/internal/gobuild"
	"github.com/taut/taut/cmd/taut/internal/toolexec"
)

func init() {
	for _, verb := range []string{"build", "run", "test", "install"} {
		commands = append(commands, func() *cobra.Command { return newGoCommand(verb) })
	}
	commands = append(commands, newToolexec, newRestore)
}

func newGoCommand(verb string) *cobra.Command {
	return passing(&cobra.Command{
		Use:   verb + " [the flags and arguments of go " + verb + "]",
		Short: "Do what go " + verb + " does, with taut serving the whole program",
		Long: fmt.Sprintf(`Do what go %s does, with taut serving every call of encoding/json, and of
protobuf-go's proto and protojson, in your code and in its dependencies.

It changes none of your files, and your module need not require taut. The output and
the exit code are the go command's. "go help %[1]s" has the flags.`, verb),
	}, func(cmd *cobra.Command, args []string) error { return gobuild.Run(cmd.Context(), verb, args) })
}

func newToolexec() *cobra.Command {
	return passing(&cobra.Command{
		Use:   "toolexec TOOL [ARG...]",
		Short: "Serve the go command's -toolexec, for builds that taut does not start",
		Long: `Serve the go command's -toolexec, for builds that taut does not start.

In a program that imports _ "github.com/taut/taut/hook", or for Protobuf
its protohook or protojsonhook, this has the effect of taut build:

  GOFLAGS="'-toolexec=taut toolexec'" make`,
		Args: cobra.MinimumNArgs(1),
	}, func(_ *cobra.Command, args []string) error { return toolexec.Run(args) })
}

// newRestore returns the command that runs a program of taut run or taut test in the user's own environment.
func newRestore() *cobra.Command {
	return passing(&cobra.Command{Use: "restore PROGRAM [ARG...]", Hidden: true, Args: cobra.MinimumNArgs(1)},
		func(_ *cobra.Command, args []string) error { return gobuild.Restore(args) })
}

// exitCode is the result of a command that has passed its work to a process, which has said what is wrong.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

// passing completes a command whose arguments and exit code are those of another process.
func passing(cmd *cobra.Command, run func(*cobra.Command, []string) error) *cobra.Command {
	cmd.DisableFlagParsing, cmd.DisableFlagsInUseLine = true, true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && (args[0] == "-h" || args[0] == "--help") {
			return cmd.Help()
		}
		err := run(cmd, args)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 {
			return exitCode(exit.ExitCode())
		}
		return err
	}
	return cmd
}
