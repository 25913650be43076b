//go:build unix

package gobuild

import (
	"os"
	"path/filepath"
	"testing"
)

func TestInterruptLeavesNoFolder(t *testing.T) {
	// This go command interrupts its caller when it is asked for the packages.
	const fakeGo = "#!/bin/sh\nif [ $1 = env ]; then echo {}; exit; fi\nkill -INT $PPID\nexec sleep 10\n"
	bin, temporary := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte(fakeGo), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("TMPDIR", temporary)
	if err := Run(t.Context(), "build", nil); err == nil {
		t.Error("the build went on")
	}
	if left, err := os.ReadDir(temporary); len(left) > 0 || err != nil {
		t.Errorf("left %v, with the error %v", left, err)
	}
}
