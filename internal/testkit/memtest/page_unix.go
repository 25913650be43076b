//go:build unix

package memtest

import (
	"os"
	"runtime/debug"
	"testing"

	"golang.org/x/sys/unix"
)

// Guarded returns at least size bytes between two pages that fault when touched.
func Guarded(t testing.TB, size int) []byte {
	page := os.Getpagesize()
	size = (size + page - 1) / page * page
	all, err := unix.Mmap(-1, 0, size+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	must(t, err)
	t.Cleanup(func() { must(t, unix.Munmap(all)) })
	inner := all[page : page+size : page+size]
	must(t, unix.Mprotect(inner, unix.PROT_READ|unix.PROT_WRITE))
	return inner
}

// GuardedPage returns a function that copies b to the start or the end of a
// read-only page between two unreadable ones, so that a write to the copy or a
// read beyond it faults. In the test's goroutine a fault is then a panic.
func GuardedPage(t *testing.T) func(b []byte, atEnd bool) []byte {
	debug.SetPanicOnFault(true)
	page := Guarded(t, 1)
	return func(b []byte, atEnd bool) []byte {
		b, at := b[:min(len(b), len(page))], 0
		if atEnd {
			at = len(page) - len(b)
		}
		must(t, unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE))
		copy(page[at:], b)
		must(t, unix.Mprotect(page, unix.PROT_READ))
		return page[at : at+len(b)]
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
