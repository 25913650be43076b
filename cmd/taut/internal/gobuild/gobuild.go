// Package gobuild runs go build, run, test or install so that taut serves the whole program.
//
// It asks the go command what the plain build would have, and adds three things: a temporary
// workspace that supplies taut, an overlay that gives each program the import of a hook
// package, and this command as the -toolexec that edits the references.
package gobuild

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/rewrite"
	"github.com/taut/taut/cmd/taut/internal/toolexec"
	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// A build is one run of the go command.
type build struct {
	commandLine
	env       workspace.Env
	dir       string    // is temporary
	versioned []string  // the packages as they were named, if that was with a version
	plain     []*listed // all the packages of the plain build
	programs  []program
}

// A program is a main package, or a package with tests, that uses a reference.
type program struct {
	*listed
	hook string
}

// Run runs "go VERB args". The error is an [exec.ExitError] if the go command has said what is wrong.
func Run(ctx context.Context, verb string, args []string) (err error) {
	if dir, ok := parse(verb, nil, args).values["C"]; ok {
		if err := os.Chdir(dir); err != nil {
			return err
		}
	}
	b := new(build)
	if b.env, err = workspace.ReadEnv(ctx); err != nil {
		return err
	}
	b.commandLine = parse(verb, words(b.env.GOFLAGS), args)
	// A signal must not end this process before it has removed its folder.
	ctx, stop := signal.NotifyContext(ctx, toolexec.EndingSignals...)
	defer stop()
	if b.dir, err = os.MkdirTemp("", "taut"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if err := b.findPrograms(ctx); err != nil {
		return err
	}
	if len(b.programs) == 0 {
		return toolexec.Wait(exec.Command("go", slices.Concat([]string{verb}, b.given("exec", "mod", "modfile", "overlay", "toolexec"), b.flags, b.arguments(), b.rest)...))
	}
	if version.Compare(b.env.Toolchain(), workspace.OldestGo) < 0 {
		return fmt.Errorf("this module builds with %s, and taut needs %s or later", b.env.Toolchain(), workspace.OldestGo)
	}
	w, err := b.supplyTaut(ctx)
	if err != nil {
		return err
	}
	wrappers, err := b.wrappers()
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// From here on signals are the go command's, and a program may take its time over them.
	cmd, err := w.WithPackages(context.WithoutCancel(ctx), verb, slices.Concat(wrappers, b.flags, b.packages, b.rest)...)
	if err != nil {
		return err
	}
	return toolexec.Wait(cmd)
}

// given returns those of the named flags that the user gave.
func (b *build) given(names ...string) (flags []string) {
	for _, name := range names {
		if value, ok := b.values[name]; ok && (name != "exec" || b.runsPrograms()) {
			flags = append(flags, "-"+name+"="+value)
		}
	}
	return flags
}

func (b *build) runsPrograms() bool { return b.verb == "run" || b.verb == "test" }

// findPrograms lists the plain build.
func (b *build) findPrograms(ctx context.Context) (err error) {
	if err := b.fetch(ctx); err != nil {
		return err
	}
	if b.plain, err = list(b.env.Go(ctx, slices.Concat([]string{"list"}, listArgs, b.listFlags("mod", "modfile", "overlay"), b.packages)...)); err != nil {
		return err
	}
	byPath := byImportPath(b.plain)
	for _, pkg := range b.plain {
		linked := pkg
		if b.verb == "test" {
			linked = byPath[pkg.ImportPath+".test"]
		}
		if pkg.DepOnly || linked == nil || linked.Name != "main" {
			continue
		}
		if hooked := rewrite.Hooked(linked.links); len(hooked) > 0 {
			b.programs = append(b.programs, program{pkg, rewrite.Packages[hooked[len(hooked)-1]].Hook})
		}
	}
	return nil
}

// addImport gives p one more file, which imports its hook package.
func (b *build) addImport(w *workspace.Workspace, p program) error {
	file, name := "zz_taut_hook.go", p.Name
	if b.verb == "test" { // in the external tests, since taut may import the package itself
		file, name = "zz_taut_hook_test.go", p.Name+"_test"
	}
	if p.ImportPath == "command-line-arguments" {
		// The go command wants all the files' folders spelled alike.
		if added := strings.TrimSuffix(b.packages[0], filepath.Base(b.packages[0])) + file; !slices.Contains(b.packages, added) {
			b.packages = append(b.packages, added)
		}
	}
	return w.Overlay(filepath.Join(p.Dir, file), fmt.Appendf(nil, "package %s\n\nimport _ %q\n", name, p.hook))
}

// wrappers returns the flags that put this command before the tools, and before the programs that are run.
func (b *build) wrappers() ([]string, error) {
	self, err := os.Executable()
	inner := b.values["toolexec"]
	if command := words(inner); len(command) > 1 && command[1] == "toolexec" { // GOFLAGS has taut already
		_, inner, _ = strings.Cut(inner, " toolexec")
	}
	flags := []string{"-toolexec=" + quoted(self) + " toolexec " + inner}
	// Without -exec, the go command looks for a way to run a program for another machine.
	if b.runsPrograms() && (b.values["exec"] != "" || b.env.GOOS == b.env.GOHOSTOS && b.env.GOARCH == b.env.GOHOSTARCH) {
		flags = append(flags, "-exec="+quoted(self)+" restore "+b.restoreArgs())
	}
	return flags, err
}
