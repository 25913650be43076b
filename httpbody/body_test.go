package httpbody_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/taut/taut/httpbody"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantStatus(t *testing.T, name string, err error, status int) {
	t.Helper()
	if e, ok := errors.AsType[*httpbody.Error](err); !ok || e.StatusCode() != status || httpbody.Status(err) != status {
		t.Errorf("%s: got %v (status %d), want status %d", name, err, httpbody.Status(err), status)
	}
}

var noise = sync.OnceValue(func() []byte {
	b := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b)
	return b
})

// Bodies of all sizes, often near a power of two, are read at once and held for a while.
func TestReadGivesExactlyTheBytes(t *testing.T) {
	shapes := []func(io.Reader) io.Reader{iotest.HalfReader, iotest.DataErrReader, func(r io.Reader) io.Reader { return r }}
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			rng := rand.New(rand.NewPCG(seed, 5))
			var held [4]struct {
				body httpbody.Body
				want []byte
			}
			for range 200 {
				h := &held[rng.IntN(len(held))]
				if got := h.body.Bytes(); !bytes.Equal(got, h.want) || cap(got) != len(got) {
					t.Errorf("a body of %d bytes has length %d and capacity %d, or other bytes", len(h.want), len(got), cap(got))
					return
				}
				h.body.Release()
				size := 1<<rng.IntN(19) - 1 + rng.IntN(3)
				if rng.IntN(2) == 0 {
					size = rng.IntN(size + 1)
				}
				h.want = noise()[rng.IntN(1000):][:size]
				var err error
				if h.body, err = httpbody.Read(shapes[rng.IntN(len(shapes))](bytes.NewReader(h.want)), int64(size+rng.IntN(2)<<20)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
}

func TestReadLimit(t *testing.T) {
	for _, limit := range []int64{-1, 0, 1, 4095, 4096, 100_000} {
		source := bytes.NewReader(noise())
		body, err := httpbody.Read(source, limit)
		wantStatus(t, fmt.Sprint(limit), err, http.StatusRequestEntityTooLarge)
		if cause, ok := errors.AsType[*http.MaxBytesError](err); !ok || cause.Limit != limit || body.Bytes() != nil {
			t.Errorf("limit %d: got %d bytes and %v", limit, len(body.Bytes()), err)
		}
		if read := source.Size() - int64(source.Len()); read != max(limit, 0)+1 {
			t.Errorf("limit %d: read %d bytes", limit, read)
		}
		body.Release()
	}
	if body, err := httpbody.Read(bytes.NewReader(noise()), math.MaxInt64); err != nil || !bytes.Equal(body.Bytes(), noise()) {
		t.Errorf("without a limit: got %d bytes and %v", len(body.Bytes()), err)
	}
}

func TestReadKeepsTheErrorOfTheReader(t *testing.T) {
	_, err := httpbody.Read(io.MultiReader(bytes.NewReader(noise()), iotest.ErrReader(io.ErrUnexpectedEOF)), 2<<20)
	wantStatus(t, "cut off", err, http.StatusBadRequest)
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
	_, err = httpbody.Read(http.MaxBytesReader(nil, io.NopCloser(bytes.NewReader(noise())), 10), 2<<20)
	wantStatus(t, "the reader's own limit", err, http.StatusRequestEntityTooLarge)
}

func TestALateReleaseIsHarmless(t *testing.T) {
	read := func(content []byte) httpbody.Body {
		body, err := httpbody.Read(bytes.NewReader(content), 1<<20)
		must(t, err)
		return body
	}
	for _, size := range []int{10, 10_000} {
		first := read(noise()[:size])
		first.Release()
		second := read(noise()[1:][:size]) // in the same memory
		first.Release()
		third := read(noise()[2:][:size])
		if first.Bytes() != nil || !bytes.Equal(second.Bytes(), noise()[1:][:size]) || !bytes.Equal(third.Bytes(), noise()[2:][:size]) {
			t.Errorf("bodies of %d bytes are mixed up", size)
		}
		var group sync.WaitGroup
		for range 4 {
			group.Go(second.Release)
		}
		group.Wait()
		third.Release()
	}
}

func BenchmarkRead(b *testing.B) {
	pool := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	ways := []struct {
		name string
		read func(io.Reader) error
	}{
		{"httpbody", func(r io.Reader) error {
			body, err := httpbody.Read(r, httpbody.DefaultLimit)
			body.Release()
			return err
		}},
		{"pool", func(r io.Reader) error {
			buffer := pool.Get().(*bytes.Buffer)
			buffer.Reset()
			_, err := io.Copy(buffer, r)
			pool.Put(buffer)
			return err
		}},
		{"ReadAll", func(r io.Reader) error {
			_, err := io.ReadAll(r)
			return err
		}},
	}
	for _, sizes := range [][]int{{1_000}, {10_000}, {50_000}, {1_000_000}, {300, 50_000, 1_000, 6_000, 200_000, 2_000, 20_000}} {
		for _, way := range ways {
			b.Run(fmt.Sprint(sizes, "/", way.name), func(b *testing.B) {
				b.ReportAllocs()
				content, source := noise(), new(bytes.Reader)
				var body io.Reader = struct{ io.Reader }{source} // which, like a request's, has no WriteTo
				for b.Loop() {
					for _, size := range sizes {
						source.Reset(content[:size])
						if err := way.read(body); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
