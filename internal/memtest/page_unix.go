//go:build unix

package memtest

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// GuardedPage returns a function that copies b to the start or the end of a
// read-only page between two unreadable ones, so that a write to the copy or a
// read beyond it faults.
func GuardedPage(t *testing.T) func(b []byte, atEnd bool) []byte {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	must(t, err)
	t.Cleanup(func() { must(t, unix.Munmap(pages)) })
	page := pages[size : 2*size : 2*size]
	return func(b []byte, atEnd bool) []byte {
		b, at := b[:min(len(b), size)], 0
		if atEnd {
			at = size - len(b)
		}
		must(t, unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE))
		copy(page[at:], b)
		must(t, unix.Mprotect(page, unix.PROT_READ))
		return page[at : at+len(b)]
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
