package httpbody_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/httpbody"
	"github.com/taut/taut/httpbody/hessianbody"
	"github.com/taut/taut/httpbody/protobody"
	"github.com/taut/taut/httpbody/protojsonbody"
	"github.com/taut/taut/internal/testkit/memtest"
	"github.com/taut/taut/json"
)

type basket struct{ Lines []*line }

type line struct {
	Name string
	Tags map[string]string
}

type ring struct{ Next *ring }

func init() {
	hessian.Register[ring]("t.Ring")
	hessian.Register[basket]("t.Basket")
	hessian.Register[line]("t.Line")
}

func newBasket(name string, lines int) *basket {
	b := new(basket)
	for range lines {
		b.Lines = append(b.Lines, &line{name, map[string]string{"of": name}})
	}
	return b
}

// echoing sends back what it decodes, and shows it to see.
func echoing[T any](bodies httpbody.Config, see func(*T)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := new(T)
		err := bodies.Decode(r, v)
		if err == nil {
			see(v)
			err = bodies.Write(w, r, http.StatusOK, v)
		}
		if err != nil {
			http.Error(w, err.Error(), httpbody.Status(err))
		}
	})
}

func post(h http.Handler, contentType string, body []byte) string {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, request(body, "Content-Type", contentType))
	return fmt.Sprint(w.Code, " ", w.Body)
}

// checkFormat compares concurrent requests with and without arenas. part returns a
// pointer from within a value.
func checkFormat[T any](t *testing.T, format httpbody.Format, value func(name string, size int) *T, part func(*T) any) {
	var bodies httpbody.Config
	if format.Unmarshal != nil {
		bodies.Formats = []httpbody.Format{format}
	}
	var calls, reuses atomic.Int32
	var seen sync.Map
	plain, arenas := echoing(bodies, func(*T) {}), httpbody.WithArenas(echoing(bodies, func(v *T) {
		if _, again := seen.LoadOrStore(part(v), true); again {
			reuses.Add(1)
		}
		calls.Add(1)
	}))
	var group sync.WaitGroup
	for client := range 4 {
		group.Go(func() {
			for i := range 60 {
				body, _ := format.Append(nil, value(fmt.Sprint(client, i), 1+i%7*30))
				if i%10 == 9 {
					body = body[:len(body)-1]
				}
				if got, want := post(arenas, format.MediaTypes[0], body), post(plain, format.MediaTypes[0], body); got != want {
					t.Errorf("got %.200q, want %.200q", got, want)
				}
			}
		})
	}
	if group.Wait(); reuses.Load() == 0 {
		t.Errorf("none of %d values lies in reused memory", calls.Load())
	}
}

func TestEveryFormatHasArenas(t *testing.T) {
	firstLine := func(b *basket) any { return b.Lines[0] }
	firstValue := func(l *structpb.ListValue) any { return l.Values[0] }
	newList := func(name string, size int) *structpb.ListValue {
		l, _ := structpb.NewList(slices.Repeat([]any{map[string]any{"of": name}}, size))
		return l
	}
	builtIn := httpbody.Format{MediaTypes: []string{jsonType}, Append: json.Append}
	t.Run("json", func(t *testing.T) { checkFormat(t, builtIn, newBasket, firstLine) })
	t.Run("hessian", func(t *testing.T) { checkFormat(t, hessianbody.Format, newBasket, firstLine) })
	t.Run("proto", func(t *testing.T) { checkFormat(t, protobody.Format, newList, firstValue) })
	t.Run("protojson", func(t *testing.T) { checkFormat(t, protojsonbody.Format, newList, firstValue) })
}

func TestArenasKeepTheRulesOfTheirFormats(t *testing.T) {
	cycle := new(ring)
	cycle.Next = cycle
	body, err := hessian.Marshal(cycle)
	must(t, err)
	if got := post(httpbody.WithArenas(echoing(everything, func(*ring) {})), hessianType, body); !strings.Contains(got, "contains itself") {
		t.Errorf("a cycle gets %q", got)
	}

	lenient := httpbody.Config{Formats: []httpbody.Format{protojsonbody.Format}}
	if got := post(httpbody.WithArenas(echoing(lenient, func(*emptypb.Empty) {})), jsonType, []byte(`{"unknown":1}`)); got != "200 {}" {
		t.Errorf("an unknown field gets %q", got)
	}
}

func TestAFormatsOwnUnmarshalIsCalled(t *testing.T) {
	refuse := func([]byte, any) error { return errors.New("refused") }
	changed := hessianbody.Format
	changed.Unmarshal = refuse
	for _, format := range []httpbody.Format{changed, {MediaTypes: []string{hessianType}, Unmarshal: refuse}} {
		h := httpbody.WithArenas(echoing(httpbody.Config{Formats: []httpbody.Format{format}}, func(*any) {}))
		if got := post(h, hessianType, []byte("N")); !strings.Contains(got, "refused") {
			t.Errorf("got %q", got)
		}
	}
}

// counter is an arena that counts its calls.
type counter struct {
	decodes, resets atomic.Int32
	during          func() // a decode
}

func (c *counter) Reset() { c.resets.Add(1) }

func (c *counter) Unmarshal(data []byte, v any) error {
	if c.decodes.Add(1); c.during != nil {
		c.during()
	}
	return json.Unmarshal(data, v)
}

func (c *counter) config() httpbody.Config {
	format := httpbody.Format{MediaTypes: []string{jsonType}, Append: json.Append, Unmarshal: json.Unmarshal}
	return httpbody.Config{Formats: []httpbody.Format{format.WithArena(func() httpbody.Arena { return c })}}
}

