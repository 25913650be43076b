package hessianform

import (
	"fmt"

	"github.com/taut/taut/internal/hessian/decode"
	"github.com/taut/taut/internal/hessian/wire"
)

// References may stand for maxCopies times the input, and freeCopies bytes more, as in package hessian.
const maxCopies, freeCopies = 64, 1 << 20

// CheckCopies returns an error if a format without references would need too many copies of
// what a stream shares. It copies nothing itself, and leaves other faults to [ToJSON].
func CheckCopies(data []byte) error {
	w := weigher{budget: maxCopies*int64(len(data)) + freeCopies}
	for w.reader.Start(data, 0); w.budget >= 0 && w.reader.More(); {
		w.next()
	}
	if w.budget < 0 {
		return fmt.Errorf("references make the input more than %d times larger", maxCopies)
	}
	return nil
}

type weigher struct {
	reader decode.Reader
	sizes  []int64 // by the number of the container; zero while it is open
	budget int64
}

// next returns about how many bytes the next value has, with all that it refers to.
func (w *weigher) next() int64 {
	t := w.reader.Next()
	size := int64(1 + len(t.Bytes))
	if t.Kind == wire.Reference {
		size = w.sizes[t.Int]
		w.budget -= size
	} else if t.Kind >= wire.List {
		w.sizes = append(w.sizes, 0)
		for _, name := range t.Fields {
			size += int64(len(name))
		}
		for w.budget >= 0 && w.reader.More() {
			size += w.next()
		}
		w.sizes[t.Int] = size
	}
	return size
}
