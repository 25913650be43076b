package deferloop

import (
	"log"
	"os"
)

func everyBranchLeaves(names []string, kind int, ready chan int) error {
	for _, name := range names {
		f, _ := os.Open(name)
		defer f.Close()
		switch kind {
		case 0:
			return f.Sync()
		default:
			return nil
		}
	}
	for _, name := range names {
		f, _ := os.Open(name)
		defer f.Close()
		if kind == 0 {
			break
		} else if kind == 1 {
			log.Fatalf("kind %d", kind)
		} else {
			panic(kind)
		}
	}
search:
	for _, name := range names {
		f, _ := os.Open(name)
		defer f.Close()
		select {
		case <-ready:
			break search
		default:
			goto done
		}
	}
done:
	return nil
}

func oneBranchGoesOn(names []string, kind int) error {
	for _, name := range names {
		f, _ := os.Open(name)
		defer f.Close() // want `deferred calls pile up`
		switch kind {
		case 0:
			return f.Sync()
		}
	}
	for _, name := range names {
		f, _ := os.Open(name)
		defer f.Close() // want `deferred calls pile up`
		switch kind {
		case 0:
			break
		default:
			return nil
		}
	}
	return nil
}
