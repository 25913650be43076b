package gobuild

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// fetch serves arguments such as example.com/tool@latest, which the go command builds
// in no workspace. It makes a module that requires just those, and turns them into its packages.
func (b *build) fetch(ctx context.Context) (err error) {
	if b.verb != "install" && b.verb != "run" || len(b.packages) == 0 || !strings.Contains(b.packages[0], "@") || isFile(b.packages[0]) {
		return nil
	}
	b.versioned = slices.Clone(b.packages)
	for i, arg := range b.packages {
		b.packages[i], _, _ = strings.Cut(arg, "@")
	}
	b.env.GOMOD, b.env.GOWORK = filepath.Join(b.dir, "go.mod"), "off"
	b.env.Dir = b.dir
	if err := os.WriteFile(b.env.GOMOD, []byte("module "+workspace.Taut+"/tautfetch\n"), 0o666); err != nil {
		return err
	}
	if _, err := output(b.env.Go(ctx, append([]string{"get"}, b.versioned...)...)); err != nil {
		return err
	}
	// The program's own module decides its GODEBUG defaults.
	found, err := list(b.env.Go(ctx, slices.Concat([]string{"list", "-find", "-json=Module"}, b.packages)...))
	if err == nil && len(found) > 0 && found[0].Module != nil {
		b.env.MainGoMod = found[0].Module.GoMod
	}
	return err
}

// arguments returns the packages as the user named them.
func (b *build) arguments() []string {
	if b.versioned != nil {
		return b.versioned
	}
	return b.packages
}
