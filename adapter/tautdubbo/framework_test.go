package tautdubbo

import (
	"context"
	"errors"
	"fmt"
	"log"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"dubbo.apache.org/dubbo-go/v3/client"
	"dubbo.apache.org/dubbo-go/v3/filter/generic"
	"dubbo.apache.org/dubbo-go/v3/server"
	stock "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/adapter/tautdubbo/internal/loopback"
	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/hessian"
)

// Point is registered nowhere.
type Point struct{ X, Y int }

func (Point) JavaClassName() string { return "t.Point" }

// Denied is an exception that is registered with taut.
type Denied struct {
	DetailMessage string
	Code          int32
}

func (d *Denied) Error() string { return d.DetailMessage }

// Corners has the signatures that dubbo-go treats specially.
type Corners struct{ entered atomic.Int32 }

func (*Corners) Flip(p Point) (Point, error)     { return Point{p.Y, p.X}, nil }
func (*Corners) All(args []any) (string, error)  { return fmt.Sprintf("%T %T", args...), nil }
func (*Corners) Channel() (any, error)           { return []any{"fine", make(chan int)}, nil }
func (*Corners) Deny() error                     { return &Denied{"no entry", 403} }
func (*Corners) Garble() error                   { return errors.New("bad \xff byte") }
func (*Corners) Alias(a, b *Point) (bool, error) { return a == b, nil }
func (*Corners) Types(p *Point, s []string, n int) (string, error) {
	return fmt.Sprint(p, s == nil, n), nil
}

func (c *Corners) Sum(first int8, rest ...int16) (int, error) {
	c.entered.Add(1)
	sum := int(first)
	for _, n := range rest {
		sum += int(n)
	}
	return sum, nil
}

// Narrow and Wide are two groups of one interface, with different parameter types.
type (
	Narrow struct{}
	Wide   struct{}
)

func (*Narrow) Show(n int8) (string, error)  { return fmt.Sprintf("%T", n), nil }
func (*Wide) Show(n float64) (string, error) { return fmt.Sprintf("%T", n), nil }

var (
	address string
	corners Corners
)

