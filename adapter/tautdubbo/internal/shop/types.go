// Package shop is the Go side of the Java interface shop.Shop in interop/dubbo. Its types are
// written as for dubbo-go, and registered only with dubbo-go-hessian2.
package shop

import (
	"slices"
	"time"

	stock "github.com/apache/dubbo-go-hessian2"
	"github.com/apache/dubbo-go-hessian2/java8_time"
	gost "github.com/dubbogo/gost/math/big"
)

// Interface is the name of the Java interface.
const Interface = "shop.Shop"

func init() {
	stock.RegisterPOJOs(&Order{}, &Item{})
	stock.RegisterJavaEnum(Open)
	stock.SetCollectionSerialize(&HashSet{})
}

// An Order has a field of each kind that services commonly pass.
type Order struct {
	ID       int64 `hessian:"id"`
	Customer string
	Status   Status
	Placed   time.Time
	Due      java8_time.LocalDate
	Total    *gost.Decimal
	Items    []*Item
	Favorite *Item // one of Items
	Tags     *HashSet
	Extra    map[string]any
}

// JavaClassName names the Java class.
func (*Order) JavaClassName() string { return "shop.Order" }

// An Item is a line of an Order.
type Item struct {
	Name  string
	Count int32
}

// JavaClassName names the Java class.
func (*Item) JavaClassName() string { return "shop.Item" }

// Status is a Java enum.
type Status stock.JavaEnum

// The constants of Status.
const (
	Open Status = iota
	Paid
)

var statusNames = []string{"OPEN", "PAID"}

// JavaClassName names the Java class.
func (Status) JavaClassName() string { return "shop.Status" }

// String returns the constant's name.
func (s Status) String() string { return statusNames[s] }

// EnumValue returns the constant of that name, or -1.
func (Status) EnumValue(name string) stock.JavaEnum {
	return stock.JavaEnum(slices.Index(statusNames, name))
}

// HashSet is a Java set, declared the way that dubbo-go-hessian2 asks for.
type HashSet struct{ elements []any }

// JavaClassName names the Java class.
func (*HashSet) JavaClassName() string { return "java.util.HashSet" }

// Get returns the elements.
func (s *HashSet) Get() []any { return s.elements }

// Set replaces the elements.
func (s *HashSet) Set(elements []any) { s.elements = elements }

// NewOrder returns an open order. It is the same as Order.sample in Java.
func NewOrder(id int64) *Order {
	total := new(gost.Decimal)
	if err := total.FromString("12.50"); err != nil {
		panic(err)
	}
	total.Value = total.String() // as decoding leaves it
	items := []*Item{{"tea", 2}, {"茶杯", 1}}
	return &Order{
		ID:       id,
		Customer: "李雷",
		Placed:   time.UnixMilli(1700000000123),
		Due:      java8_time.LocalDate{Year: 2024, Month: 2, Day: 29},
		Total:    total,
		Items:    items,
		Favorite: items[1],
		Tags:     &HashSet{[]any{"gift"}},
		Extra:    map[string]any{"sample": &Item{"spoon", 1}},
	}
}
