package measure

import (
	"syscall"
	"time"
)

// CPUTime returns the CPU time that all threads of the process have used.
// Windows counts it in ticks of about 16 ms, so slices must be long there.
func CPUTime() time.Duration {
	process, err := syscall.GetCurrentProcess()
	if err != nil {
		panic(err)
	}
	var created, exited, kernel, user syscall.Filetime
	if err := syscall.GetProcessTimes(process, &created, &exited, &kernel, &user); err != nil {
		panic(err)
	}
	return span(kernel) + span(user)
}

func span(t syscall.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}
