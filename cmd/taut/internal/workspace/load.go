package workspace

import (
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// LoadTypes is [packages.Load] for a caller that checks types. It goes by the version of Go that is in use in the current folder.
func LoadTypes(config *packages.Config, patterns ...string) ([]*packages.Package, error) {
	env, err := ReadEnv(config.Context)
	if err != nil {
		return nil, err
	}
	if err := env.putFirstOnPath(); err != nil {
		return nil, err
	}
	loaded, err := packages.Load(config, patterns...)
	if tooOld := env.CheckOwnVersion(); tooOld != nil && hasUnreadableCode(loaded) {
		return nil, tooOld
	}
	return loaded, err
}

// putFirstOnPath makes "go" mean the toolchain in use for this process, as go run does. go/packages asks
// for the language version of the standard library in a way that ignores GOTOOLCHAIN and go.mod.
func (e Env) putFirstOnPath() error {
	first, path := filepath.Join(e.GOROOT, "bin")+string(filepath.ListSeparator), os.Getenv("PATH")
	return errors.Join(os.Setenv("GOROOT", e.GOROOT), os.Setenv("PATH", first+strings.TrimPrefix(path, first)))
}

// CheckOwnVersion returns an error if this program's parser and type checker are older than the language in use.
func (e Env) CheckOwnVersion() error {
	own := version.Lang(Env{GOVERSION: runtime.Version()}.Toolchain())
	if own == "" || version.Compare(own, version.Lang(e.Toolchain())) >= 0 {
		return nil
	}
	return fmt.Errorf("this taut was built with %s, and cannot read the code of %s, which is in use here; install it again:\n"+
		"\tGOTOOLCHAIN=%[2]s go install %s/cmd/taut@main\nor, in a clone of taut:\n\tGOTOOLCHAIN=%[2]s go install ./cmd/taut",
		own, e.Toolchain(), Taut)
}

// hasUnreadableCode reports whether a package or a dependency has an error that is not the go command's.
func hasUnreadableCode(loaded []*packages.Package) bool {
	for pkg := range packages.Postorder(loaded) {
		if slices.ContainsFunc(pkg.Errors, func(err packages.Error) bool {
			return err.Kind == packages.ParseError || err.Kind == packages.TypeError
		}) {
			return true
		}
	}
	return false
}
