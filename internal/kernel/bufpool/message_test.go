package bufpool

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/internal/testkit/memtest"
)

// sizes go up and down, so that each message meets the guess of a different one.
var sizes = []int{0, 1, MinSize - 1, MinSize, 300 << 10, 10, MinSize + 1, MaxHeld, MaxHeld + 1, 5000, 1 << 20, 20 << 10, 0}

func randomBytes(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(b)
	return b
}

func checkAndRelease(t *testing.T, m *Message, err error, want []byte) {
	t.Helper()
	if err != nil {
		t.Fatalf("%d bytes: %v", len(want), err)
	}
	if !bytes.Equal(m.Bytes, want) {
		t.Errorf("a message of %d bytes has changed", len(want))
	}
	if cap(m.Bytes) > max(MinSize, 4*len(want)) {
		t.Errorf("a message of %d bytes holds %d", len(want), cap(m.Bytes))
	}
	m.Release()
}

func TestReadWhateverSizeIsClaimed(t *testing.T) {
	for _, wrap := range []func(io.Reader) io.Reader{iotest.HalfReader, iotest.DataErrReader} {
		for _, size := range sizes {
			want := randomBytes(size)
			for _, claimed := range []int64{-1, 0, int64(size / 2), int64(size), int64(size) * 10, math.MaxInt64} {
				m, err := Read(wrap(bytes.NewReader(want)), math.MaxInt64, claimed)
				checkAndRelease(t, m, err, want)
			}
		}
	}
}

func TestReadStopsOneByteAfterTheLimit(t *testing.T) {
	for _, limit := range sizes {
		data := randomBytes(limit + 10)
		m, err := Read(bytes.NewReader(data[:limit]), int64(limit), -1)
		checkAndRelease(t, m, err, data[:limit])
		r := bytes.NewReader(data)
		if _, err := Read(r, int64(limit), -1); !errors.Is(err, ErrTooLarge) || r.Len() != 9 {
			t.Errorf("limit %d: error %v, with %d bytes left", limit, err, r.Len())
		}
	}
}

func TestClaimedSizeAllocatesNothing(t *testing.T) {
	allocated := memtest.Allocated(func() {
		m, err := Read(strings.NewReader("short"), math.MaxInt64, 1<<28)
		checkAndRelease(t, m, err, []byte("short"))
	})
	if allocated > 1<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestEncodeAnySize(t *testing.T) {
	for _, size := range sizes {
		want := randomBytes(size)
		m, err := Encode(func(dst []byte) ([]byte, error) { return append(dst, want...), nil })
		checkAndRelease(t, m, err, want)
	}
}

func TestErrorsArePassedOn(t *testing.T) {
	broken := errors.New("broken")
	if m, err := Read(io.MultiReader(strings.NewReader("start"), iotest.ErrReader(broken)), 100, -1); m != nil || !errors.Is(err, broken) {
		t.Errorf("Read returns %v, %v", m, err)
	}
	if m, err := Encode(func([]byte) ([]byte, error) { return nil, broken }); m != nil || !errors.Is(err, broken) {
		t.Errorf("Encode returns %v, %v", m, err)
	}
}

func TestGuessLapses(t *testing.T) {
	var g guess
	g.note(1 << 20)
	for range patience {
		g.note(10)
	}
	if g.size != 1<<20 {
		t.Errorf("the guess is %d too soon", g.size)
	}
	if g.note(10); g.size != 10 {
		t.Errorf("the guess is still %d", g.size)
	}
}
