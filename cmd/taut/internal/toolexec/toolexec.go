// Package toolexec stands between the go command and its tools. It hands the compiler edited
// copies of the references, and makes sure at the link that their hooks will be set.
package toolexec

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/rewrite"
	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// Run runs a tool's command line, which may start with another wrapper.
func Run(args []string) error {
	at := slices.IndexFunc(args, func(arg string) bool {
		return filepath.IsAbs(arg) && slices.Contains([]string{"compile", "link", "cover"}, toolName(arg))
	})
	if at < 0 {
		return Become(args)
	}
	switch own := args[at+1:]; {
	case slices.Equal(own, []string{"-V=full"}):
		return printVersion(args)
	case toolName(args[at]) == "link":
		return link(args)
	case toolName(args[at]) == "cover":
		return cover(args)
	case rewrite.Packages[valueOf(own, "-p")] != nil:
		return compile(args, valueOf(own, "-p"))
	}
	return Become(args)
}

func toolName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// valueOf returns the argument after flag, which is how the go command gives values.
func valueOf(args []string, flag string) string {
	if at := slices.Index(args, flag); at >= 0 && at+1 < len(args) {
		return args[at+1]
	}
	return ""
}

// printVersion adds the revision of the edits to what identifies the tool in the build cache.
func printVersion(args []string) error {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stderr = os.Stderr
	version, err := cmd.Output()
	if err == nil {
		// With no space, since only the last word counts in a development version.
		fmt.Printf("%s+taut.%s\n", bytes.TrimSpace(version), rewrite.Revision())
	}
	return err
}

func compile(args []string, importPath string) error {
	var files []rewrite.File
	first := len(args) // of the source files, which come last
	for ; strings.HasSuffix(args[first-1], ".go"); first-- {
		path, err := filepath.Abs(args[first-1])
		if err != nil {
			return err
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files = slices.Insert(files, 0, rewrite.File{Path: path, Text: text})
	}
	edited, err := rewrite.Packages[importPath].Edit(files)
	if err != nil && !rewrite.Packages[importPath].Optional { // for which the link decides
		return fmt.Errorf("package %s is not as this version of taut expects: %w", importPath, err)
	}
	// The go command removes this folder, and keeps its name out of the result.
	dir := filepath.Dir(valueOf(args, "-o"))
	for i, file := range files {
		if text, ok := edited[file.Path]; ok {
			args[first+i] = filepath.Join(dir, "taut_"+filepath.Base(file.Path))
			if err := os.WriteFile(args[first+i], text, 0o666); err != nil {
				return err
			}
		}
	}
	return Become(args)
}

// cover gives that tool the files that an overlay has added, which the go command leaves it to find.
func cover(args []string) error {
	overlay, err := workspace.CurrentOverlay()
	if err != nil {
		return err
	}
	for i, arg := range args {
		if _, err := os.Stat(arg); err == nil || overlay[arg] == "" {
			continue
		}
		text, err := os.ReadFile(overlay[arg])
		args[i] = filepath.Join(filepath.Dir(valueOf(args, "-pkgcfg")), filepath.Base(arg))
		if err := errors.Join(err, os.WriteFile(args[i], text, 0o666)); err != nil {
			return err
		}
	}
	return Become(args)
}
