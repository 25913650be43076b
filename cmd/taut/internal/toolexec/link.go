package toolexec

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/rewrite"
)

// link refuses a program in which only some of the hooks would be set, and names the
// packages that taut serves in the build information of any other that sets them.
func link(args []string) error {
	path := valueOf(args, "-importcfg")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	config := string(text)
	has := func(importPath string) bool { return strings.Contains("\n"+config, "\npackagefile "+importPath+"=") }
	if !has(rewrite.Packages[rewrite.JSON].Hook) {
		return Become(args)
	}
	hooked := rewrite.Hooked(has)
	last := hooked[len(hooked)-1]
	if hook := rewrite.Packages[last].Hook; !has(hook) {
		return fmt.Errorf("this program uses %s, so it must import _ %q", last, hook)
	}
	for _, importPath := range slices.Sorted(maps.Keys(rewrite.Packages)) {
		if p := rewrite.Packages[importPath]; p.Optional && has(p.Hook) && has(importPath) {
			if err := checkEdited(config, importPath); err != nil {
				return err
			}
			hooked = append(hooked, importPath)
		}
	}
	if err := os.WriteFile(path, []byte(withSetting(config, "taut="+strings.Join(hooked, ","))), 0o666); err != nil {
		return err
	}
	return Become(args)
}

// checkEdited looks in the compiled form of an optional package for the method that its edits add.
func checkEdited(config, importPath string) error {
	_, rest, _ := strings.Cut(config, "packagefile "+importPath+"=")
	path, _, _ := strings.Cut(rest, "\n")
	compiled, err := os.ReadFile(path)
	if err == nil && !bytes.Contains(compiled, []byte("TautEntry")) {
		return fmt.Errorf("package %s is not as this version of taut expects", importPath)
	}
	return err
}

// withSetting adds a line to what "go version -m" prints. The linker's configuration has
// that text as a quoted string, between two marks of 16 bytes.
func withSetting(config, setting string) string {
	const markSize = 16
	for line := range strings.Lines(config) {
		quoted, isInfo := strings.CutPrefix(strings.TrimSpace(line), "modinfo ")
		if info, err := strconv.Unquote(quoted); isInfo && err == nil && len(info) >= 2*markSize {
			end := len(info) - markSize
			return strings.Replace(config, quoted, strconv.Quote(info[:end]+"build\t"+setting+"\n"+info[end:]), 1)
		}
	}
	return config
}