func TestMain(m *testing.M) {
	Install()
	hessian.Register[Denied]("t.Denied")
	loopback.Quiet()
	service := func(provider any, name string, options ...server.ServiceOption) loopback.Service {
		return loopback.Service{Provider: provider, Options: append(options, server.WithInterface(name))}
	}
	var err error
	address, err = loopback.Serve("dubbo",
		service(&shop.Provider{}, shop.Interface),
		service(&corners, "t.Corners"),
		service(&Narrow{}, "t.Show", server.WithGroup("narrow"), server.WithVersion("1.0")),
		service(&Wide{}, "t.Show", server.WithGroup("wide"), server.WithVersion("1.0")),
	)
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func dial(t *testing.T, name string, options ...client.ReferenceOption) *client.Connection {
	t.Helper()
	conn, err := loopback.Dial(address, name, &struct{ name string }{name}, options...)
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

func invoke[T any](conn *client.Connection, method string, args ...any) (T, error) {
	var reply T
	err := conn.CallUnary(context.Background(), args, &reply, method)
	return reply, err
}

func wantReply[T any](t *testing.T, conn *client.Connection, want T, method string, args ...any) {
	t.Helper()
	if got, err := invoke[T](conn, method, args...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s%v = %#v, %v; want %#v", method, args, got, err, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v, want one with %q", err, part)
		}
	}
}

func TestConcurrentCalls(t *testing.T) {
	c, err := shop.Dial(address)
	if err != nil {
		t.Fatal(err)
	}
	var callers sync.WaitGroup
	for caller := range int64(8) {
		callers.Go(func() {
			for i := range int64(5) {
				if err := c.Check(caller<<32 + i); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	callers.Wait()
}

func TestDeclaredTypes(t *testing.T) {
	conn := dial(t, "t.Corners")
	p := &Point{1, 2}
	wantReply(t, conn, Point{2, 1}, "flip", p)
	wantReply(t, conn, &Point{0, 7}, "Flip", map[string]any{"x": 7})
	wantReply(t, conn, true, "alias", p, p)
	wantReply(t, conn, 6, "sum", 1, 2, 3)
	wantReply(t, conn, 1, "sum", 1)
	wantReply(t, conn, "int32 *shop.Item", "all", int32(1), &shop.Item{})
	wantReply(t, conn, "&{0 0} true 0", "types", nil, nil, nil)
	wantReply[any](t, conn, "hello", "$echo", "hello")
}

func TestGroupsWithOtherTypes(t *testing.T) {
	narrow := dial(t, "t.Show", client.WithGroup("narrow"), client.WithVersion("1.0"))
	wide := dial(t, "t.Show", client.WithGroup("wide"), client.WithVersion("1.0"))
	wantReply(t, narrow, "int8", "show", 1)
	wantReply(t, wide, "float64", "show", 1)
	wantReply(t, wide, "float64", "show", 1000)
	_, err := invoke[string](narrow, "show", 1000)
	wantError(t, err, "argument 1")
}

func TestUndeclaredTypes(t *testing.T) {
	conn := dial(t, shop.Interface)
	for _, v := range []any{
		shop.NewOrder(1),
		[]any{&shop.Item{Name: "tea"}, shop.Paid},
		[]*shop.Item{{Name: "tea"}},
		map[any]any{"item": &shop.Item{Count: 2}},
	} {
		wantReply(t, conn, v, "same", v)
	}
	// An object of a class that is registered nowhere becomes a map.
	wantReply[any](t, conn, map[any]any{"x": int64(1), "y": int64(2)}, "same", Point{1, 2})
}

func TestLargeBodies(t *testing.T) {
	text := strings.Repeat("中😀文", 9000)
	wantReply(t, dial(t, shop.Interface), text, "same", text)
}

func TestGenericObjects(t *testing.T) {
	service := generic.NewGenericService("t.Corners")
	if _, err := loopback.Dial(address, "t.Corners", service, client.WithGeneric()); err != nil {
		t.Fatal(err)
	}
	got, err := service.Invoke(context.Background(), "flip", nil, []stock.Object{map[string]any{"x": 1, "y": 2}})
	if want := (map[any]any{"class": "t.Point", "x": int64(2), "y": int64(1)}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v; want %#v", got, err, want)
	}
}

func TestErrors(t *testing.T) {
	_, err := invoke[any](dial(t, shop.Interface), "cancel", 0)
	if got, want := shop.Thrown(err), "java.lang.RuntimeException: order 0: already shipped"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	conn := dial(t, "t.Corners")
	_, err = invoke[any](conn, "deny")
	if denied, ok := errors.AsType[*Denied](err); !ok || *denied != (Denied{"no entry", 403}) {
		t.Errorf("got %#v, want a *Denied", err)
	}
	_, err = invoke[any](conn, "garble")
	wantError(t, err, "bad \uFFFD byte")
	_, err = invoke[any](conn, "absent", 1)
	wantError(t, err, "cannot find method")
	_, err = invoke[any](dial(t, "t.Absent"), "absent", 1)
	wantError(t, err, "t.Absent")
}

// A value that does not fit fails its own call, and no other on the connection.
func TestFaultsStayInTheirCall(t *testing.T) {
	conn := dial(t, "t.Corners")
	stop := make(chan struct{})
	var bystander sync.WaitGroup
	bystander.Go(func() {
		for {
			select {
			case <-stop:
				return
			default:
				wantReply(t, conn, Point{2, 1}, "flip", Point{1, 2})
			}
		}
	})
	defer bystander.Wait()
	defer close(stop)

	entered := corners.entered.Load()
	_, err := invoke[int](conn, "sum", 1, 1<<20)
	wantError(t, err, "java.lang.IllegalArgumentException", "t.Corners.sum: argument 2")
	if corners.entered.Load() != entered {
		t.Error("the method ran")
	}
	_, err = invoke[Point](conn, "flip", map[string]any{"y": "text"})
	wantError(t, err, "argument 1", "y")

	_, err = invoke[string](conn, "flip", Point{})
	if _, ok := errors.AsType[*hessian.Error](err); !ok {
		t.Errorf("got %v, want a *hessian.Error", err)
	}
	_, err = invoke[any](conn, "channel")
	wantError(t, err, "cannot encode the response", "chan int")
	_, err = invoke[any](conn, "all", []any{make(chan int)})
	wantError(t, err, "argument 1", "chan int")
}
