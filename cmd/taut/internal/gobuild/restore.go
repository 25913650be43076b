package gobuild

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/toolexec"
	"github.com/taut/taut/cmd/taut/internal/workspace"
)

// cachedFlag asks [Restore] for the log of what a test has read. The go command caches
// no result without that log, and does not itself ask for it under -exec.
const cachedFlag = "-cached="

// restoreArgs returns what comes between "taut restore" and the program.
func (b *build) restoreArgs() string {
	if b.verb != "test" || b.values["exec"] != "" || len(b.given("bench", "count", "fuzz")) > 0 {
		return b.values["exec"]
	}
	// taut reads these before the log starts. Here they become part of the result's key.
	return fmt.Sprintf("%s%x,%x", cachedFlag, os.Getenv("TAUT_MODE"), os.Getenv("TAUT_SHADOW_RATE"))
}

// Restore runs a program of taut run or taut test in the user's own environment.
func Restore(args []string) error {
	if err := workspace.RestoreEnv(); err != nil {
		return err
	}
	if len(args) > 1 && strings.HasPrefix(args[0], cachedFlag) {
		args = args[1:]
		// The go command looks in the temporary folder where it links the test. With -o the test is elsewhere.
		if dir := filepath.Dir(args[0]); strings.HasPrefix(filepath.Base(filepath.Dir(dir)), "go-build") {
			args = slices.Insert(args, 1, "-test.testlogfile="+filepath.Join(dir, "testlog.txt"))
		}
	}
	return toolexec.Become(args)
}
