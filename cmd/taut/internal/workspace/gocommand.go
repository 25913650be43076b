package workspace

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// Go returns a go command that runs in the workspace, from the current folder.
func (w *Workspace) Go(ctx context.Context, args ...string) *exec.Cmd {
	cmd := w.env.Go(ctx, args...)
	cmd.Dir, cmd.Env = "", os.Environ()
	set := func(name, value string) {
		cmd.Env = append(cmd.Env, savedPrefix+name+"="+os.Getenv(name), name+"="+value)
	}
	if set("GOWORK", filepath.Join(w.Dir, "go.work")); w.cacheLink != "" {
		// The toolchain is named, or the go command might fetch it through the link.
		cmd.Path = filepath.Join(w.env.GOROOT, "bin", filepath.Base(cmd.Path))
		set("GOMODCACHE", w.cacheLink)
		set("GOTOOLCHAIN", "local")
		set("GOROOT", w.env.GOROOT)
	}
	return cmd
}

// A Package is what the go command knows of one.
type Package struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	Error                 *struct{ Err string }
}

// List finds one package, given its import path or a relative one.
func (w *Workspace) List(ctx context.Context, path string) (pkg Package, err error) {
	cmd, err := w.WithPackages(ctx, "list", "-e", "-find", "-json", "--", path)
	if err != nil {
		return pkg, err
	}
	err = decodeOutput(cmd, &pkg)
	return pkg, err
}

// Build writes the program whose main package has the given path to output.
func (w *Workspace) Build(ctx context.Context, path, output string) error {
	cmd, err := w.WithPackages(ctx, "build", "-buildvcs=false", "-o", output, path)
	if err != nil {
		return err
	}
	_, err = outputOf(cmd)
	return err
}

// WithPackages writes the workspace as it now is, and returns a go command that loads packages from it.
func (w *Workspace) WithPackages(ctx context.Context, verb string, args ...string) (*exec.Cmd, error) {
	overlay, err := json.Marshal(map[string]any{"Replace": w.overlay})
	overlayPath := filepath.Join(w.Dir, overlayName)
	w.work.Cleanup()
	err = errors.Join(err,
		os.WriteFile(overlayPath, overlay, 0o666),
		os.WriteFile(filepath.Join(w.Dir, "go.work"), modfile.Format(w.work.Syntax), 0o666))
	// These override the user's GOFLAGS.
	return w.Go(ctx, append([]string{verb, "-mod=readonly", "-modfile=", "-overlay", overlayPath}, args...)...), err
}

func outputOf(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("go %s failed:\n%s", cmd.Args[1], bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

func decodeOutput(cmd *exec.Cmd, v any) error {
	out, err := outputOf(cmd)
	if err != nil {
		return err
	}
	return json.Unmarshal(out, v)
}
