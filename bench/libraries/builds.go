package main

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/taut/taut/bench/libraries/pipe"
)

// builds are the two running workers.
type builds struct{ plain, taut *worker }

// startBuilds builds in dir. After an error, the result must still be stopped.
func startBuilds(dir, taut string) (b builds, err error) {
	if taut == "" {
		taut = filepath.Join(dir, "taut.exe")
		if err := command("go", "build", "-C", "../..", "-o", taut, "./cmd/taut").Run(); err != nil {
			return b, fmt.Errorf("building taut: %w", err)
		}
	}
	if b.plain, err = startWorker("go", filepath.Join(dir, "plain-worker.exe")); err != nil {
		return b, err
	}
	b.taut, err = startWorker(taut, filepath.Join(dir, "taut-worker.exe"))
	return b, err
}

func (b builds) stop() error { return errors.Join(b.plain.stop(), b.taut.stop()) }

func command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	return cmd
}

// worker is a process of ./worker.
type worker struct {
	cmd      *exec.Cmd
	stdin    io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
}

// startWorker builds a worker with tool, which is go or taut, and runs it.
func startWorker(tool, path string) (*worker, error) {
	if err := command(tool, "build", "-o", path, "./worker").Run(); err != nil {
		return nil, fmt.Errorf("%s build: %w", tool, err)
	}
	cmd := command(path)
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &worker{cmd, stdin, gob.NewEncoder(stdin), gob.NewDecoder(stdout)}, nil
}

func (w *worker) ask(request pipe.Request) (reply pipe.Reply, err error) {
	if err = w.requests.Encode(request); err == nil {
		err = w.replies.Decode(&reply)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", filepath.Base(w.cmd.Path), err)
	}
	return reply, err
}

func (w *worker) stop() error {
	if w == nil {
		return nil
	}
	return errors.Join(w.stdin.Close(), w.cmd.Wait())
}
