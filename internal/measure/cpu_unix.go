//go:build unix

package measure

import (
	"syscall"
	"time"
)

// CPUTime returns the CPU time that all threads of the process have used.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
