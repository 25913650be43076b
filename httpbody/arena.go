package httpbody

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/taut/taut/internal/kernel/mem"
)

// WithArenas returns a handler that gives each request to next an arena. The first
// [Decode] or [Config.Decode] of the request takes its memory from there, if the format
// has arenas, as JSON and the formats under this package do.
//
// Once next has returned, other requests reuse the arena. So next must not keep the
// decoded value, or a struct, slice, map, pointer or interface from it, nor leave one
// with a goroutine. It may keep strings and numbers, and the reply may point into the value.
//
// An arena is only reused after [Write] or [Config.Write] has sent a status below 400.
// A request that fails, panics, times out or is cancelled may have left work running,
// so its arena is left to the collector. [http.TimeoutHandler] may be on either side.
func WithArenas(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s := &scope{Context: r.Context()}
		inner, returned := r.WithContext(s), false
		defer func() {
			s.close(returned)
			// The server removes the temporary files of the request that it made, not of a copy.
			if inner.MultipartForm != r.MultipartForm {
				r.MultipartForm = inner.MultipartForm
			}
		}()
		next.ServeHTTP(w, inner)
		returned = true
	})
}

// Arena decodes into memory that it reuses after Reset, as the Arena of each of taut's
// codecs does. It serves one request at a time.
type Arena interface {
	Unmarshal(data []byte, v any) error
	Reset()
}

// WithArena returns a copy of f that decodes in an Arena under [WithArenas]. The arena
// must give the results of f.Unmarshal. So a copy of the result whose Unmarshal is
// changed has no arenas, and always calls that function.
func (f Format) WithArena(newArena func() Arena) Format {
	f.arenas = &arenaPool{standsFor: identity(f.Unmarshal)}
	f.arenas.idle.New = func() any { return &pooledArena{Arena: newArena()} }
	return f
}

// arenaPool holds the arenas of one format.
type arenaPool struct {
	idle      sync.Pool   // of *pooledArena
	standsFor mem.Pointer // the format's Unmarshal
}

// maxUses is how many requests an arena serves. It never shrinks, and a busy pool never
// drops it, so one huge request would otherwise hold its memory for ever.
const maxUses = 256

type pooledArena struct {
	Arena
	uses int
}

// identity tells functions apart, even two closures with the same code.
func identity(unmarshal func([]byte, any) error) mem.Pointer {
	_, p := mem.Unpack(unmarshal)
	return p
}

// A scope is the context of a request under [WithArenas]. A handler that has timed out
// can still reach it after it is closed.
type scope struct {
	context.Context

	mu    sync.Mutex
	spent bool // a Decode has begun in the arena, or the scope is closed
	// These are set once that Decode has succeeded.
	arena     *pooledArena
	pool      *arenaPool
	decodedIn context.Context
	// repliedIn is set once a Write after that has succeeded.
	repliedIn context.Context
}

type scopeKey struct{}

func (s *scope) Value(key any) any {
	if key == (scopeKey{}) {
		return s
	}
	return s.Context.Value(key)
}

// unmarshal decodes data in the arena of the request that ctx belongs to, if it can.
func (f *Format) unmarshal(ctx context.Context, data []byte, v any) error {
	s, ok := ctx.Value(scopeKey{}).(*scope)
	if !ok || f.arenas == nil || f.arenas.standsFor != identity(f.Unmarshal) || !s.spend() {
		return f.Unmarshal(data, v)
	}
	arena := f.arenas.idle.Get().(*pooledArena)
	if err := arena.Unmarshal(data, v); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.arena, s.pool, s.decodedIn = arena, f.arenas, ctx
	return nil
}

// spend reports whether the arena was still to be had. Giving it to one Decode only
// keeps it bounded, and on one goroutine.
func (s *scope) spend() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := s.spent
	s.spent = true
	return !was
}

// noteReply records that the request that ctx belongs to has got a reply.
func noteReply(ctx context.Context, status int) {
	s, ok := ctx.Value(scopeKey{}).(*scope)
	if !ok || status < http.StatusOK || status >= http.StatusBadRequest || ctx.Err() != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.arena != nil {
		s.repliedIn = ctx
	}
}

// close lets go of the arena, and reuses it if nothing can still be running.
func (s *scope) close(returned bool) {
	s.mu.Lock()
	arena, pool, decodedIn, repliedIn := s.arena, s.pool, s.decodedIn, s.repliedIn
	s.spent, s.arena, s.decodedIn, s.repliedIn = true, nil, nil, nil
	s.mu.Unlock()
	if !returned || repliedIn == nil || s.Err() != nil || timedOut(decodedIn) || timedOut(repliedIn) {
		return
	}
	if arena.uses++; arena.uses < maxUses {
		arena.Reset()
		pool.idle.Put(arena)
	}
}

// timedOut reports whether a middleware may have stopped waiting for the handler that
// has ctx. That ctx is cancelled says nothing: each one with a timeout is, on the way out.
func timedOut(ctx context.Context) bool { return errors.Is(ctx.Err(), context.DeadlineExceeded) }
