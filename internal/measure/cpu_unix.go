//go:build unix

package measure

import (
	"syscall"
	"time"
)

// Slice is a length of slice that this system's clock times well.
const Slice = 25 * time.Millisecond

// CPUTime returns the CPU time that all threads of the process have used.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
