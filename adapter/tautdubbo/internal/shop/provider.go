package shop

import (
	"context"
	"errors"
	"fmt"
	"time"

	"dubbo.apache.org/dubbo-go/v3/common/constant"
	stock "github.com/apache/dubbo-go-hessian2"
	"github.com/apache/dubbo-go-hessian2/java_exception"

	"github.com/taut/taut/hessian/java"
)

// Provider implements the interface as JavaShop does in Java.
type Provider struct{}

// Pay returns the order, paid.
func (*Provider) Pay(_ context.Context, order *Order) (*Order, error) {
	order.Status = Paid
	return order, nil
}

// Find returns an order, or nil for a negative id.
func (*Provider) Find(_ context.Context, id int64) (*Order, error) {
	if id < 0 {
		return nil, nil
	}
	return NewOrder(id), nil
}

// Count adds up the items.
func (*Provider) Count(_ context.Context, items []*Item) (int32, error) {
	var n int32
	for _, item := range items {
		n += item.Count
	}
	return n, nil
}

// Label prints arguments of many types.
func (*Provider) Label(_ context.Context, s string, b bool, i int16, d float64, ints []int32, dates []time.Time, status Status, item *Item) (string, error) {
	return fmt.Sprint(s, " ", b, i, d, ints[1], dates[0].UnixMilli(), status, " ", item.Name), nil
}

// Group returns the ids under the key, or none if keep is null.
func (*Provider) Group(_ context.Context, ids []int64, keep *bool, key *stock.Rune) (map[string][]int64, error) {
	if keep == nil || !*keep { // on the dubbo protocol, dubbo-go turns null into a pointer to zero
		ids = []int64{}
	}
	return map[string][]int64{string(rune(*key)): ids}, nil
}

// Postpone returns the date a year later.
func (*Provider) Postpone(_ context.Context, date java.LocalDate) (java.LocalDate, error) {
	date.Year++
	return date, nil
}

// Same returns a value of no declared type.
func (*Provider) Same(_ context.Context, v any) (any, error) { return v, nil }

// Attachment returns the caller's attachment of that name.
func (*Provider) Attachment(ctx context.Context, name string) (string, error) {
	s, _ := ctx.Value(constant.AttachmentKey).(map[string]any)[name].(string)
	return s, nil
}

// Cancel returns nothing for a positive id. It fails with a Go error for zero,
// and with one of dubbo-go-hessian2's exceptions below that.
func (*Provider) Cancel(_ context.Context, id int64) error {
	switch {
	case id == 0:
		return fmt.Errorf("order 0: %w", errors.New("already shipped"))
	case id < 0:
		return java_exception.NewIllegalArgumentException("negative id")
	}
	return nil
}
