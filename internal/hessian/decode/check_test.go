//go:build tautcheck

package decode

import (
	"strings"
	"sync"
	"testing"

	"github.com/taut/taut/internal/kernel/mem"
	"github.com/taut/taut/internal/testkit/memtest"
)

// probe calls duringDecoding.
type probe struct{}

var duringDecoding func()

func (*probe) UnmarshalHessian(func(any) error) error {
	duringDecoding()
	return nil
}

func TestInputIsARegionOfItsLength(t *testing.T) {
	newDecoder := pool.New
	defer func() { pool = sync.Pool{New: newDecoder} }()
	d := newDecoder().(*Decoder)
	pool = sync.Pool{New: func() any { return d }}

	const text = "\x03abc"
	calls := 0
	duringDecoding = func() {
		calls++
		memtest.IsRegion(t, "input", mem.Data(d.in), len(text))
	}
	if err := Unmarshal(append(make([]byte, 0, 100), text...), new(probe)); err != nil {
		t.Error(err)
	}
	if err := new(NewStream(strings.NewReader(text))).Decode(new(probe)); err != nil || calls != 2 {
		t.Errorf("%d calls, error %v", calls, err)
	}
}
