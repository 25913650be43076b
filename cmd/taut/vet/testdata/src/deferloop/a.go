package deferloop

import (
	"bufio"
	"io"
	"os"
	"sync"
)

func piles(names []string, mu *sync.Mutex) (all []byte, err error) {
	for _, name := range names {
		f, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer f.Close() // want `deferred calls pile up`
		data, _ := io.ReadAll(f)
		all = append(all, data...)
	}
	for range names {
		mu.Lock()
		defer mu.Unlock() // want `deferred calls pile up`
		all = all[1:]
	}
	return all, nil
}

func meant(names []string, locks []*sync.Mutex) {
	for _, name := range names {
		func() {
			f, _ := os.Open(name)
			defer f.Close()
		}()
	}
	for _, mu := range locks {
		mu.Lock()
		defer mu.Unlock()
		println()
	}
	locked := false
	for range names {
		if !locked {
			locks[0].Lock()
			defer locks[0].Unlock()
			locked = true
		}
	}
	var readers []io.Reader
	for _, name := range names {
		f, _ := os.Open(name)
		defer f.Close()
		r := bufio.NewReader(f)
		readers = append(readers, r)
	}
	for _, name := range names {
		if f, err := os.Open(name); err == nil {
			defer f.Close()
			f.Sync()
			break
		}
	}
}
