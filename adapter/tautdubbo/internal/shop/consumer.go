package shop

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"dubbo.apache.org/dubbo-go/v3/client"
	"dubbo.apache.org/dubbo-go/v3/common/constant"
	"dubbo.apache.org/dubbo-go/v3/filter/generic"
	stock "github.com/apache/dubbo-go-hessian2"

	"github.com/taut/taut/adapter/tautdubbo/internal/loopback"
	"github.com/taut/taut/hessian/java"
)

// A Consumer calls a provider of the interface.
type Consumer struct {
	Pay        func(context.Context, *Order) (*Order, error)                                                            `dubbo:"pay"`
	Count      func(context.Context, []*Item) (int32, error)                                                            `dubbo:"count"`
	Label      func(context.Context, string, bool, int16, float64, []int32, []time.Time, Status, *Item) (string, error) `dubbo:"label"`
	Group      func(context.Context, java.List[int64], *bool, *stock.Rune) (map[string][]int64, error)                  `dubbo:"group"`
	Postpone   func(context.Context, java.LocalDate) (java.LocalDate, error)                                            `dubbo:"postpone"`
	Attachment func(context.Context, string) (string, error)                                                            `dubbo:"attachment"`
	// dubbo-go's consumers need a reply also for a void method.
	Cancel func(context.Context, int64) (any, error) `dubbo:"cancel"`

	Conn     *client.Connection
	Generic  *generic.GenericService
	OnTriple bool
}

// Dial connects to the provider at url.
func Dial(url string) (*Consumer, error) {
	c := &Consumer{Generic: generic.NewGenericService(Interface), OnTriple: strings.HasPrefix(url, "tri:")}
	if _, err := loopback.Dial(url, Interface, c.Generic, client.WithGeneric()); err != nil {
		return nil, err
	}
	// On Triple, dubbo-go has its old client for the functions, and its new one for calls without an IDL.
	if _, err := loopback.Dial(url, Interface, c); err != nil {
		return nil, err
	}
	var err error
	c.Conn, err = loopback.Dial(url, Interface, new(struct{ _ int }), client.WithIDL(constant.NONIDL)) //nolint:staticcheck // as NewService does, which cannot name the interface
	return c, err
}

// UseConn makes the functions call through c.Conn.
func (c *Consumer) UseConn() {
	for field, function := range reflect.ValueOf(c).Elem().Fields() {
		method := field.Tag.Get("dubbo")
		if method == "" {
			continue
		}
		function.Set(reflect.MakeFunc(field.Type, func(in []reflect.Value) []reflect.Value {
			args := make([]any, 0, len(in))
			for _, arg := range in[1:] {
				args = append(args, arg.Interface())
			}
			reply := reflect.New(field.Type.Out(0))
			err := c.Conn.CallUnary(in[0].Interface().(context.Context), args, reply.Interface(), method)
			return []reflect.Value{reply.Elem(), reflect.ValueOf(&err).Elem()}
		}))
	}
}

// Check calls every method, and returns what went wrong. id makes the calls differ from others.
func (c *Consumer) Check(id int64) error {
	ctx := context.Background()
	var faults []error
	expect := func(what string, got any, err error, want any) {
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", what, err))
		} else if !reflect.DeepEqual(got, want) {
			faults = append(faults, fmt.Errorf("%s = %+v; want %+v", what, got, want))
		}
	}

	want := NewOrder(id)
	want.Status = Paid
	paid, err := c.Pay(ctx, NewOrder(id))
	expect("pay", paid, err, want)
	expect("the favorite is the second item", len(paid.Items) == 2 && paid.Favorite == paid.Items[1], nil, true)

	var found, missing *Order
	err = c.Conn.CallUnary(ctx, []any{id}, &found, "find")
	expect("find", found, err, NewOrder(id))
	err = c.Conn.CallUnary(ctx, []any{int64(-1)}, &missing, "find")
	expect("find(-1)", missing, err, (*Order)(nil))

	n, err := c.Count(ctx, want.Items)
	expect("count", n, err, int32(3))

	label, err := c.Label(ctx, "中😀文", true, -3, 0.25, []int32{1, 2}, []time.Time{time.UnixMilli(1700000040000)}, Paid, want.Items[0])
	expect("label", label, err, "中😀文 true -3 0.25 2 1700000040000 PAID tea")

	groups, err := c.Group(ctx, java.List[int64]{1, 2}, new(true), new(stock.Rune('中')))
	expect("group", groups, err, map[string][]int64{"中": {1, 2}})
	groups, err = c.Group(ctx, java.List[int64]{1}, nil, new(stock.Rune('k')))
	expect("group(nil)", groups, err, map[string][]int64{"k": {}})

	date, err := c.Postpone(ctx, java.LocalDate{Year: 2024, Month: 5, Day: 17})
	expect("postpone", date, err, java.LocalDate{Year: 2025, Month: 5, Day: 17})

	void, err := c.Cancel(ctx, 1)
	expect("cancel", void, err, nil)
	trace := fmt.Sprint("trace ", id)
	if _, err = c.Cancel(ctx, -1); c.OnTriple { // on which a Go provider sends only the text of an error
		expect(fmt.Sprintf("the error of cancel(-1), %q, is the provider's", fmt.Sprint(err)), strings.Contains(fmt.Sprint(err), "negative id"), nil, true)
	} else {
		expect("cancel(-1)", Thrown(err), nil, "java.lang.IllegalArgumentException: negative id")
		attached, err := c.Attachment(context.WithValue(ctx, constant.AttachmentKey, map[string]any{"trace": trace}), "trace")
		expect("attachment", attached, err, trace)
	}

	items := []any{map[string]any{"class": "shop.Item", "name": "tea", "count": int32(7)}}
	count, err := c.Generic.Invoke(ctx, "count", []string{"java.util.List"}, []stock.Object{items})
	expect("generic count", count, err, int32(7))
	same, err := c.Generic.Invoke(ctx, "same", []string{"java.lang.Object"}, []stock.Object{trace})
	expect("generic same", same, err, trace)

	return errors.Join(faults...)
}

// Thrown returns the class and message of a *java.Throwable, and describes any other error.
func Thrown(err error) string {
	if t, ok := errors.AsType[*java.Throwable](err); ok {
		return t.Class + ": " + t.Message
	}
	return fmt.Sprintf("a %T, not a Throwable: %[1]v", err)
}
