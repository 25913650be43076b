package toolexec

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
)

// EndingSignals are those with which a user stops a command.
var EndingSignals = []os.Signal{os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM}

// Become turns this process into the given command, or where it cannot, waits for that.
func Become(args []string) error {
	cmd := exec.Command(args[0], args[1:]...)
	if cmd.Err != nil || runtime.GOOS == "windows" {
		return Wait(cmd)
	}
	return syscall.Exec(cmd.Path, args, os.Environ())
}

// Wait runs cmd with this process's input and output, and leaves signals to it.
func Wait(cmd *exec.Cmd) error {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, EndingSignals...)
	defer func() {
		signal.Stop(signals)
		close(signals)
	}()
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		for s := range signals {
			_ = cmd.Process.Signal(s) // it may have ended
		}
	}()
	return cmd.Wait()
}