func TestWhenAnArenaIsReset(t *testing.T) {
	type middleware = func(http.Handler) http.Handler
	timeout := func(h http.Handler) http.Handler { return http.TimeoutHandler(h, time.Second, "") }
	inside := func(h http.Handler) http.Handler { return httpbody.WithArenas(timeout(h)) }
	outside := func(h http.Handler) http.Handler { return timeout(httpbody.WithArenas(h)) }
	detached := func(h http.Handler) http.Handler { // stops waiting, and tells no context
		return httpbody.WithArenas(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			go h.ServeHTTP(httptest.NewRecorder(), r)
			time.Sleep(time.Second)
			_ = httpbody.Write(w, r, http.StatusServiceUnavailable, "late")
		}))
	}

	for _, c := range []struct {
		wrap            middleware
		steps           string
		decodes, resets int32
	}{
		{httpbody.WithArenas, "decode reply", 1, 1},
		{httpbody.WithArenas, "decode 204", 1, 1},
		{httpbody.WithArenas, "decode decode reply", 1, 1},
		{httpbody.WithArenas, "many reply", 1, 1},
		{httpbody.WithArenas, "response reply", 0, 0},
		{httpbody.WithArenas, "malformed reply", 1, 0},
		{httpbody.WithArenas, "decode", 1, 0},
		{httpbody.WithArenas, "reply decode", 1, 0},
		{httpbody.WithArenas, "decode 500", 1, 0},
		{httpbody.WithArenas, "decode unencodable", 1, 0},
		{httpbody.WithArenas, "decode reply panic", 1, 0},
		{httpbody.WithArenas, "decode reply hangup", 1, 0},
		{inside, "decode reply", 1, 1},
		{inside, "decode sleep reply", 1, 0},
		{inside, "decode reply sleep", 1, 0},
		{inside, "sleep decode reply", 0, 0},
		{inside, "slowly decode reply", 1, 0},
		{inside, "decode reply hangup sleep", 1, 0},
		{inside, "decode reply panic", 1, 0},
		{outside, "decode reply", 1, 1},
		{outside, "decode sleep reply", 1, 0},
		{detached, "decode sleep reply", 1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, hangUp := context.WithCancel(t.Context())
			defer hangUp()
			arena := new(counter)
			bodies := arena.config()
			handler := c.wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				decode := func(body string) { _ = bodies.Decode(request([]byte(body)).WithContext(r.Context()), new(any)) }
				sleep := func() { time.Sleep(time.Minute) }
				steps := map[string]func(){
					"decode":    func() { decode("1") },
					"malformed": func() { decode("{") },
					"many": func() {
						var group sync.WaitGroup
						for range 8 {
							group.Go(func() { decode("1") })
						}
						group.Wait()
					},
					"response": func() {
						_ = bodies.DecodeResponse(&http.Response{Request: r, Body: io.NopCloser(strings.NewReader("1"))}, new(any))
					},
					"reply":       func() { _ = bodies.Write(w, r, http.StatusOK, 1) },
					"204":         func() { _ = bodies.Write(w, r, http.StatusNoContent, nil) },
					"500":         func() { _ = bodies.Write(w, r, http.StatusInternalServerError, 1) },
					"unencodable": func() { _ = bodies.Write(w, r, http.StatusOK, sleep) },
					"panic":       func() { panic(http.ErrAbortHandler) },
					"hangup":      hangUp,
					"sleep":       sleep,
					"slowly":      func() { arena.during = sleep },
				}
				for step := range strings.FieldsSeq(c.steps) {
					if steps[step](); arena.resets.Load() > 0 {
						t.Errorf("%s: the arena is reset under the handler", c.steps)
					}
				}
			}))
			func() {
				defer func() {
					if p := recover(); (p != nil) != strings.HasSuffix(c.steps, "panic") {
						t.Errorf("%s: recovered %v", c.steps, p)
					}
				}()
				handler.ServeHTTP(httptest.NewRecorder(), request(nil).WithContext(ctx))
			}()
			time.Sleep(time.Hour) // for a handler that was left behind
			if decodes, resets := arena.decodes.Load(), arena.resets.Load(); decodes != c.decodes || resets != c.resets {
				t.Errorf("%s: %d decodes and %d resets, want %d and %d", c.steps, decodes, resets, c.decodes, c.resets)
			}
		})
	}
}

func TestTheServerStillSeesAMultipartForm(t *testing.T) {
	r := request([]byte("--b--\r\n"), "Content-Type", "multipart/form-data; boundary=b")
	httpbody.WithArenas(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		must(t, r.ParseMultipartForm(0))
	})).ServeHTTP(httptest.NewRecorder(), r)
	if r.MultipartForm == nil {
		t.Error("its temporary files would never be removed")
	}
}

func TestArenasDoNotPinMemory(t *testing.T) {
	h := httpbody.WithArenas(echoing(httpbody.Config{}, func(*basket) {}))
	send := func(lines int) {
		body, err := json.Marshal(newBasket("name", lines))
		must(t, err)
		post(h, jsonType, body)
	}
	const huge, limit = 30_000, 1 << 20 // the request decodes to over 10 MB
	before := memtest.LiveHeap()
	send(huge)
	if held := memtest.LiveHeap() - before; held > limit {
		t.Errorf("an idle server holds %d bytes", held)
	}
	held := memtest.HeldInTraffic(func() { send(huge) }, func() {
		for range 100 {
			send(10)
		}
	})
	if held > limit {
		t.Errorf("a server with small requests holds %d bytes", held)
	}
}
